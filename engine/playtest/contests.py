"""What paired games say about a card, and when they have said enough to rank it against another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import ceil, sqrt
from statistics import fmean, pvariance
from typing import Literal

from engine.playtest.estimates import ENOUGH_GAMES
from engine.playtest.pairs import Pair, Pairing
from engine.playtest.pool import Workers

Outcome = Literal["beyond", "within", "unclear"]

# A smaller gap is no reason to change a card. It is a share of an even seat's wins, or of a game's turns.
_WIN_TOLERANCE = 0.1
_LENGTH_TOLERANCE = 0.05
# Standard errors. This is more than the usual 1.96, because a contest is checked after every round of deals.
_SURE = 2.5
_BATCH = 10  # deals


@dataclass
class Series:
    """The pairs that one pairing has played so far, in the order of their deals."""

    pairing: Pairing
    pairs: list[Pair] = field(default_factory=list)

    @property
    def seats(self) -> int:
        """What a pair's wins are divided by, to give a seat's win rate. An event's turns are not divided."""
        return 1 if self.pairing.kind == "event" else self.pairing.players

    def leads(self, deals: int) -> list[float]:
        """For each of the first deals, how much better the card did than its opposite in the pairing."""
        return [(pair.ours - pair.theirs) / self.seats for pair in self.pairs[:deals]]

    @property
    def play_rate(self) -> float:
        """The share of the seats that had the card which played it."""
        return fmean(pair.players_of_ours for pair in self.pairs) / self.seats


@dataclass(frozen=True)
class Contest:
    """A new card's lead over an ordinary card, set against a printed card's lead on the same deals.

    The two never meet in one game, where either could feed on the other: Ancestral Offering would take a
    strong new spell back from the pile, and seem as strong itself.
    """

    new: Series
    printed: Series | None  # None sets the new card's lead against no lead at all
    deals: int

    @property
    def gap(self) -> float:
        return fmean(self._gaps)

    @property
    def margin(self) -> float:
        """How far the true gap may be from the measured one."""
        return _SURE * self._deviation / sqrt(self.deals)

    def deals_needed(self, sign: int) -> int:
        """About how many would make it clear, if the gap is somewhat harder to call than it looks now."""
        halfway = self._tolerance / 2
        clearance = halfway + max(0.0, abs(sign * self.gap - halfway) - self.margin / _SURE)
        return max(ENOUGH_GAMES, ceil((_SURE * self._deviation / clearance) ** 2))

    def outcome(self, sign: int) -> Outcome:
        """Whether the new card lies beyond the printed one: above it for a `sign` of 1, below it for -1."""
        if self.deals < ENOUGH_GAMES:
            return "unclear"
        gap, margin = sign * self.gap, self.margin
        return "within" if gap + margin < self._tolerance else "beyond" if gap - margin > 0 else "unclear"

    @cached_property
    def _gaps(self) -> list[float]:
        printed = self.printed.leads(self.deals) if self.printed else [0.0] * self.deals
        return [ours - theirs for ours, theirs in zip(self.new.leads(self.deals), printed, strict=True)]

    @cached_property
    def _deviation(self) -> float:
        """Of one deal's gap. It allows for one more upset, so that a few like deals never look certain."""
        return sqrt(pvariance(self._gaps) + (2 / self.new.seats) ** 2 / self.deals)

    @property
    def _tolerance(self) -> float:
        if self.new.pairing.kind == "event":
            return _LENGTH_TOLERANCE * fmean(pair.theirs for pair in self.new.pairs[: self.deals])
        return _WIN_TOLERANCE / self.new.seats


class PairedGames:
    """Plays pairs for a playtest's verdicts and keeps them, so that a printed card is measured only once."""

    def __init__(self, workers: Workers, progress: Callable[[int], object]) -> None:
        self._workers, self._progress = workers, progress
        self._series: dict[Pairing, Series] = {}

    def series(self, pairing: Pairing, deals: int) -> Series:
        """The pairing's series, played to at least that many deals."""
        series = self._series.setdefault(pairing, Series(pairing))
        missing = range(len(series.pairs), deals)
        batches = (missing[first : first + _BATCH] for first in range(0, len(missing), _BATCH))
        for pairs in self._workers.run(partial(_play_pairs, pairing), batches):
            series.pairs += pairs
            self._progress(2 * len(pairs))
        series.pairs.sort()
        return series


def _play_pairs(pairing: Pairing, deals: Sequence[int]) -> list[Pair]:
    return [pairing.pair(deal) for deal in deals]
