"""What a series of paired games says about two cards, and when it has said enough."""

from dataclasses import dataclass, field
from math import ceil, sqrt
from statistics import fmean, pvariance
from typing import Literal

from engine.playtest.estimates import ENOUGH_GAMES
from engine.playtest.pairs import Pair, Pairing

Outcome = Literal["beyond", "within", "unclear"]

# A smaller gap is no reason to change a card. It is a share of an even seat's wins, or of a game's turns.
_WIN_TOLERANCE = 0.1
_LENGTH_TOLERANCE = 0.05
# Standard errors. This is more than the usual 1.96, because a contest is checked after every round of deals.
_SURE = 2.5


@dataclass
class Contest:
    """The pairs played so far between the new card and one other."""

    pairing: Pairing
    pairs: list[Pair] = field(default_factory=list)

    @property
    def ours(self) -> float:
        """A seat's win rate with the new card. For an event, the average length of its games."""
        return fmean(pair.ours for pair in self.pairs) / self._seats

    @property
    def theirs(self) -> float:
        return fmean(pair.theirs for pair in self.pairs) / self._seats

    @property
    def gap(self) -> float:
        return self.ours - self.theirs

    @property
    def play_rate(self) -> float:
        """The share of the seats that had the new card which played it."""
        return fmean(pair.players_of_ours for pair in self.pairs) / self._seats

    @property
    def deviation(self) -> float:
        """Of one pair's gap. It allows for one more upset, so that a few like pairs never look certain."""
        gaps = [pair.ours - pair.theirs for pair in self.pairs]
        return sqrt(pvariance(gaps) + 4 / len(gaps)) / self._seats

    @property
    def margin(self) -> float:
        """How far the true gap may be from the measured one."""
        return _SURE * self.deviation / sqrt(len(self.pairs))

    @property
    def tolerance(self) -> float:
        return (
            _LENGTH_TOLERANCE * self.theirs if self.pairing.kind == "event" else _WIN_TOLERANCE / self._seats
        )

    @property
    def deals_needed(self) -> int:
        """With this many, the outcome is clear whatever the gap."""
        return ceil((2 * _SURE * self.deviation / self.tolerance) ** 2)

    def outcome(self, sign: int) -> Outcome:
        """Whether the new card lies beyond the other: above it for a `sign` of 1, below it for -1."""
        if len(self.pairs) < ENOUGH_GAMES:
            return "unclear"
        gap, margin = sign * self.gap, self.margin
        return "within" if gap + margin < self.tolerance else "beyond" if gap - margin > 0 else "unclear"

    @property
    def _seats(self) -> int:
        return 1 if self.pairing.kind == "event" else self.pairing.players
