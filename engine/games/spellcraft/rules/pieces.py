"""Spellcraft's cards: the one definition of each, under each cosmic event."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine.rules.card_file import Step
from engine.rules.resolved import Rules

NOBODY = -1

EventKind = Literal[
    "turn",
    "hit",  # amount: the hit points that targets[0] lost
    "soak",  # amount: the damage that the seat's shields took; cards: what had raised each that broke
    "heal",  # amount: the hit points gained
    "shield",
    "discard",
    "idle",
    "draw",
    "out",  # the seat, by targets[0]; cards: its hand
    "event",  # cards: the event that begins
    "calm",  # cards: the event that ends
    "reshuffle",
    "win",
    "stalemate",
]


class Shield(NamedTuple):
    card: str  # that raised it
    last: bool = True  # of that card's, so that the card goes to the pile when it breaks


class Definition(NamedTuple):
    """What one card does now. An Ultimate does so for each of its cards."""

    steps: tuple[Step, ...]  # each name once
    damage: int
    heal: int
    shield: int
    has_ultimate: bool
    banned: bool


def elements(rules: Rules) -> tuple[str, ...]:
    return tuple(definitions(rules, None))


def harmful(rules: Rules) -> tuple[str, ...]:
    return tuple(card for card, definition in definitions(rules, None).items() if definition.damage)


def events(rules: Rules) -> tuple[str, ...]:
    return tuple(key for key, card in rules.card_file.cards.items() if card.kind == "event")


class Ruleset:
    """Resolved rules under one event, in the shape that the inner loop reads fastest."""

    def __init__(self, rules: Rules, event: str | None) -> None:
        self._source = rules, event
        cards = rules.card_file.cards
        self.cards = {
            key: _define(rules, key, event) for key, card in cards.items() if card.kind == "element"
        }
        self.soak = soak(rules, event)
        self.has_events = any(rules.copies[key] for key in events(rules))
        self.hand = rules.amounts["hand"]
        self.ultimate = rules.prices["ultimate"]

    def __reduce__(self) -> tuple[object, ...]:
        return ruleset, self._source


@lru_cache(maxsize=1024)
def ruleset(rules: Rules, event: str | None) -> Ruleset:
    return Ruleset(rules, event)


def definitions(rules: Rules, event: str | None) -> dict[str, Definition]:
    return ruleset(rules, event).cards


def _define(rules: Rules, card: str, event: str | None) -> Definition:
    amounts: dict[str, int] = {}
    for name, amount in rules.effect(card):
        amounts[name] = amounts.get(name, 0) + amount
    if "damage" in amounts and event and rules.card_file.cards[event].element == card:
        amounts["damage"] = rules.amounts[event]
    return Definition(
        tuple(Step(*step) for step in amounts.items()),
        damage=amounts.get("damage", 0),
        heal=amounts.get("heal", 0),
        shield=amounts.get("shield", 0),
        has_ultimate=card != "energy" or bool(rules.house["energy_ultimate"]),
        banned=card == "water" and event == "black-hole",
    )


def effect(rules: Rules, card: str, event: str | None) -> tuple[Step, ...]:
    return definitions(rules, event)[card].steps


def soak(rules: Rules, event: str | None) -> int:
    """The damage that one shield takes."""
    return rules.amounts[event if event == "tectonic-shift" else "earth"]


def power(rules: Rules, card: str, event: str | None) -> int:
    """The damage that one card deals or soaks, or the hit points that it heals."""
    now = definitions(rules, event)[card]
    return now.damage + now.heal + now.shield * soak(rules, event)


def starting_hp(rules: Rules, seat: int) -> int:
    return rules.house["hit_points"] + rules.start_bonus(seat)


def healed(rules: Rules, seat: int, hp: int, amount: int) -> int:
    """How much of that healing a player who has `hp` gains."""
    return min(amount, starting_hp(rules, seat) - hp) if rules.house["heal_cap"] else amount


def absorb(damage: int, shields: int, cracks: int, each: int) -> tuple[int, int, int]:
    """The shields and cracks left after a hit, and the damage that gets through."""
    soaked = min(damage, shields * each - cracks)
    broken, cracks = divmod(cracks + soaked, each)
    return shields - broken, cracks, damage - soaked
