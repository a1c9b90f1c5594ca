"""Rules files: the TOML in which designers, and the bot's own presets, set house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from data.errors import Refusal
from data.files import preset_files
from engine.core.game import PLAYERS, Game
from engine.games import GAMES, find_game
from engine.games.cost import check_limits
from engine.language import marked, tr
from engine.rules.names import UnknownName, Vocabulary, fold, quoted
from engine.rules.resolved import LONGEST_NAME, BadRules, Rules, card_art, resolve, rule_names
from engine.rules.text_files import check_size, decode, read_limited
from engine.rules.toml import read_toml

MAX_BYTES = 64 * 1024
CUSTOM = marked("House rules")

_ABOUT_THE_FILE = ("game", "name", "about", "suggestfrom", "usualturns")
_HOUSE_SECTIONS = ("rules", "house", "houserules")


@dataclass(frozen=True)
class Preset:
    """The rules that a rules file sets, with what the file says about them."""

    name: str
    rules: Rules
    about: str = ""
    suggest_from: int | None = None  # the lobby suggests it for this many players or more
    usual_turns: tuple[int, ...] = ()  # the median length between normal computers, from two players up
    # By card, a picture that replaces its emblem in print and in the demo. It may not exist.
    art: Mapping[str, Path] = field(default_factory=dict, compare=False)


def read_rules_file(
    content: bytes, game: Game | None, name: str = CUSTOM, folder: Path | None = None
) -> Preset:
    """With no game given, the file says which it is for, or else its names do.

    `folder` is where the file was read from. An uploaded file has none, and its `art` is ignored.
    """
    check_size(len(content), MAX_BYTES, tr("A rules file"))
    about: dict[str, object] = {}
    given: dict[str, object] = {}
    for key, value in read_toml(decode(content)).items():
        inner = value if fold(key) in _HOUSE_SECTIONS and isinstance(value, dict) else {key: value}
        for rule, setting in inner.items():
            if rule in given or fold(rule) in about:
                raise BadRules(tr("{name} is given twice.", name=quoted(rule)))
            if fold(rule) in _ABOUT_THE_FILE:
                if isinstance(setting, list | dict) and fold(rule) != "usualturns":
                    raise BadRules(tr("{name} takes one value, not a list or a table.", name=quoted(rule)))
                about[fold(rule)] = setting
            else:
                given[rule] = setting
    meant = find_game(str(about["game"])) if "game" in about else game or _guess_game(given)
    if game and meant is not game:
        raise BadRules(
            tr(
                "These rules are for {meant}, not {game}.",
                meant=meant.card_file.title,
                game=game.card_file.title,
            )
        )
    suggest_from = about.get("suggestfrom")
    if suggest_from is not None and suggest_from not in PLAYERS:
        raise BadRules(
            tr(
                "suggest_from must be a number of players, from {low} to {high}.",
                low=PLAYERS[0],
                high=PLAYERS[-1],
            )
        )
    usual_turns = about.get("usualturns", [])
    if not isinstance(usual_turns, list) or not all(type(turns) is int for turns in usual_turns):
        raise BadRules(tr("usual_turns must be a list of whole numbers."))
    rules = playable(meant, given).named(str(about.get("name", "")))
    return Preset(
        rules.name or name,
        rules,
        str(about.get("about", "")),
        suggest_from if isinstance(suggest_from, int) else None,
        tuple(usual_turns),
        {key: folder / file for key, file in card_art(rules, given).items()} if folder else {},
    )


def _guess_game(given: Mapping[str, object]) -> Game:
    for game in GAMES.values():
        try:
            resolve(game.name, given)
        except Refusal:
            continue
        return game
    return max(GAMES.values(), key=lambda game: sum(bool(rule_names(game.name).get(key)) for key in given))


def playable(game: Game, given: Mapping[str, object]) -> Rules:
    """Resolve the house rules of a new game. Refuses a deck that cannot be dealt, or costs too much."""
    rules = resolve(game.name, given)
    if not player_counts(rules):
        game.check(rules, PLAYERS[0])
    check_cost(rules)
    return rules


def check_cost(rules: Rules) -> None:
    """Raise BadRules if a new game under these rules would be too costly for the bot."""
    if not rules.is_standard:
        check_limits(GAMES[rules.game], rules, player_counts(rules))


def player_counts(rules: Rules) -> list[int]:
    counts = []
    for players in PLAYERS:
        try:
            GAMES[rules.game].check(rules, players)
        except BadRules:
            continue
        counts.append(players)
    return counts


@cache
def presets(game: str) -> dict[str, Preset]:
    """The presets that a lobby offers, by key, with the standard game first."""
    files = {"standard": b'name = "Standard"'} | dict(sorted(preset_files(game).items()))
    return {key: _read_preset(content, game) for key, content in files.items()}


@cache
def _retired_presets(game: str) -> list[Preset]:
    """Presets that are no longer offered, so that games stored under them keep their title."""
    return [_read_preset(content, game) for content in preset_files(game, "retired").values()]


def _read_preset(content: bytes, game: str) -> Preset:
    # A preset is known by its numbers, however they were set, and its name is translated.
    preset = read_rules_file(content, GAMES[game])
    return replace(preset, rules=preset.rules.unnamed)


def named_rules(rules: Rules) -> Preset:
    """These rules under their own name, or else under a preset's if they are that preset."""
    known = (*presets(rules.game).values(), *_retired_presets(rules.game))
    alike = (preset for preset in known if preset.rules == rules.unnamed)
    preset = next(alike, Preset(CUSTOM, rules))
    return replace(preset, name=rules.name, rules=rules) if rules.name else preset


def rules_title(rules: Rules) -> str:
    """What players see them called. It may be someone's own text, so escape it."""
    return rules.name or tr(named_rules(rules).name)


def load_rules(file_or_preset: str, game: Game | None) -> Preset:
    path = Path(file_or_preset)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        try:
            return read_rules_file(read_limited(path, MAX_BYTES), game, path.stem[:LONGEST_NAME], path.parent)
        except Refusal as refusal:
            raise BadRules(f"{path}: {refusal}") from None
    known = {
        key: preset
        for name in ([game.name] if game else reversed(GAMES))
        for key, preset in presets(name).items()
    }
    try:
        return known[Vocabulary("rules file or preset", known).read(file_or_preset)]
    except UnknownName as unknown:
        raise BadRules(str(unknown)) from None
