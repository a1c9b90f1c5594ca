"""Outlines as lists of points. Angles are in degrees, clockwise from straight up."""

import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

Point = tuple[float, float]
Shape = Sequence[Point]

_CURVE_STEPS = 10


def polar(radius: float, angle: float, x: float = 0, y: float = 0) -> Point:
    return x + radius * math.sin(math.radians(angle)), y - radius * math.cos(math.radians(angle))


@cache
def path(text: str) -> Shape:
    """One SVG subpath of absolute M, L, Q and C commands."""
    points: list[Point] = []
    for command, numbers in re.findall(r"([MLQC])([^MLQC]+)", text):
        values = [float(number) for number in numbers.replace(",", " ").split()]
        given = list(zip(values[::2], values[1::2], strict=True))
        if command in "ML":
            points += given
        else:
            controls = [points[-1], *given]
            points += [_bezier(controls, step / _CURVE_STEPS) for step in range(1, _CURVE_STEPS + 1)]
    return tuple(points)


def _bezier(controls: list[Point], t: float) -> Point:
    while len(controls) > 1:
        pairs = pairwise(controls)
        controls = [(ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in pairs]
    return controls[0]


def mirrored(text: str) -> Shape:
    """A symmetrical outline from the path of its right half."""
    half = path(text)
    return [*half, *((-x, y) for x, y in reversed(half))]


def arc(x: float, y: float, radius: float, start: float, end: float) -> Shape:
    steps = max(2, round(abs(end - start) / (6 if radius > 20 else 15)))
    return [polar(radius, start + (end - start) * step / steps, x, y) for step in range(steps + 1)]


def circle(x: float, y: float, radius: float) -> Shape:
    return arc(x, y, radius, 0, 360)


def oval(x: float, y: float, across: float, down: float) -> Shape:
    return [(x + dx, y + dy * down / across) for dx, dy in circle(0, 0, across)]


def box(left: float, top: float, right: float, bottom: float, radius: float) -> Shape:
    return [
        *arc(right - radius, top + radius, radius, 0, 90),
        *arc(right - radius, bottom - radius, radius, 90, 180),
        *arc(left + radius, bottom - radius, radius, 180, 270),
        *arc(left + radius, top + radius, radius, 270, 360),
    ]


def star(tips: int, outer: float, inner: float, x: float = 0, y: float = 0) -> Shape:
    return [polar(inner if step % 2 else outer, step * 180 / tips, x, y) for step in range(tips * 2)]


def spiral(radius: float, sweep: float, start: float = 0) -> Shape:
    steps = round(sweep / 12)
    return [polar(radius * step / steps, start + sweep * step / steps) for step in range(steps + 1)]
