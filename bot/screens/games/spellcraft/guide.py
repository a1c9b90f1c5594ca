"""Spellcraft taught in five lines, and in a few pages, true to the rules in force."""

from collections.abc import Iterable, Iterator
from itertools import islice

from bot.screens.games.in_play import in_play, of_kind, with_flavour
from bot.screens.presentation import Page
from engine.icons import card_icon
from engine.language import listed, marked, tr
from engine.rules.resolved import Rules

_PRIMER_LINES = 5
_EFFECTS = {
    "fire": marked("**{card}** deals {amount}"),
    "energy": marked("**{card}** deals {amount}"),
    "water": marked("**{card}** heals {amount}"),
    "earth": marked("**{card}** shields {amount}"),
}


def primer(rules: Rules) -> list[str]:
    return list(islice(_essentials(rules), _PRIMER_LINES))


def guide(rules: Rules) -> list[Page]:
    clock = tr(
        "When time runs out, a card is discarded for you. Miss two turns in a row, and a computer stands in."
    )
    pages = [
        Page(tr("How to play"), [f"- {line}" for line in primer(rules)], on_discord=[f"- {clock}"]),
        Page(
            tr("Elements"),
            [
                *_entries(rules, of_kind(rules, "element", "combo")),
                *(f"- {line}" for line in _fine_print(rules)),
            ],
        ),
    ]
    if events := of_kind(rules, "event"):
        counting = tr(
            "Cards that reach the pile between events add to the cosmic count. When a turn ends with it at "
            "{number} or more, an event begins, and lasts until everyone has had a turn.†",
            number=rules.house["cosmic_threshold"],
        )
        pages.append(Page(tr("Cosmic events"), [counting, *_entries(rules, events)]))
    return pages


def _essentials(rules: Rules) -> Iterator[str]:
    """The most needed first. The last ones stand in for those that the rules have removed."""
    house, amounts, name = rules.house, rules.amounts, rules.card_file.name
    yield tr(
        "**Win** by being the last one standing. You start with {number} hit points.",
        number=house["hit_points"],
    )
    yield tr("**On your turn** play or discard one card, then draw back to {number}.", number=amounts["hand"])
    effects = [
        tr(effect, card=name(key), amount=amounts[key])
        for key, effect in _EFFECTS.items()
        if key in in_play(rules)
    ]
    if effects:
        yield f"{listed(effects)}."
    if "ultimate" in in_play(rules):
        yield tr("**An Ultimate** plays {number} alike at once.", number=rules.prices["ultimate"])
    if of_kind(rules, "event"):
        yield tr(
            "**A cosmic event** bends the rules every {number} spent cards.", number=house["cosmic_threshold"]
        )
    yield tr("**Nothing is played out of turn,** so damage cannot be dodged.")
    yield tr("**Only hands are secret.** The pile is open to all.")


def _fine_print(rules: Rules) -> Iterator[str]:
    house, playing = rules.house, in_play(rules)
    if "energy" in playing and "ultimate" in playing:
        yield (
            tr("Energy may be played as an Ultimate.")
            if house["energy_ultimate"]
            else tr("Energy has no Ultimate.†")
        )
    if house["heal_cap"]:
        yield tr("Healing stops at {number}.", number=house["hit_points"])
    elif "water" in playing:
        yield tr("Healing has no ceiling.†")
    yield tr("At 0 hit points you are out, and your hand goes to the pile.†")


def _entries(rules: Rules, keys: Iterable[str]) -> list[str]:
    cards = rules.card_file
    return [f"{card_icon(cards, key)} **{cards.name(key)}:** {with_flavour(rules, key)}" for key in keys]
