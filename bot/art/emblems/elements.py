"""The five elements, the creatures that they become, and the badges that those wear."""

from enum import Enum, auto

from ..canvas import Pen
from ..inks import BRIGHT, DEEP, INK, LIGHT, MAIN, PALE, PAPER, Hue
from ..shapes import arc, circle, mirrored, oval, polar, spiral, star
from . import Emblem

FLAME = (
    "M 2 -50 C 6 -34 20 -28 22 -14 Q 29 -18 30 -28 C 42 -12 42 2 39 15 C 35 36 20 46 0 46"
    "C -22 46 -39 34 -39 12 C -39 -4 -30 -12 -28 -26 Q -21 -21 -18 -14 C -18 -30 -8 -42 2 -50"
)
DROP = mirrored("M 0 -50 C 10 -30 36 -10 36 13 C 36 34 19 46 0 46")
LEAF = mirrored("M 0 -38 Q 18 -16 0 0")
SHIELD = mirrored("M 0 -48 Q 18 -36 40 -36 C 42 4 34 32 0 50")


def fire(pen: Pen) -> None:
    pen.solid(BRIGHT, FLAME)
    pen.at(0, 11, 0.76).fill(LIGHT, FLAME)
    pen.at(0, 21, 0.54).fill(PALE, DROP)


def water(pen: Pen) -> None:
    pen.solid(BRIGHT, DROP)
    pen.at(-2, -3, 0.88).fill(LIGHT, DROP)
    pen.line(PAPER, 5, "M -5 -26 Q -10 -17 -17 -10")


def wood(pen: Pen) -> None:
    """A sprouting stump: a leaf's outline would be a drop's in greyscale."""
    pen.solid(LIGHT, mirrored("M 0 -16 L 27 -16 C 27 14 28 30 44 41 Q 28 46 16 38 Q 10 47 0 48"))
    pen.fill(BRIGHT, "M 21 -16 L 27 -16 C 27 14 28 30 44 41 Q 36 43 30 42 Q 20 30 21 -16")
    pen.line(MAIN, 2.5, "M -20 22 Q -21 30 -27 35", "M 0 34 L 0 40")
    pen.solid(PALE, oval(0, -16, 27, 9), edge=3)
    pen.line(BRIGHT, 2, oval(0, -16, 17, 4.5))
    pen.line(BRIGHT, 4, "M 0 -17 L 0 -30", edge=2.5)
    pen.at(-1, -30, 0.85, -68).solid(LIGHT, LEAF, edge=4)
    pen.at(1, -30, 0.85, 58).solid(LIGHT, LEAF, edge=4)


def earth(pen: Pen) -> None:
    pen.solid(LIGHT, "M -47 40 L -40 4 -29 -12 -24 -9 -5 -45 14 -16 24 -25 40 0 47 40")
    pen.fill(BRIGHT, "M 24 -25 L 40 0 47 40 -47 40 -46 34 30 34 32 4")
    pen.fill(PAPER, "M -5 -45 L 12 -19 4 -13 -4 -21 -12 -13 -19 -19")


def metal(pen: Pen) -> None:
    tooth = ((35, -16), (47, -10), (47, 10), (35, 16))
    pen.solid(LIGHT, [polar(radius, turn + by) for turn in range(0, 360, 45) for radius, by in tooth])
    pen.fill(MAIN, circle(0, 0, 31))
    pen.fill(PALE, circle(0, 0, 28))


def hub(pen: Pen) -> None:
    """Metal with no face to fill its middle."""
    metal(pen)
    pen.solid(DEEP, circle(0, 0, 12))


class Mood(Enum):
    """The expression on a creature's face."""

    GLAD = auto()
    STEADY = auto()
    FIERCE = auto()


def features(pen: Pen, mood: Mood) -> None:
    for side in (-1, 1):
        x = 13 * side
        if mood is Mood.STEADY:
            pen.fill(INK, arc(x, -2, 6.5, 90, 270))
            pen.line(INK, 3, [(x - 7.5, -2), (x + 7.5, -2)])
        else:
            pen.fill(INK, oval(x, 0, 5, 6.5))
            pen.fill(PAPER, circle(x - 1.4, -2 if mood is Mood.GLAD else 0, 1.9))
        if mood is Mood.FIERCE:
            pen.line(INK, 4, [(6 * side, -4), (21 * side, -11)])
    if mood is Mood.FIERCE:
        pen.solid(PAPER, "M -9 11 L 9 11 Q 8 17 0 17 Q -8 17 -9 11", edge=2.5)
    else:
        pen.line(INK, 3, "M -6 10 Q 0 17 6 10" if mood is Mood.GLAD else "M -5 13 Q 2 15 7 11")


def twin_badge(pen: Pen) -> None:
    """Two pips rather than a 2, which would be taken for a count of cards."""
    pen.solid(PAPER, circle(0, 0, 42), edge=7)
    pen.fill(INK, *(star(2, 26, 15, x, 0) for x in (-17, 17)))


def blocker_badge(pen: Pen, hue: Hue, against: Emblem) -> None:
    """A shield that bears the element it keeps out."""
    pen = pen.dip(hue)
    pen.at(scale=1.14).solid(PAPER, SHIELD, edge=5)
    pen.fill(DEEP, SHIELD)
    against(pen.at(0, -6, 0.67))


def striker_badge(pen: Pen, mark: Emblem) -> None:
    pen.dip(Hue.NIGHT).solid(PAPER, star(10, 55, 42), edge=6)
    mark(pen.dip(Hue.NIGHT).at(scale=0.66))


def ember(pen: Pen) -> None:
    pen.fill(INK, star(4, 42, 13, -10, 8), star(4, 22, 7, 27, -25), circle(28, 28, 8))


def swirl(pen: Pen) -> None:
    pen.line(INK, 11, spiral(44, 700))


def absorb(pen: Pen) -> None:
    pen.line(INK, 11, "M 0 42 L 0 4")
    pen.fill(INK, "M 0 10 Q -44 14 -44 -28 Q -2 -30 0 10", "M 0 0 Q 0 -44 44 -40 Q 44 2 0 0")


def quicksand(pen: Pen) -> None:
    pen.line(INK, 10, "M -28 -38 L 28 -38 -28 38 28 38 -28 -38")
    pen.fill(INK, "M 0 0 L 28 38 -28 38")


def salvage(pen: Pen) -> None:
    pen.fill(
        INK, [(40, -14), *arc(0, 4, 40, 90, 270), (-40, -14), (-16, -14), *arc(0, 4, 16, 270, 90), (16, -14)]
    )
    pen.fill(INK, "M 16 -22 L 40 -22 40 -38 16 -38", "M -16 -22 L -40 -22 -40 -38 -16 -38")
