"""Spellcraft's cards: the one definition of each, under each cosmic event."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine.rules.entry import Step
from engine.rules.resolved import Rules

NOBODY = -1

EventKind = Literal[
    "turn",
    "play",  # only of a card that is not plain, whose other events may not say who played it
    "hit",  # amount: the hit points that targets[0] lost
    "hurt",  # amount: the hit points that the seat lost to an event, a mark or its own card
    "soak",  # amount: the damage that the seat's shields took; cards: what had raised each that broke
    "heal",  # amount: the hit points gained
    "shield",
    "discard",
    "idle",
    "draw",
    "out",  # the seat, by targets[0] if by a rival; verb: the card; cards: its hand
    "mark",  # the card named by the verb will act on the seat; amount: for how many turns
    "event",  # cards: the event that begins
    "calm",  # cards: the event that ends
    "reshuffle",
    "win",
    "stalemate",
    "wipeout",  # the last players went out together
]


class Shield(NamedTuple):
    """One shield in front of a player."""

    card: str  # that raised it
    last: bool = True  # whether it is that card's last shield, whose breaking sends the card to the pile


class Definition(NamedTuple):
    """What one card does now. An Ultimate does so for each of its cards."""

    steps: tuple[Step, ...]  # those that differ only in their amounts are added up
    plain: bool  # whether no step has a modifier
    targeted: bool
    damage: int  # the most that it can deal to one rival at once
    heal: int  # the most that it can heal its player at once
    shield: int  # and the most shields that it can raise for them
    has_ultimate: bool
    banned: bool


def elements(rules: Rules) -> tuple[str, ...]:
    return tuple(definitions(rules, None))


def harmful(rules: Rules) -> tuple[str, ...]:
    return tuple(
        card
        for card, definition in definitions(rules, None).items()
        if any(step.name == "damage" for step in definition.steps)
    )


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
        self.event_cards = [key for key in events(rules) for _ in range(rules.copies[key])]
        self.has_events = bool(self.event_cards)
        self.event_steps = rules.effect(event) if event else ()  # what happened as it was turned up
        self.copies = rules.copies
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
    amounts: dict[Step, int] = {}
    for step in rules.effect(card):
        alike = step._replace(amount=0)
        amounts[alike] = amounts.get(alike, 0) + step.amount
    if (damage := Step("damage", 0)) in amounts and event and rules.card_file.cards[event].element == card:
        amounts[damage] = rules.amounts[event]
    steps = tuple(step._replace(amount=amount) for step, amount in amounts.items())
    at_once = [step for step in steps if not step.turns]
    return Definition(
        steps,
        plain=all(step.plain for step in steps),
        targeted=any(step.name == "damage" and not step.who for step in steps),
        damage=sum(step.amount for step in at_once if step.name == "damage"),
        heal=sum(step.amount for step in at_once if step.name == "heal" and step.who != "rivals"),
        shield=sum(step.amount for step in at_once if step.name == "shield" and step.who != "rivals"),
        has_ultimate=card != "energy" or bool(rules.house["energy_ultimate"]),
        banned=card == "water" and event == "black-hole",
    )


def soak(rules: Rules, event: str | None) -> int:
    """The damage that one shield takes."""
    return rules.amounts[event if event == "tectonic-shift" else "earth"]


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
