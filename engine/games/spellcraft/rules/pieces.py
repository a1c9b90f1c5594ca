"""Spellcraft's cards, and what they are worth under each cosmic event."""

from typing import Literal

from engine.core.rules import Rules

ELEMENTS = ("earth", "energy", "fire", "water")
EVENTS = ("black-hole", "energy-surge", "solar-flare", "tectonic-shift")
HARMFUL = ("fire", "energy")
NOBODY = -1

_BOOSTS = {"fire": "solar-flare", "energy": "energy-surge", "earth": "tectonic-shift"}

EventKind = Literal[
    "turn",
    "hit",  # amount: the hit points that targets[0] lost
    "soak",  # amount: the damage that the seat's shields took; cards: those that broke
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


def power(rules: Rules, card: str, event: str | None) -> int:
    """The damage that one card deals or soaks, or the hit points that it heals."""
    return rules.amounts[event if event and _BOOSTS.get(card) == event else card]


def starting_hp(rules: Rules, seat: int) -> int:
    return rules.house["hit_points"] + rules.start_bonus(seat)


def healing(rules: Rules, cards: int, hp: int) -> int:
    """The hit points that so many Water cards give a player who has `hp`."""
    gain = rules.amounts["water"] * cards
    return min(gain, rules.house["hit_points"] - hp) if rules.house["heal_cap"] else gain


def absorb(damage: int, shields: int, cracks: int, soak: int) -> tuple[int, int, int]:
    """The shields and cracks left after a hit, and the damage that gets through."""
    soaked = min(damage, shields * soak - cracks)
    broken, cracks = divmod(cracks + soaked, soak)
    return shields - broken, cracks, damage - soaked
