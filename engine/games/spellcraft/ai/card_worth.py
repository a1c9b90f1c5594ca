"""What a hand of Spellcraft is worth in hit points, worked out once from a game's numbers."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import NamedTuple

from engine.games.spellcraft.rules.pieces import Definition, definitions
from engine.rules.resolved import Rules

Hand = tuple[str, ...]

LATER = 0.8  # the share of a lasting step that counts, since the game may end first
_TURNS_AHEAD = 10
# With more possible hands than this, each element is valued by itself and the values are added up.
_MOST_HANDS = 200
_OTHER = "~"  # stands for all other elements, and sorts after every key


class _Element(NamedTuple):
    share: float  # of the deck
    points: float
    has_ultimate: bool


def _points(rules: Rules, card: Definition) -> float:
    """The damage that one card deals or soaks and the hit points that it heals, beyond what rivals gain."""
    total = 0.0
    for step in card.steps:
        points: float = step.amount * (rules.amounts["earth"] if step.name == "shield" else 1)
        if step.who == "everyone":
            points /= 4  # it treats all alike, but its player picks the moment
        elif step.who and step.name != "damage":
            points = -points
        if step.when or step.unless:
            points /= 2
        total += points * step.turns * LATER if step.turns else points
    return max(total, 0)


class _Solitaire:
    """Value iteration on a game alone, with no events and a deck that never changes."""

    def __init__(self, elements: dict[str, _Element], size: int, ultimate: int) -> None:
        self._elements, self._size = elements, size
        plays: dict[Hand, list[tuple[float, Hand]]] = {}  # the points of each, and the cards that it keeps
        for hand in combinations_with_replacement(sorted(elements), size):
            plays[hand] = [
                (elements[card].points * n, hand[: hand.index(card)] + hand[hand.index(card) + n :])
                for card, held in Counter(hand).items()
                for n in (1, ultimate)
                if n <= held and (n == 1 or elements[card].has_ultimate)
            ]
        refills = {
            kept: self._refills(kept) for kept in {kept for found in plays.values() for _, kept in found}
        }
        full = dict.fromkeys(plays, 0.0)
        for _ in range(_TURNS_AHEAD):
            ahead = {kept: _expected(full, found) for kept, found in refills.items()}
            full = {
                hand: max(points + ahead[kept] for points, kept in found) for hand, found in plays.items()
            }
        average = _expected(full, self._refills(()))
        self._full = {hand: value - average for hand, value in full.items()}

    def worth(self, hand: Hand) -> float:
        """Once it has been drawn back up."""
        return _expected(self._full, self._refills(hand[: self._size]))

    def _refills(self, kept: Hand) -> list[tuple[float, Hand]]:
        """The hands that drawing back up may give, each with its chance."""
        needed, found = self._size - len(kept), []
        for drawn in combinations_with_replacement(self._elements, needed):
            chance = prod(
                self._elements[card].share ** n / factorial(n) for card, n in Counter(drawn).items()
            )
            found.append((chance * factorial(needed), tuple(sorted(kept + drawn))))
        return found


def _expected(full: dict[Hand, float], refills: list[tuple[float, Hand]]) -> float:
    return sum(chance * full[hand] for chance, hand in refills)


class HandWorth:
    """The points that a sorted hand will deal, soak and heal, beyond those of an average one."""

    def __init__(self, rules: Rules) -> None:
        size, ultimate, cards = rules.amounts["hand"], rules.prices["ultimate"], definitions(rules, None)
        deck = sum(rules.copies[card] for card in cards)
        elements = {
            card: _Element(rules.copies[card] / deck, _points(rules, definition), definition.has_ultimate)
            for card, definition in cards.items()
        }
        mean = sum(element.share * element.points for element in elements.values())
        self._whole: _Solitaire | None = None
        self._apart: dict[str, _Solitaire] = {}
        if comb(len(elements) + size - 1, size) <= _MOST_HANDS:
            self._whole = _Solitaire(elements, size, ultimate)
        else:
            for card, element in elements.items():
                rest = 1 - element.share
                others = _Element(rest, (mean - element.share * element.points) / rest if rest else 0, False)
                self._apart[card] = _Solitaire({card: element, _OTHER: others}, size, ultimate)
        self.a_turn = mean  # about what an ordinary turn brings
        self.of = lru_cache(maxsize=2048)(self._work_out)

    def _work_out(self, hand: Hand) -> float:
        if self._whole:
            return self._whole.worth(hand)
        return sum(
            game.worth((card,) * hand.count(card) + (_OTHER,) * (len(hand) - hand.count(card)))
            for card, game in self._apart.items()
        )


@lru_cache(maxsize=64)
def hand_worth(rules: Rules) -> HandWorth:
    return HandWorth(rules)
