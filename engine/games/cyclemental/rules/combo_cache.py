"""A cache of the combos that creatures of one element can play, bounded by the moves that it holds."""

from contextlib import suppress
from threading import Lock

from cachetools import FIFOCache

from engine.core.moves import Move
from engine.games.cyclemental.rules.menus import at_each_rival
from engine.games.cyclemental.rules.payments import Cards, worth_exactly
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.ruleset import ComboGroup
from engine.games.cyclemental.rules.steps import NEEDS

MOST_MOVES = 100_000
_KEY_SIZE = 4  # a key takes about as much memory as this many moves

# The combos, the seat, its creatures of their element, and the number of players.
_Key = tuple[ComboGroup, int, Cards, int]
# The moves that are always legal, and the payments whose targets must be checked against the game.
_Found = tuple[list[Move], list[tuple[Definition, Cards]]]


class _ComboCache(FIFOCache[_Key, _Found]):
    """Works out what it lacks. Replays use it from other threads, but only writing needs the lock."""

    _lock = Lock()

    @staticmethod
    def getsizeof(value: _Found) -> int:
        return _KEY_SIZE + len(value[0]) + len(value[1])

    def __missing__(self, key: _Key) -> _Found:
        found = _list_moves(*key)
        with self._lock, suppress(ValueError):  # which is raised for a value larger than the whole cache
            self[key] = found
        return found


def _list_moves(group: ComboGroup, seat: int, held: Cards, players: int) -> _Found:
    always: list[Move] = []
    depending = []
    for combo in group.combos:
        for cards in worth_exactly(group.worth, held, combo.price):
            if combo.aim == "pair" or combo.sole_step in NEEDS:
                depending.append((combo, cards))
            elif combo.aim == "player":
                always += at_each_rival(seat, combo.key, cards, players)
            else:
                always.append(Move(seat, combo.key, cards))
    return always, depending


COMBO_MOVES = _ComboCache(MOST_MOVES)
