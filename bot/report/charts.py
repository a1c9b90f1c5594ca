"""The geometry of the report's charts. Places are percentages, so text keeps its size on any screen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

from engine.playtest.figures.estimates import Estimate, percentile
from engine.playtest.figures.variants import Spread

_MOST_COLUMNS = 40
_MOST_TICKS = 8
_LABEL_ROOM = 42  # characters across a chart on a phone


class Column(NamedTuple):
    left: float
    width: float
    height: float
    title: str
    usual: bool  # among the middle eight games in ten


class Histogram(NamedTuple):
    columns: list[Column]
    ticks: list[tuple[float, str]]
    median: float
    has_tail: bool


def histogram(spread: Spread) -> Histogram:
    """The last column gathers a long tail, which would otherwise squeeze the rest into a corner."""
    counts, games = spread.counts, spread.median.games
    top = max(percentile(counts, 99), 4)
    step = _round_step(top / _MOST_COLUMNS)
    last = top // step
    binned: Counter[int] = Counter()
    for value, times in counts.items():
        binned[min(value // step, last)] += times
    tallest, width = max(binned.values()), 100 / (last + 1)

    def place(value: float) -> float:
        return round((value + 0.5) / step * width, 2)

    columns = []
    for index, times in sorted(binned.items()):
        low, high = index * step, (index + 1) * step - 1
        span = f"{low} or more" if index == last and max(counts) > high else _span(low, high)
        usual = high >= spread.percentiles[10] and low <= spread.percentiles[90]
        title = f"{span}: {times / games:.1%} of games"
        columns.append(Column(index * width, width, 100 * times / tallest, title, usual))
    ticks = [
        (place(value), str(value)) for value in range(0, last * step + 1, _round_step(top / _MOST_TICKS))
    ]
    return Histogram(columns, ticks, place(spread.median.value), max(counts) // step > last)


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def _round_step(least: float) -> int:
    return next(step for step in (1, 2, 5, 10, 20, 50, 100, 200) if step >= min(least, 200))


def reach(estimates: Iterable[Estimate | None], at_least: float = 0) -> float:
    """The value at the right edge of bars that share a scale."""
    return max([at_least, *(found.high or found.value for found in estimates if found)]) * 1.04 or 1


class Point(NamedTuple):
    """Heights are shares of the plot, from its foot."""

    label: str
    estimate: Estimate
    left: float
    height: float
    low: float
    high: float
    is_labelled: bool


class Curve(NamedTuple):
    points: list[Point]
    even: float | None


def curve(labels: Sequence[str], estimates: Sequence[Estimate | None], even: float | None = None) -> Curve:
    """Over the values of a sweep. The scale fits the intervals, and only some of many points get words."""
    ends = [
        end
        for each in estimates
        if each
        for end in (each.value, each.low, each.high, even)
        if end is not None
    ]
    foot, span = min(ends), (max(ends) - min(ends)) or 1
    room = _LABEL_ROOM // (max(4, *map(len, labels)) + 1)
    stride = ceil(len(labels) / max(room, 1))

    def height(value: float | None, otherwise: float = 0) -> float:
        return ((otherwise if value is None else value) - foot) / span

    points = [
        Point(
            label,
            each,
            100 * (place + 0.5) / len(labels),
            height(each.value),
            height(each.low, each.value),
            height(each.high, each.value),
            place % stride == 0,
        )
        for place, (label, each) in enumerate(zip(labels, estimates, strict=True))
        if each
    ]
    return Curve(points, None if even is None else height(even))


def longest(spreads: Sequence[Spread]) -> float:
    return max(spread.percentiles[90] for spread in spreads) * 1.04
