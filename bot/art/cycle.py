"""The element cycle as a diagram."""

import math
from collections.abc import Callable, Mapping, Sequence

from engine.language import trc

from .canvas import Canvas, Pen
from .cards import MAT
from .inks import BRIGHT, DARK, DEEP, LIGHT, PAPER, Hue, encode
from .lettering import Font, fit
from .shapes import Point, box, circle, polar
from .styles import ELEMENTS, creature, plain_style

_WIDTH, _HEIGHT = 768, 720
_RING, _NODE = 262, 76


def cycle_picture(beats: Mapping[str, Sequence[str]], label: Callable[[str], str]) -> bytes:
    """The elements in a ring, in the order given, with an arrow to each that they beat."""
    names = list(dict.fromkeys([*beats, *(name for beaten in beats.values() for name in beaten)]))
    spots = {name: polar(_RING, step * 360 / len(names), _WIDTH / 2, 386) for step, name in enumerate(names)}
    canvas = Canvas(_WIDTH, _HEIGHT, *MAT)
    pen = canvas.pen(Hue.NIGHT)
    for name, beaten in beats.items():
        for loser in beaten:
            _arrow(pen.dip(plain_style(name).hue), spots[name], spots[loser])
    for name, spot in spots.items():
        _node(pen.at(*spot), name, label(name))
    _arrow(pen, (34 - _NODE - 8, 50), (104 + _NODE + 12, 50))
    pen.write(
        LIGHT,
        fit(trc("what an arrow between elements means", "beats"), Font.TITLE, 180, 50, 46),
        116,
        50,
        "l",
    )
    return encode(canvas.finish())


def _arrow(pen: Pen, start: Point, end: Point) -> None:
    across, down = end[0] - start[0], end[1] - start[1]
    pen = pen.at(*start, turn=math.degrees(math.atan2(down, across)))
    tail, tip = _NODE + 8, math.hypot(across, down) - _NODE - 12
    half = [(tail, 4), (tip - 36, 8), (tip - 40, 21)]
    pen.solid(BRIGHT, [*half, (tip, 0), *((x, -y) for x, y in reversed(half))], edge=4)


def _node(pen: Pen, name: str, label: str) -> None:
    style = plain_style(name)
    pen = pen.dip(style.hue)
    pen.solid(BRIGHT, circle(0, 0, _NODE))
    pen.fill(DARK, circle(0, 0, _NODE - 6))
    if name in ELEMENTS:
        creature(pen.at(0, -15, 0.98), name)
    else:
        style.emblem(pen.at(0, -15, 0.9))
    pen.solid(DEEP, box(-54, 40, 54, 78, 14), edge=3)
    pen.write(PAPER, fit(label, Font.TITLE, 100, 40, 38), 0, 59)
