"""Rules files: the TOML in which designers, and the bot's own presets, set house rules."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from data.errors import Refusal
from data.files import preset_files
from engine.core.game import PLAYERS, Game
from engine.core.names import UnknownName, Vocabulary, fold, quoted
from engine.core.rules import BadRules, Rules, resolve, rule_names
from engine.core.text_files import BadFile, check_size, decode, read_limited
from engine.games import GAMES, find_game

MAX_BYTES = 64 * 1024
CUSTOM = "House rules"

_LONGEST_NAME = 40
_LONGEST_LINE = 2000
_MOST_DOTS = 30
_ABOUT_THE_FILE = ("game", "name", "about", "suggestfrom", "usualturns")
_HOUSE_SECTIONS = ("rules", "house", "houserules")
# What people type beside strict TOML: spaces and accents in a name, a colon, a bare or capital word.
_SETTING = re.compile(r"(?P<key>[^\W_][\w -]{0,80})[=:] {0,80}(?P<value>.*)")
_SECTION = re.compile(r"\[(?P<key>[\w -]{1,80})\](?P<rest>.*)")
_BARE_WORDS = re.compile(r"(?P<words>[^\W\d_][\w -]{0,80})(?P<comment>#.*)?")
_QUOTES = str.maketrans("\u201c\u201d\t", '"" ')


@dataclass(frozen=True)
class Preset:
    name: str
    rules: Rules
    about: str = ""
    suggest_from: int | None = None  # the lobby suggests it for this many players or more
    usual_turns: tuple[int, ...] = ()  # the median length between normal computers, from two players up


def read_rules_file(content: bytes, game: Game | None, name: str = CUSTOM) -> Preset:
    """With no game given, the file says which it is for, or else its names do."""
    check_size(len(content), MAX_BYTES, "A rules file")
    about: dict[str, object] = {}
    given: dict[str, object] = {}
    for key, value in read_toml(decode(content)).items():
        inner = value if fold(key) in _HOUSE_SECTIONS and isinstance(value, dict) else {key: value}
        for rule, setting in inner.items():
            if rule in given or fold(rule) in about:
                raise BadRules(f"{quoted(rule)} is given twice.")
            if fold(rule) in _ABOUT_THE_FILE:
                if isinstance(setting, list | dict) and fold(rule) != "usualturns":
                    raise BadRules(f"{quoted(rule)} takes one value, not a list or a table.")
                about[fold(rule)] = setting
            else:
                given[rule] = setting
    meant = find_game(str(about["game"])) if "game" in about else game or _guess_game(given)
    if game and meant is not game:
        raise BadRules(f"These rules are for {meant.card_file.title}, not {game.card_file.title}.")
    suggest_from = about.get("suggestfrom")
    if suggest_from is not None and suggest_from not in PLAYERS:
        raise BadRules(f"suggest_from must be a number of players, from {PLAYERS[0]} to {PLAYERS[-1]}.")
    usual_turns = about.get("usualturns", [])
    if not isinstance(usual_turns, list) or not all(type(turns) is int for turns in usual_turns):
        raise BadRules("usual_turns must be a list of whole numbers.")
    return Preset(
        " ".join(str(about.get("name", "")).split())[:_LONGEST_NAME] or name,
        playable(meant, given),
        str(about.get("about", "")),
        suggest_from if isinstance(suggest_from, int) else None,
        tuple(usual_turns),
    )


def read_toml(text: str) -> dict[str, object]:
    """Strict TOML if it is that, and otherwise once more with the usual slips mended."""
    for number, line in enumerate(text.split("\n"), 1):
        # tomllib's time and memory grow with the square of a dotted name: gigabytes, within the size limit.
        if not line.lstrip().startswith("#") and line.count(".") > _MOST_DOTS:
            raise BadFile(f"Line {number} has more than {_MOST_DOTS} dots; no setting needs so many.")
        if len(line) > _LONGEST_LINE:
            raise BadFile(f"Line {number} is longer than {_LONGEST_LINE:,} characters.")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(
                "\n".join(_mended(line.strip()) for line in text.translate(_QUOTES).split("\n"))
            )
    except tomllib.TOMLDecodeError as error:
        problem = str(error).replace("Cannot overwrite a value", "A name is given twice")[:200]
        raise BadFile(f"This is not TOML: {problem}. Write one setting a line, as name = value.") from None
    except (RecursionError, ValueError):
        raise BadFile("This TOML is nested too deeply, or holds too long a number.") from None


def _mended(line: str) -> str:
    if section := _SECTION.fullmatch(line):
        return f'["{section["key"].strip()}"]{section["rest"]}'
    setting = _SETTING.fullmatch(line)
    if not setting:
        return line
    bare = _BARE_WORDS.fullmatch(setting["value"])
    value = f'"{bare["words"].strip()}"' if bare else setting["value"]
    return f'"{setting["key"].strip()}" = {value}'


def _guess_game(given: Mapping[str, object]) -> Game:
    for game in GAMES.values():
        try:
            resolve(game.name, given)
        except Refusal:
            continue
        return game
    return max(GAMES.values(), key=lambda game: sum(bool(rule_names(game.name).get(key)) for key in given))


def playable(game: Game, given: Mapping[str, object]) -> Rules:
    """Resolve house rules, refusing a deck that no number of players could be dealt from."""
    rules = resolve(game.name, given)
    if not player_counts(rules):
        game.check(rules, PLAYERS[0])
    return rules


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
    files = sorted(preset_files(game).items(), key=lambda item: (item[0] != "standard", item[0]))
    return {key: read_rules_file(content, GAMES[game]) for key, content in files}


def named_rules(rules: Rules) -> Preset:
    """These rules, under a preset's name if they are that preset."""
    return next(
        (preset for preset in presets(rules.game).values() if preset.rules == rules), Preset(CUSTOM, rules)
    )


def load_rules(file_or_preset: str, game: Game | None) -> Preset:
    path = Path(file_or_preset)
    if path.is_file() or path.suffix or len(path.parts) > 1:
        try:
            return read_rules_file(read_limited(path, MAX_BYTES), game, path.stem[:_LONGEST_NAME])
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
