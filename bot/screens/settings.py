"""The host's menus and forms for a lobby: presets, house rules, pace and computers."""

from collections.abc import Mapping

from bot.screens.lobby import pace_words, rules_words
from bot.screens.options import removal
from bot.screens.parts import Message, Option, Part, button, message, modal, rows, select, text, text_field
from bot.screens.scene import Scene
from engine.core.rules import Rules
from engine.rules_files import presets, read_toml
from engine.table.paces import PACES

LEVEL_WORDS = {
    "easy": "Plays plausibly, and makes mistakes",
    "normal": "Follows sound rules of thumb",
    "hard": "Thinks ahead, and remembers what it has seen",
}


def settings(scene: Scene, notice: str | None = None) -> Message:
    info, rules = scene.info, scene.info.rules
    known = presets(rules.game)
    switches = {name: rule for name, rule in rules.card_file.house.items() if not rule.range}
    others = [index for index, seat in enumerate(info.seats) if seat.user_id != info.host_id]
    return message(
        text(f"### Settings of {scene.table_name}", *rules_words(rules)),
        text(notice),
        select(
            scene.control("preset"),
            "Pick a preset",
            [(key, Option(f"Rules: {preset.name}", preset.about)) for key, preset in known.items()],
            chosen=[key for key, preset in known.items() if preset.rules == rules][:1],
        ),
        text("-# House rules that are switched on:") if switches else None,
        select(
            scene.control("switches"),
            "None",
            [(name, Option(rule.label, rule.help)) for name, rule in switches.items()],
            (0, len(switches)),
            [name for name in switches if rules.house[name]],
        )
        if switches
        else None,
        *rows(
            [
                button("Change numbers", scene.control("numbers")),
                button("Change cards", scene.control("cards")),
            ]
        ),
        select(
            scene.control("pace"),
            "Pace",
            [(name, Option(f"Pace: {name}", pace_words(name))) for name in PACES],
            chosen=[info.pace_name],
        ),
        select(
            scene.control("level"),
            "Computers",
            [(level, Option(f"Computers: {level}", words)) for level, words in LEVEL_WORDS.items()],
            chosen=[info.level],
        ),
        removal(scene, others, "Free a seat"),
        *rows([button("Save as server default", scene.control("default"))]),
        text("-# Saving the rules as the default takes a moderator (Manage Messages)."),
        accent=scene.presentation.accent,
    )


def numbers_form(scene: Scene) -> Part:
    rules = scene.info.rules
    fields = [
        text_field(
            name, rule.label, f"{rule.help}: {rule.range[0]} to {rule.range[1]}", str(rules.house[name])
        )
        for name, rule in rules.card_file.house.items()
        if rule.range
    ]
    return modal("House rules", scene.control("set-numbers"), fields)


def cards_form(scene: Scene) -> Part:
    rules, fields = scene.info.rules, []
    for name, table in rules.card_file.tables.items():
        changed = "\n".join(f"{key} = {number}" for key, number in rules.changes().get(name, {}).items())
        key, number = next(iter(rules.tables[name].items()), None) or (table.names[0], table.range[0] * 3)
        hint = f"Only what differs from the standard, one a line: {table.range[0]} to {table.range[1]}"
        fields.append(text_field(name, table.label, hint, changed, f"{key} = {number}", long=True))
    return modal("Cards and their numbers", scene.control("set-cards"), fields)


def with_numbers(rules: Rules, typed: Mapping[str, str]) -> dict[str, object]:
    """The table's house rules after the numbers form. A blank field goes back to the standard."""
    kept = {name: value for name, value in rules.changes().items() if name not in typed}
    return kept | {name: words.strip() for name, words in typed.items() if words.strip()}


def with_cards(rules: Rules, typed: Mapping[str, str]) -> dict[str, object]:
    return rules.changes() | {name: read_toml(words.replace(",", "\n")) for name, words in typed.items()}
