"""What paired games say about a card, and when they have said enough to rank it against another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil, sqrt
from statistics import fmean, pvariance
from typing import Literal

from engine.playtest.counting.pool import Workers
from engine.playtest.figures.estimates import ENOUGH_GAMES
from engine.playtest.judging.pairs import Pair, Pairing

Outcome = Literal["beyond", "within", "unclear"]

# A smaller gap is no reason to change a card. It is a share of an even seat's wins, or of a game's turns.
_WIN_TOLERANCE = 0.1
_LENGTH_TOLERANCE = 0.05
# Standard errors. This is more than the usual 1.96, because a contest is checked after every round of deals.
_SURE = 2.5
_BATCH = 10  # deals


@dataclass(frozen=True)
class Series:
    """The pairs that one pairing has played, in the order of their deals."""

    pairing: Pairing
    pairs: tuple[Pair, ...] = ()

    @property
    def seats(self) -> int:
        """What a pair's wins are divided by, to give a seat's win rate. An event's turns are not divided."""
        return 1 if self.pairing.kind == "event" else self.pairing.players

    @property
    def lead(self) -> float:
        """How much better the card did than its opposite in the pairing."""
        return fmean(pair.ours - pair.theirs for pair in self.pairs) / self.seats

    @property
    def variance(self) -> float:
        """Of one deal's lead. It allows for one more upset, so that a few like deals never look certain."""
        leads = [pair.ours - pair.theirs for pair in self.pairs]
        return (pvariance(leads) + 2**2 / len(leads)) / self.seats**2

    @property
    def play_rate(self) -> float:
        """The share of the seats that had the card which played it."""
        return fmean(pair.players_of_ours for pair in self.pairs) / self.seats


@dataclass(frozen=True)
class Contest:
    """A new card's lead over an ordinary card, set against a printed card's lead over the same one.

    The two never meet in one game, where either could feed on the other: Ancestral Offering would take a
    strong new spell back from the pile, and seem as strong itself.
    """

    new: Series
    printed: Series | None  # None sets the new card's lead against no lead at all

    @property
    def series(self) -> list[Series]:
        return [self.new, self.printed] if self.printed else [self.new]

    @property
    def gap(self) -> float:
        return self.new.lead - (self.printed.lead if self.printed else 0)

    @cached_property
    def margin(self) -> float:
        """How far the true gap may be from the measured one."""
        return _SURE * sqrt(sum(each.variance / len(each.pairs) for each in self.series))

    def outcome(self, sign: int) -> Outcome:
        """Whether the new card lies beyond the printed one: above it for a `sign` of 1, below it for -1."""
        if not self._is_enough:
            return "unclear"
        gap, margin = sign * self.gap, self.margin
        return "within" if gap + margin < self._tolerance else "beyond" if gap - margin > 0 else "unclear"

    def deals_needed(self, sign: int) -> int:
        """About how many in each series would make it clear, if it is a little closer than it looks now."""
        halfway = self._tolerance / 2
        seen = abs(sign * self.gap - halfway) - self.margin / _SURE if self._is_enough else 0
        clearance = halfway + max(0.0, seen)
        return max(ENOUGH_GAMES, ceil(sum(each.variance for each in self.series) * (_SURE / clearance) ** 2))

    @property
    def _is_enough(self) -> bool:
        return all(len(each.pairs) >= ENOUGH_GAMES for each in self.series)

    @property
    def _tolerance(self) -> float:
        if self.new.pairing.kind == "event":
            return _LENGTH_TOLERANCE * fmean(pair.theirs for pair in self.new.pairs)
        return _WIN_TOLERANCE / self.new.seats


class PairedGames:
    """Plays pairs for a playtest's verdicts and keeps them, so that a printed card is measured only once."""

    def __init__(self, workers: Workers, progress: Callable[[int], object]) -> None:
        self._workers, self._progress = workers, progress
        self._pairs: dict[Pairing, list[Pair]] = {}

    def series(self, pairing: Pairing, deals: int) -> Series:
        """The pairing's series, played to at least that many deals."""
        pairs = self._pairs.setdefault(pairing, [])
        missing = range(len(pairs), deals)
        batches = (missing[first : first + _BATCH] for first in range(0, len(missing), _BATCH))
        for played in self._workers.run(partial(_play_pairs, pairing), batches):
            pairs += played
            self._progress(2 * len(played))
        return Series(pairing, tuple(sorted(pairs)))


def _play_pairs(pairing: Pairing, deals: Sequence[int]) -> list[Pair]:
    return [pairing.pair(deal) for deal in deals]
