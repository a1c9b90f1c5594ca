"""The elements, events and Ultimate of Arcane Spellcraft."""

from ..canvas import Pen
from ..inks import BRIGHT, DARK, INK, LIGHT, MAIN, PALE, PAPER, Hue
from ..shapes import arc, box, circle, star
from .elements import FLAME, SHIELD

_BOLT = "M 4 -48 L 28 -48 11 -13 33 -13 -16 50 -4 7 -29 7"


def fireball(pen: Pen) -> None:
    pen = pen.at(turn=35)
    pen.solid(MAIN, FLAME)
    pen.at(0, 9, 0.78).fill(BRIGHT, FLAME)
    pen.fill(LIGHT, circle(0, 17, 24))
    pen.fill(PAPER, circle(0, 20, 15))


def potion(pen: Pen) -> None:
    pen.dip(Hue.EARTH).solid(BRIGHT, box(-9, -49, 9, -34, 3))
    pen.solid(PALE, circle(0, 14, 34), box(-10, -34, 10, 0, 1), box(-16, -38, 16, -29, 4))
    pen.fill(MAIN, arc(0, 14, 29, 55, 305))
    pen.line(PAPER, 9, "M 0 8 L 0 30", "M -11 19 L 11 19")


def rampart(pen: Pen) -> None:
    pen.solid(LIGHT, SHIELD)
    pen.at(scale=0.8).solid(MAIN, SHIELD, edge=2.5)
    pen.solid(PALE, "M -23 12 L -6 -22 5 -4 12 -11 23 12", edge=2.5)
    pen.fill(LIGHT, "M -6 -22 L 5 -4 10 12 -3 12")


def bolt(pen: Pen) -> None:
    pen.solid(LIGHT, _BOLT)
    pen.line(PAPER, 3, "M 8 -41 L -17 1")


def solar_flare(pen: Pen) -> None:
    rays = [pen.at(turn=turn) for turn in range(0, 360, 36)]
    for ray in rays:
        ray.solid(BRIGHT, "M -9 -26 Q -10 -40 5 -50 Q 2 -38 9 -26", edge=3)
    pen.solid(LIGHT, circle(0, 0, 27), edge=3)
    pen.fill(PALE, circle(-3, -3, 18))


def energy_surge(pen: Pen) -> None:
    for x, y, scale in ((-29, 18, 0.42), (30, 18, 0.42), (0, 20, 0.62)):
        pen.at(x, y, scale).solid(LIGHT, _BOLT, edge=3 / scale)
    cloud = (circle(-8, -27, 20), circle(17, -24, 16), box(-45, -26, 45, -1, 12))
    pen.dip(Hue.VIOLET).solid(PALE, *cloud)
    pen.dip(Hue.VIOLET).line(LIGHT, 6, "M -32 -6 L 32 -6")


def tectonic_shift(pen: Pen) -> None:
    pen.dip(Hue.FIRE).solid(BRIGHT, "M -14 -10 L 14 -18 14 36 -14 42")
    pen.solid(LIGHT, "M -48 44 L -46 10 -28 -16 -10 -20 -16 -2 -4 10 -14 26 -8 44")
    pen.solid(LIGHT, "M 4 -32 L 20 -46 42 -16 48 32 8 32 2 14 12 -2 0 -14")
    pen.line(MAIN, 4, "M -42 18 L -18 15", "M -43 32 L -20 31", "M 20 4 L 40 6", "M 13 19 L 41 20")
    pen.fill(PAPER, "M 4 -32 L 20 -46 32 -30 22 -25 14 -31")


def black_hole(pen: Pen) -> None:
    pen = pen.dip(Hue.VIOLET)
    pen.fill(DARK, circle(0, 0, 40))
    for arm in range(8):
        pen.at(turn=arm * 45).fill(LIGHT if arm % 2 else MAIN, "M -24 -8 Q -22 -50 26 -47 Q -8 -42 -6 -22")
    pen.fill(PAPER, circle(0, 0, 27))
    pen.fill(INK, circle(0, 0, 24))


def ultimate(pen: Pen) -> None:
    for x, y, scale in ((-29, 20, 0.5), (29, 20, 0.5), (0, -8, 0.86)):
        glint = pen.at(x, y, scale)
        glint.solid(LIGHT, star(4, 48, 17), edge=3.5 / scale)
        glint.fill(PAPER, star(4, 28, 8))
