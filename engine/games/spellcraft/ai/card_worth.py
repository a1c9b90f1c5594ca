"""What a hand of Spellcraft is worth in hit points, worked out once from a game's numbers."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from engine.core.rules import Rules
from engine.games.spellcraft.rules.pieces import ELEMENTS

Hand = tuple[str, ...]

_TURNS_AHEAD = 10


class Values(NamedTuple):
    """The points that a hand will deal, soak and heal, beyond those of an average one."""

    full: dict[Hand, float]
    kept: dict[Hand, float]  # before drawing back up


@lru_cache(maxsize=64)
def values(rules: Rules) -> Values:
    """Value iteration on a solitaire game, with no events and a deck that never changes."""
    size, ultimate = rules.amounts["hand"], rules.prices["ultimate"]
    plays: dict[Hand, list[tuple[int, Hand]]] = {}  # the points of each, and the cards that it keeps
    for hand in combinations_with_replacement(ELEMENTS, size):
        plays[hand] = [
            (rules.amounts[card] * number, hand[: hand.index(card)] + hand[hand.index(card) + number :])
            for card, held in Counter(hand).items()
            for number in (1, ultimate)
            if number <= held and (number == 1 or card != "energy" or rules.house["energy_ultimate"])
        ]
    refills = {kept: _refills(rules, kept) for options in plays.values() for _, kept in options}
    full = dict.fromkeys(plays, 0.0)
    for _ in range(_TURNS_AHEAD):
        ahead = {kept: _expected(full, found) for kept, found in refills.items()}
        full = {hand: max(points + ahead[kept] for points, kept in found) for hand, found in plays.items()}
    average = _expected(full, _refills(rules, ()))
    full = {hand: value - average for hand, value in full.items()}
    return Values(full, {kept: _expected(full, found) for kept, found in refills.items()})


def _expected(full: dict[Hand, float], refills: list[tuple[float, Hand]]) -> float:
    return sum(chance * full[hand] for chance, hand in refills)


def _refills(rules: Rules, kept: Hand) -> list[tuple[float, Hand]]:
    """The hands that drawing back up may give, each with its chance."""
    deck, needed = sum(rules.copies[card] for card in ELEMENTS), rules.amounts["hand"] - len(kept)
    found = []
    for drawn in combinations_with_replacement(ELEMENTS, needed):
        chance = prod((rules.copies[card] / deck) ** n / factorial(n) for card, n in Counter(drawn).items())
        found.append((chance * factorial(needed), tuple(sorted(kept + drawn))))
    return found
