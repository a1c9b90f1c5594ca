"""The cards that a seat cannot see, for computers that imagine where they are."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import cycle, islice


def unseen(copies: Mapping[str, int], seen: Iterable[str], needed: int) -> list[str]:
    """The game's cards less those seen, and at least as many as needed.

    A record's position may hold more cards than the game has; further sets make up for those.
    """
    cards = list((Counter(copies) - Counter(seen)).elements())
    if len(cards) < needed:
        one_of_each = [card for card, number in copies.items() if number]
        cards += islice(cycle(one_of_each), needed - len(cards))
    return cards
