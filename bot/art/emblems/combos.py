"""The combos of Cyclémental."""

from ..canvas import Pen
from ..inks import BRIGHT, DARK, DEEP, INK, LIGHT, MAIN, PALE, PAPER, Hue
from ..shapes import arc, circle, oval, polar, spiral, star
from .elements import DROP, fire, water
from .spells import qi


def ignite(pen: Pen) -> None:
    fire(pen.at(10, -16, 0.68))
    pen.dip(Hue.EARTH).line(LIGHT, 8, "M -32 44 L 6 8", edge=3)
    pen.at(8, 5, turn=45).solid(DARK, oval(0, 0, 8, 11), edge=2.5)


def inferno(pen: Pen) -> None:
    fire(pen.at(-29, 14, 0.6, -22))
    fire(pen.at(29, 14, 0.6, 22))
    fire(pen.at(0, 0, 0.95))


def ripple(pen: Pen) -> None:
    pen.solid(MAIN, oval(0, 23, 48, 22))
    pen.line(LIGHT, 4, oval(0, 23, 45, 19))
    pen.line(PAPER, 4, oval(0, 22, 29, 11), oval(0, 21, 12, 3.5))
    water(pen.at(0, -20, 0.58))


def vortex(pen: Pen) -> None:
    pen.fill(INK, circle(0, 0, 34))
    pen.line(LIGHT, 9, *(spiral(45, 330, start) for start in (0, 120, 240)), edge=3)
    pen.line(PAPER, 9, spiral(45, 330))


def harvest(pen: Pen) -> None:
    for turn in (-30, 30, 0):
        ear = pen.at(0, 30, turn=turn).dip(Hue.GOLD)
        ear.line(LIGHT, 4, "M 0 16 L 0 -40", edge=2.5)
        ear.at(0, -69, 0.2).solid(PALE, DROP, edge=12)
        for y in (-58, -46, -34):
            for side in (-1, 1):
                ear.at(7 * side, y, 0.18, 35 * side).solid(LIGHT, DROP, edge=13)
    pen.dip(Hue.CRIMSON).line(MAIN, 7, "M -6 29 L 6 29", edge=2.5)


def overgrowth(pen: Pen) -> None:
    pen.dip(Hue.EARTH).solid(BRIGHT, "M -8 0 L 8 0 Q 6 36 22 46 L -22 46 Q -6 36 -8 0")
    boughs = ((0, -26, 22), (-25, -14, 18), (25, -14, 18), (-31, 5, 15), (31, 5, 15), (0, 0, 22))
    pen.solid(BRIGHT, *(circle(*bough) for bough in boughs))
    pen.fill(LIGHT, *(circle(x - 2, y - 3, radius - 4) for x, y, radius in boughs))
    pen.line(MAIN, 3, arc(-14, -14, 8, 110, 250), arc(16, -6, 8, 110, 250), arc(4, -30, 7, 110, 250))


def petrify(pen: Pen) -> None:
    pen.solid(LIGHT, "M -22 -46 L 20 -46 30 -34 34 46 -34 46 -31 -34")
    pen.fill(BRIGHT, "M 20 -46 L 30 -34 34 46 22 46")
    pen.fill(DEEP, "M -26 -18 L -6 -18 -7 -7 -23 -9", "M 4 -18 L 24 -18 21 -9 5 -7")
    pen.line(INK, 3.5, "M -27 -19 L 25 -19", "M -6 -18 L -10 14 8 14 4 -18", "M -14 29 L 12 29")
    pen.line(INK, 2.5, "M 4 -46 L -1 -37 7 -32 4 -26", "M -33 18 L -24 22 -27 32")


def gravity(pen: Pen) -> None:
    for x, y in ((-32, 8), (0, -4), (32, 8)):
        pen.at(x, y).solid(PAPER, "M -5 -44 L 5 -44 5 -22 13 -22 0 -6 -13 -22 -5 -22", edge=3)
    pen.solid(LIGHT, "M -44 46 L -32 14 -10 2 18 4 36 18 44 46")
    pen.fill(BRIGHT, "M 18 4 L 36 18 44 46 8 46 20 24")
    pen.line(INK, 3, "M -10 2 L -5 17 -14 26 -9 35")


def calibrate(pen: Pen) -> None:
    pen.solid(BRIGHT, circle(0, 0, 46))
    pen.solid(PAPER, circle(0, 0, 36), edge=2.5)
    pen.line(INK, 3.5, *([polar(25, turn), polar(31, turn)] for turn in range(-120, 121, 40)))
    pen.dip(Hue.CRIMSON).at(turn=58).solid(MAIN, "M 0 -28 L 5 6 -5 6", edge=1.5)
    pen.fill(INK, circle(0, 0, 7))


def transmute(pen: Pen) -> None:
    pen.solid(LIGHT, "M -48 -4 L 44 -4 44 10 Q 18 12 18 24 Q 18 32 32 36 L 32 45 -26 45 -26 36"
              "Q -10 32 -12 18 Q -38 16 -48 -4")  # fmt: skip
    pen.fill(PAPER, "M -48 -4 L 44 -4 44 2 -44 2")
    pen.dip(Hue.GOLD).solid(LIGHT, star(4, 20, 7, 2, -29), star(4, 9, 3, -27, -22), star(4, 9, 3, 30, -34))


def qi_mastery(pen: Pen) -> None:
    pen.line(PALE, 3, circle(0, 3, 38), edge=2)
    qi(pen.at(0, 3, 0.5))
    for step, hue in enumerate((Hue.FIRE, Hue.EARTH, Hue.METAL, Hue.WATER, Hue.WOOD)):
        x, y = polar(39, step * 72, 0, 3)
        pen.dip(hue).solid(BRIGHT, circle(x, y, 11), edge=3)
        pen.dip(hue).fill(PALE, circle(x - 3, y - 3, 3.5))
