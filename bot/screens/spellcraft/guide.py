"""Spellcraft taught in five lines, and in a few pages, true to the rules in force."""

from bot.screens.presentation import Page
from engine.core.rules import Rules
from engine.games.spellcraft.rules.pieces import ELEMENTS, EVENTS


def primer(rules: Rules) -> list[str]:
    amounts = rules.amounts
    return [
        f"**Win** by being the last one standing. You start with {rules.house['hit_points']} hit points.",
        f"**On your turn** play or discard one card, then draw back to {amounts['hand']}.",
        f"**Fire** deals {amounts['fire']}, **Energy** deals {amounts['energy']}, "
        f"**Water** heals {amounts['water']}, and **Earth** shields {amounts['earth']}.",
        f"**An Ultimate** plays {rules.prices['ultimate']} alike at once.",
        f"**A cosmic event** bends the rules every {rules.house['cosmic_threshold']} spent cards.",
    ]


def guide(rules: Rules) -> list[Page]:
    house = rules.house
    clock = (
        "When time runs out, a card is discarded for you. Miss two turns in a row, and a computer stands in."
    )
    cards = [
        *_entries(rules, (*ELEMENTS, "ultimate")),
        "- Energy may be played as an Ultimate."
        if house["energy_ultimate"]
        else "- Energy has no Ultimate.†",
        f"- Healing stops at {house['hit_points']}." if house["heal_cap"] else "- Healing has no ceiling.†",
        "- At 0 hit points you are out, and your hand goes to the pile.†",
    ]
    events = [
        f"Cards that reach the pile between events add to the cosmic count. When a turn ends with it at "
        f"{house['cosmic_threshold']} or more, an event begins, and lasts until everyone has had a turn.†",
        *_entries(rules, EVENTS),
    ]
    basics = [f"- {line}" for line in (*primer(rules), clock)]
    return [Page("How to play", basics), Page("Cards", cards), Page("Cosmic events", events)]


def _entries(rules: Rules, keys: tuple[str, ...]) -> list[str]:
    entries = rules.card_file.entries
    return [
        f"{entries[key].emoji} **{entries[key].name}:** {rules.card_text(key)}"
        for key in keys
        if rules.copies.get(key, 1)
    ]
