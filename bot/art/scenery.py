"""What stands behind an emblem. Each kind of card has its own, so kinds differ without colour."""

from .canvas import Pen
from .emblems import Emblem
from .inks import BRIGHT, DARK, DEEP, DUSK, LIGHT, MAIN, PALE, SHADOW
from .shapes import box, circle, polar, star

# Far enough to cover any card, in an emblem's units.
_FAR = 170
_EVERYWHERE = box(-_FAR, -_FAR, _FAR, _FAR, 1)
_STARS = ((-56, -34, 6), (58, -22, 4), (-66, 18, 4), (62, 34, 6), (34, -58, 5), (-30, -64, 3), (-46, 52, 4))


def rays(pen: Pen, tone: int, count: int, reach: float = _FAR) -> None:
    for ray in range(count):
        turn = ray * 360 / count
        pen.fill(tone, [(0, 0), polar(reach, turn - 90 / count), polar(reach, turn + 90 / count)])


def _stars(pen: Pen, tone: int) -> None:
    pen.fill(tone, *(star(4, size, size / 3, x, y) for x, y, size in _STARS))


def _rings(pen: Pen) -> None:
    pen.fill(DUSK, _EVERYWHERE)
    pen.fill(DARK, circle(0, 0, 78))
    pen.fill(DARK - 1, circle(0, 0, 60))


def _wall(pen: Pen) -> None:
    pen.fill(DEEP, _EVERYWHERE)
    for row in range(-4, 5):
        for column in range(-3, 4):
            x, y = column * 44 + row % 2 * 22, row * 24
            pen.fill(DARK, box(x - 20, y - 10, x + 20, y + 10, 3))


def _blast(pen: Pen) -> None:
    pen.fill(MAIN, _EVERYWHERE)
    pen.fill(DARK, star(12, 120, 62))
    pen.at(turn=15).fill(DEEP, star(12, 74, 48))


def _dawn(pen: Pen) -> None:
    pen.fill(BRIGHT, _EVERYWHERE)
    rays(pen, PALE, 14)


def _dusk(pen: Pen) -> None:
    pen.fill(SHADOW, _EVERYWHERE)
    pen.fill(DEEP, circle(0, 0, 68))
    pen.fill(DARK, circle(0, 0, 52))
    _stars(pen, LIGHT)


def _sigil(pen: Pen) -> None:
    pen.fill(DEEP, _EVERYWHERE)
    pen.fill(SHADOW, circle(0, 0, 60))
    pen.line(DUSK, 1.6, circle(0, 0, 60), circle(0, 0, 54))
    for start in (0, 45):
        pen.line(DARK, 1.4, [polar(54, start + turn) for turn in range(0, 361, 90)])
    pen.fill(BRIGHT, *(star(2, 5, 3.5, *polar(60, turn)) for turn in range(0, 360, 45)))


def _cosmos(pen: Pen) -> None:
    pen.fill(SHADOW, _EVERYWHERE)
    pen.line(DEEP, 1.6, *(circle(0, 0, radius) for radius in (56, 70, 86)))
    _stars(pen, PALE)


def _power(pen: Pen) -> None:
    pen.fill(DEEP, _EVERYWHERE)
    rays(pen, DARK, 12)


_BY_KIND: dict[str, Emblem] = {
    "qi": _dawn,
    "blocker": _wall,
    "striker": _blast,
    "spell": _dusk,
    "response": _dusk,
    "element": _sigil,
    "event": _cosmos,
    "combo": _power,
}


def scenery(pen: Pen, kind: str) -> None:
    _BY_KIND.get(kind, _rings)(pen)
