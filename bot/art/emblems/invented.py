"""Emblems for the cards that a rules file invents, put together from what they do."""

from collections.abc import Sequence

from ..canvas import Pen
from ..inks import BRIGHT, DARK, DEEP, INK, LIGHT, MAIN, PALE, PAPER, Hue
from ..lettering import Font, fit
from ..shapes import box, circle, mirrored, oval, star
from . import Emblem, combos, spells
from .elements import SHIELD

_SEALS = (
    circle(0, 0, 46),
    star(3, 49, 49),
    star(4, 48, 48),
    star(8, 51, 40),
    star(16, 49, 43),
    box(-42, -42, 42, 42, 14),
)
_CARD = box(-22, -31, 22, 31, 5)
_ARROW = "M -30 -8 L 4 -8 4 -21 32 0 4 21 4 8 -30 8"


def seal(pen: Pen, checksum: int, steps: Sequence[str], initials: str) -> None:
    """The signs of its first two kinds of step, over its initials. Its key's checksum picks the shape."""
    shape, face = _SEALS[checksum % len(_SEALS)], pen.at(0, -4, 0.94)
    face.solid(LIGHT, shape)
    face.at(scale=0.86).solid(DARK, shape, edge=1.5)
    marks = [_MARKS.get(step, spells.unknown) for step in dict.fromkeys(steps)][:2]
    spots = [(0, -5, 0.62)] if len(marks) == 1 else [(-15, -12, 0.46), (16, 3, 0.42)]
    for mark, spot in zip(marks, spots, strict=True):
        mark(face.at(*spot))
    pen.solid(PAPER, box(-19, 27, 19, 50, 8), edge=2.5)
    letters(pen.at(0, 38.5, 0.34), initials)


def tag(pen: Pen, initials: str) -> None:
    """A badge that tells an invented creature from the printed ones."""
    pen.solid(PAPER, circle(0, 0, 44), edge=5)
    letters(pen.at(scale=0.72), initials)


def letters(pen: Pen, initials: str) -> None:
    pen.write(INK, fit(initials, Font.PLAIN, 92, 80, 72, 0.4), 0, 0)


def _card(pen: Pen) -> None:
    pen.solid(PAPER, _CARD, edge=4.5)
    pen.fill(MAIN, star(2, 17, 12))


def _arrow(pen: Pen) -> None:
    pen.dip(Hue.GOLD).solid(LIGHT, _ARROW, edge=4.5)


def _give(pen: Pen) -> None:
    _card(pen.at(16, -8, 1.15, 14))
    _arrow(pen.at(-18, 22, turn=160))


def _discard(pen: Pen) -> None:
    _card(pen.at(0, 0, 1.3, -12))
    pen.dip(Hue.CRIMSON).line(MAIN, 12, "M -30 -30 L 30 30", "M 30 -30 L -30 30", edge=4.5)


def _draw(pen: Pen) -> None:
    for x, turn in ((-16, -16), (4, 2)):
        _card(pen.at(x, -6, 1.15, turn))
    pen.dip(Hue.WOOD).line(LIGHT, 12, "M 28 6 L 28 42", "M 10 24 L 46 24", edge=4.5)


def _retrieve(pen: Pen) -> None:
    for y, turn in ((28, 84), (16, 98)):
        _card(pen.at(0, y, 1.1, turn))
    _arrow(pen.at(0, -18, turn=-90))


def _swap(pen: Pen) -> None:
    _arrow(pen.at(10, -22, 1.1))
    _arrow(pen.at(-10, 22, 1.1, 180))


def _look(pen: Pen) -> None:
    pen.solid(PAPER, "M -48 0 Q 0 -54 48 0 Q 0 54 -48 0", edge=4.5)
    pen.solid(MAIN, circle(0, 0, 19), edge=3)
    pen.fill(INK, circle(0, 0, 9))


def _damage(pen: Pen) -> None:
    pen = pen.at(scale=1.1, turn=40)
    pen.dip(Hue.METAL).solid(PALE, mirrored("M 0 -54 L 11 -38 11 18 0 18"), edge=4)
    pen.dip(Hue.EARTH).line(DEEP, 9, "M 0 22 L 0 44", edge=4)
    pen.dip(Hue.GOLD).line(LIGHT, 9, "M -20 20 L 20 20", edge=4)


def _heal(pen: Pen) -> None:
    pen = pen.dip(Hue.CRIMSON)
    pen.solid(BRIGHT, mirrored("M 0 -20 C 14 -52 54 -36 44 -4 C 38 16 14 32 0 44"), edge=4.5)
    pen.fill(PAPER, oval(-22, -16, 8, 7))


def _shield(pen: Pen) -> None:
    pen = pen.dip(Hue.METAL).at(scale=0.92)
    pen.solid(PALE, SHIELD, edge=4.5)
    pen.at(scale=0.66).fill(MAIN, SHIELD)


_MARKS: dict[str, Emblem] = {
    "give": _give,
    "give_percent": _give,
    "give_qi": spells.qi,
    "steal": _give,
    "discard": _discard,
    "draw": _draw,
    "retrieve": _retrieve,
    "swap": _swap,
    "look": _look,
    "pick": _look,
    "peek": _look,
    "cancel": spells.nullify,
    "freeze": spells.freeze,
    "quicksand": combos.petrify,
    "even_out": spells.scales,
    "redeal": spells.wheel_of_karma,
    "level": combos.gravity,
    "damage": _damage,
    "heal": _heal,
    "shield": _shield,
}
