"""Figures with their uncertainty.

Every figure is a ratio of two sums over games. Its error comes from how games differ from each other,
because the seats and plays of one game are not independent.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, hypot, sqrt
from statistics import NormalDist
from typing import Literal

from engine.core.tally import Sums

RISK = 0.05
# Below this many games the normal approximation is too rough to call anything more than noise.
ENOUGH_GAMES = 30

_NORMAL = NormalDist()
_Z = _NORMAL.inv_cdf(1 - RISK / 2)
# Student's t for a 95% interval, with 1 to 30 degrees of freedom.
_STUDENT = (
    *(12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622, 2.2281),
    *(2.2010, 2.1788, 2.1604, 2.1448, 2.1314, 2.1199, 2.1098, 2.1009, 2.0930, 2.0860),
    *(2.0796, 2.0739, 2.0687, 2.0639, 2.0595, 2.0555, 2.0518, 2.0484, 2.0452, 2.0423),
)


@dataclass(frozen=True)
class Estimate:
    """One figure of a report, with its 95% interval and the number of games behind it."""

    label: str
    unit: Literal["fraction", "number"]
    value: float
    low: float | None  # the 95% interval; None where there are too few games for one
    high: float | None
    games: int
    edge: Literal["above", "below"] | None = None  # against an even share, where that is more than noise

    @property
    def text(self) -> str:
        return self.shown(self.value)

    @property
    def interval(self) -> str:
        if self.low is None or self.high is None:
            return ""
        return f"{self.shown(self.low).removesuffix('%')}–{self.shown(self.high)}"

    def shown(self, value: float) -> str:
        if self.unit == "fraction":
            precise = self.games >= 200 or (self.high or 1) - (self.low or 0) < 0.03
            return f"{value:.1%}" if precise else f"{value:.0%}"
        if self.value >= 100 or all(n == int(n) for n in (self.value, self.low or 0, self.high or 0)):
            return f"{value:,.0f}"
        return f"{value:.1f}" if self.value >= 5 else f"{value:.2f}"

    def __str__(self) -> str:
        """For a sentence, without the decimals that a wide interval makes meaningless."""
        if self.low is None or self.high is None:
            return self.text
        if self.unit == "fraction" and self.high - self.low >= 0.03 and 0.02 < self.value < 0.98:
            return f"{self.value:.0%} ({100 * self.low:.0f}–{self.high:.0%})"
        return f"{self.text} ({self.interval})"


def fraction(label: str, sums: Sums) -> Estimate:
    """A share with Wilson's interval, on the effective sample size."""
    share, trials = sums.x / sums.y, _trials(sums)
    centre = (share + _Z**2 / (2 * trials)) / (1 + _Z**2 / trials)
    reach = _Z * sqrt(share * (1 - share) / trials + (_Z / (2 * trials)) ** 2) / (1 + _Z**2 / trials)
    low, high = max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))
    return Estimate(label, "fraction", share, low, high, sums.games)


def mean(label: str, sums: Sums) -> Estimate:
    value = sums.x / sums.y
    if sums.games < 2:
        return Estimate(label, "number", value, None, None, sums.games)
    reach = _student(sums.games - 1) * _error(sums)
    return Estimate(label, "number", value, max(0.0, value - reach), value + reach, sums.games)


def median(label: str, counts: Mapping[int, int]) -> Estimate:
    """The median, with an interval taken from the ranked games, which holds for any distribution."""
    games = sum(counts.values())
    value = (ranked(counts, (games + 1) // 2) + ranked(counts, games // 2 + 1)) / 2
    rank = floor((games + 1 - _Z * sqrt(games)) / 2)
    if rank < 1:
        return Estimate(label, "number", value, None, None, games)
    return Estimate(label, "number", value, ranked(counts, rank), ranked(counts, games + 1 - rank), games)


def percentile(counts: Mapping[int, int], percent: int) -> int:
    return ranked(counts, max(1, ceil(sum(counts.values()) * percent / 100)))


def ranked(counts: Mapping[int, int], rank: int) -> int:
    """The value at that place in rising order, counted from 1."""
    for value in sorted(counts):
        rank -= counts[value]
        if rank <= 0:
            return value
    raise ValueError("there are fewer values than that")


def chance_of_edge(sums: Sums, even: float) -> float:
    """The two-sided p-value of a fraction this far from `even`."""
    if sums.games < ENOUGH_GAMES or not 0 < even < 1:
        return 1.0
    trials = _trials(sums)
    gap = max(0.0, abs(sums.x / sums.y - even) - 0.5 / trials)
    return 2 * _NORMAL.cdf(-gap / sqrt(even * (1 - even) / trials))


def difference(before: Estimate, after: Estimate) -> tuple[Estimate, float]:
    """The change between two independent runs, with Newcombe's interval, and its two-sided p-value."""
    change, games = after.value - before.value, min(before.games, after.games)
    if before.low is None or before.high is None or after.low is None or after.high is None:
        return Estimate(after.label, after.unit, change, None, None, games), 1.0
    down = hypot(after.value - after.low, before.high - before.value)
    up = hypot(after.high - after.value, before.value - before.low)
    # The wider side, since a lopsided interval's short side understates the error far out in the tail.
    reach = max(down, up)
    chance = 2 * _NORMAL.cdf(-_Z * abs(change) / reach) if reach and games >= ENOUGH_GAMES else 1.0
    return Estimate(after.label, after.unit, change, change - down, change + up, games), chance


def corrected(chances: Sequence[float]) -> list[float]:
    """Holm's correction: calling those below RISK real, the risk of even one false call is RISK."""
    adjusted, worst = [1.0] * len(chances), 0.0
    for place, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        adjusted[index] = worst = max(worst, min(1.0, chances[index] * (len(chances) - place)))
    return adjusted


def _error(sums: Sums) -> float:
    """The standard error of x / y. It allows for one more count, so agreeing games never look certain."""
    games, x, y, xx, xy, yy = sums
    scatter = (xx * y * y - 2 * x * y * xy + x * x * yy) / (y * y)
    return sqrt(scatter * games / (games - 1) + 1) / y


def _trials(sums: Sums) -> float:
    """The effective sample size: how many independent trials would give a fraction the same error."""
    if sums.y == sums.games or sums.games < 2 or sums.x in (0, sums.y):
        return sums.games
    share = sums.x / sums.y
    return max(1.0, share * (1 - share) * (_Z / _student(sums.games - 1) / _error(sums)) ** 2)


def _student(freedom: int) -> float:
    """Student's t for a 95% interval. Past the table, Fisher's series is right to three decimals."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
