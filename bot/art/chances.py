"""The chart of a review: each player's chance of winning over the turns.

Every seat has a band of its own, with its name beside it, so six players are as easy to read as two and
colour carries no meaning.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.language import tr

from .canvas import Canvas, Pen
from .inks import DARK, DEEP, DUSK, LIGHT, PAPER, SHADOW, Hue, encode
from .lettering import Font, fit, legible
from .shapes import Point, box, circle

_WIDTH, _TOP, _BOTTOM = 768, 58, 48
_LEFT, _RIGHT = 150, 738
_PLOTS = 520  # the height that the bands share
_TALLEST, _GAP = 190, 12
_TICKS = (1, 2, 5, 10, 20, 50, 100, 200)
_MOST_TICKS = 8


class Pin(NamedTuple):
    """A mistake's number on the reader's band."""

    turn: int
    label: str


def chances_picture(
    names: Sequence[str],
    points: Sequence[tuple[int, Sequence[float]]],
    reader: int | None,
    pins: Sequence[Pin],
) -> bytes:
    """`points` pairs the number of turns that have ended with each seat's chance then."""
    band = min(_PLOTS // len(names), _TALLEST)
    height, last = _TOP + band * len(names) + _BOTTOM, max(points[-1][0], 1)
    pen = Canvas(_WIDTH, height, Hue.NIGHT, SHADOW, zoom=2).pen(Hue.NIGHT)
    pen.write(
        PAPER, fit(tr("Chance of winning, from 0 to 100%"), Font.PLAIN, _WIDTH - 32, 38, 32), 16, 30, "l"
    )

    def across(turn: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * min(turn / last, 1)

    step = next((step for step in _TICKS if last / step <= _MOST_TICKS), last)
    ticks = range(step, last + 1, step)
    pen.write(LIGHT, fit(tr("Turn"), Font.PLAIN, _LEFT - 28, 32, 28), 16, height - 28, "l")
    for turn in (0, *ticks):
        pen.write(LIGHT, fit(str(turn), Font.PLAIN, 60, 32, 28), across(turn), height - 28)
    for seat, name in enumerate(names):
        top, floor = _TOP + seat * band, _TOP + (seat + 1) * band - _GAP
        shown = legible(name) or tr("Seat {number}", number=seat + 1)
        pen.write(
            PAPER, fit(shown, Font.PLAIN, _LEFT - 28, floor - top, 30, 0.75), 16, (top + floor) / 2, "l"
        )
        pen.fill(DEEP, box(_LEFT, top, _RIGHT, floor, 2))
        pen.line(DARK, 1.5, [(_LEFT, (top + floor) / 2), (_RIGHT, (top + floor) / 2)])
        pen.line(DARK, 1.5, *([(across(turn), top), (across(turn), floor)] for turn in ticks))
        curve = [(across(turn), floor - (floor - top) * chances[seat]) for turn, chances in points]
        ink = pen.dip(Hue.GOLD if seat == reader else Hue.ICE)
        ink.fill(DARK, [(curve[0][0], floor), *curve, (curve[-1][0], floor)])
        ink.line(LIGHT, 4, curve)
    for pin in pins:
        assert reader is not None
        floor = _TOP + (reader + 1) * band - _GAP
        curve = [(across(turn), floor - (band - _GAP) * chances[reader]) for turn, chances in points]
        _pin(pen.at(across(pin.turn), _height_at(curve, across(pin.turn))), pin)
    return encode(pen.canvas.finish())


def _height_at(curve: Sequence[Point], x: float) -> float:
    for (left, start), (right, end) in pairwise(curve):
        if left < x <= right:
            return start + (end - start) * (x - left) / (right - left)
    return curve[-1][1]


def _pin(pen: Pen, pin: Pin) -> None:
    pen.dip(Hue.CRIMSON).solid(DUSK, circle(0, 0, 17), edge=2.5)
    pen.write(PAPER, fit(pin.label, Font.PLAIN, 30, 30, 27), 0, 0)
