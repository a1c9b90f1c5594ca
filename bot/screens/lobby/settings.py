"""The host's menus for a lobby: presets, pace, computers, when to deal, and house rules under Advanced."""

from bot.screens.components.builders import (
    DANGER,
    Message,
    Option,
    Part,
    beside,
    button,
    message,
    rows,
    select,
    text,
)
from bot.screens.components.shapes import Row
from bot.screens.lines import pace_name
from bot.screens.lobby.board import level_name, pace_words, rules_words
from bot.screens.scene import Scene
from engine.computers import Level
from engine.language import marked, tr, trc
from engine.rules.resolved import Rules
from engine.rules_files import Preset, player_counts, presets
from engine.table.info import identity
from engine.table.time_limits import PACES

_LEVELS: dict[Level, str] = {
    "easy": marked("Plays plausibly, and makes mistakes"),
    "normal": marked("Follows sound rules of thumb"),
    "hard": marked("Thinks ahead, and remembers what it has seen"),
}


def switches_of(rules: Rules) -> list[str]:
    return [name for name, rule in rules.card_file.house.items() if not rule.range]


def settings(scene: Scene, rules_token: str, notice: str | None) -> Message:
    """`rules_token` brings back these very rules, so that a moderator saves the ones that they saw."""
    info, rules = scene.info, scene.info.rules
    others = [index for index, seat in enumerate(info.seats) if seat.user_id != info.host_id]
    shown = (rules_token, info.pace_name, info.level, int(info.auto_pass))
    return message(
        text(f"### {tr('Settings of {table}', table=scene.table_name)}", *rules_words(rules)),
        text(notice),
        _presets(scene),
        select(
            scene.control("pace"),
            tr("Pace"),
            [(name, Option(tr("Pace: {pace}", pace=pace_name(name)), pace_words(name))) for name in PACES],
            chosen=[info.pace_name],
        ),
        select(
            scene.control("level"),
            tr("Computers"),
            [
                (level, Option(tr("Computers: {level}", level=level_name(level)), tr(words)))
                for level, words in _LEVELS.items()
            ],
            chosen=[info.level],
        ),
        _deal_size(scene),
        _auto_pass(scene) if scene.presentation.has_windows else None,
        removal(scene, others, tr("Free a seat")),
        *rows(
            [
                button(trc("to the step before", "Back"), scene.control("settings-done"), emoji="↩️"),
                button(tr("Advanced"), scene.control("advanced")),
                button(tr("Save as server default"), scene.control("default", *shown)),
            ]
        ),
        text(f"-# {tr('Saving these settings as the default takes a moderator (Manage Messages).')}"),
        accent=scene.presentation.accent,
    )


def advanced(scene: Scene, notice: str | None) -> Message:
    """House rules one by one: the switches, and the forms for numbers, cards and a name."""
    labels = {
        "numbers": tr("Change numbers"),
        "cards": tr("Change cards"),
        "rules-name": tr("Name the rules"),
    }
    return message(
        text(f"### {tr('House rules')}", *rules_words(scene.info.rules)),
        text(notice),
        *_switches(scene),
        *rows(button(label, scene.control(action)) for action, label in labels.items()),
        *rows([button(trc("to the step before", "Back"), scene.control("settings", "again"), emoji="↩️")]),
        accent=scene.presentation.accent,
    )


def _deal_size(scene: Scene) -> Part:
    """The usual way is listed only where it differs from waiting for Start."""
    info = scene.info
    labels = {"0": tr("Deal: when I press Start")}
    if info.invited:
        labels["usual"] = tr("Deal: when all have accepted")
    elif info.pace_name == "slow":
        labels["usual"] = tr("Deal: soon after two are seated")
    labels |= {
        str(players): tr("Deal: at {number} players", number=players) for players in player_counts(info.rules)
    }
    usual = "usual" if "usual" in labels else "0"
    chosen = usual if info.deal_size is None else str(info.deal_size)
    options = [(value, Option(label)) for value, label in labels.items()]
    return select(scene.control("deal-size"), tr("When to deal"), options, chosen=[chosen])


def _presets(scene: Scene) -> Part:
    known = presets(scene.game.name)
    return select(
        scene.control("preset"),
        tr("Pick a preset"),
        [
            (key, Option(tr("Rules: {name}", name=tr(each.name)), tr(each.about)))
            for key, each in known.items()
        ],
        chosen=[key for key, preset in known.items() if preset.rules == scene.info.rules][:1],
    )


def _switches(scene: Scene) -> list[Part | None]:
    rules = scene.info.rules
    if not (names := switches_of(rules)):
        return []
    house = rules.card_file.house
    return [
        text(f"-# {tr('House rules that are switched on:')}"),
        select(
            scene.control("switches", "".join(str(int(rules.house[name])) for name in names)),
            trc("no house rule is switched on", "None"),
            [(name, Option(tr(house[name].label), tr(house[name].help))) for name in names],
            (0, len(names)),
            [name for name in names if rules.house[name]],
        ),
    ]


def _auto_pass(scene: Scene) -> Part:
    on = scene.info.auto_pass
    state = tr("**Auto-pass for everyone:** on") if on else tr("**Auto-pass for everyone:** off")
    cost = tr(
        "Players with no answer pass at once. It saves waiting, but an instant pass tells the others that "
        "they held no answer, and a wait that they do."
    )
    switch = button(tr("Turn off") if on else tr("Turn on"), scene.control("table-auto-pass", int(not on)))
    return beside(f"{state}\n-# {cost}", switch)


def replace_rules(scene: Scene, key: str, preset: Preset, rules_token: str) -> Message:
    """Asked before a preset takes the place of rules that no menu can bring back."""
    name = tr(preset.name)
    return message(
        text(f"### {tr('Replace these rules with {preset}?', preset=name)}", *rules_words(scene.info.rules)),
        text(tr("All of this would be lost, and could only be typed or attached again.")),
        *rows(
            [
                button(tr("Keep my rules"), scene.control("settings", "again")),
                button(
                    tr("Use {preset}", preset=name), scene.control("replace-rules", key, rules_token), DANGER
                ),
            ]
        ),
        accent=scene.presentation.accent,
    )


def removal(scene: Scene, seats: list[int], placeholder: str) -> Row | None:
    choices = [
        (f"{index}:{identity(scene.info.seats[index])}", Option(scene.label_voice.names[index]))
        for index in seats
    ]
    return select(scene.control("remove"), placeholder, choices) if choices else None
