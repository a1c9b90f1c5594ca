"""Qi and the spells of Cyclémental."""

from ..canvas import Pen
from ..inks import BRIGHT, DARK, INK, LIGHT, MAIN, PALE, PAPER, Hue
from ..shapes import arc, box, circle, mirrored, oval, polar, star


def qi(pen: Pen) -> None:
    pen.solid(LIGHT, circle(0, 0, 47))
    pen = pen.dip(Hue.NIGHT).at(turn=25)
    pen.solid(PAPER, circle(0, 0, 38), edge=3)
    pen.fill(INK, [*arc(0, 0, 39, 0, 180), *arc(0, 19.5, 19.5, 180, 360), *arc(0, -19.5, 19.5, 180, 0)])
    pen.fill(INK, circle(0, -19, 6))
    pen.fill(PAPER, circle(0, 19, 6))


def nullify(pen: Pen) -> None:
    pen.at(turn=-12).solid(MAIN, box(-18, -25, 18, 25, 4), edge=2.5)
    pen.line(PAPER, 12, circle(0, 0, 39), "M -27 -27 L 27 27", edge=3.5)


def deflect(pen: Pen) -> None:
    pen.solid(BRIGHT, "M 27 -46 Q 58 0 27 46 Q 35 0 27 -46")
    pen.line(PAPER, 12, "M -40 36 L 18 4 -16 -20", edge=3.5)
    pen.at(-22, -24, turn=-55).solid(PAPER, "M 0 -24 L 21 8 -21 8")
    pen.line(PAPER, 12, "M 0 -8.7 L -18 -21.4")


def hotpot(pen: Pen) -> None:
    for x in (-20, 0, 20):
        pen.at(x, -4 if x == 0 else 0).line(PAPER, 5, "M 0 -21 C -10 -30 9 -34 0 -44", edge=2.5)
    pen.line(LIGHT, 5, arc(-38, 12, 9, 170, 370), arc(38, 12, 9, -10, 190), edge=3)
    pen.solid(BRIGHT, mirrored("M 0 -2 L 39 -2 C 40 22 32 34 22 38 L 25 46 14 46 12 41 0 41"))
    pen.line(PALE, 4, "M -28 18 Q -25 28 -16 31")
    pen.solid(PALE, oval(0, -2, 41, 12), edge=3)
    pen.dip(Hue.FIRE).fill(MAIN, oval(0, -2, 34, 7.5))
    pen.fill(PAPER, oval(-15, -3, 6, 3), oval(3, 0, 5, 2.5), oval(18, -4, 5, 2.5))


def red_pocket(pen: Pen) -> None:
    pen = pen.at(turn=10)
    gold = pen.dip(Hue.GOLD)
    for x, y in ((13, -35), (-10, -37)):
        gold.solid(LIGHT, circle(x, y, 12), edge=3)
    pen.solid(MAIN, box(-31, -32, 31, 46, 6))
    pen.solid(BRIGHT, "M -31 -30 L 31 -30 31 -14 Q 0 12 -31 -14", edge=2)
    gold.line(LIGHT, 3, "M -20 34 L 20 34", "M -12 26 L 12 26")
    gold.solid(LIGHT, circle(0, 0, 14), edge=3)
    pen.fill(INK, box(-4.5, -4.5, 4.5, 4.5, 1))


def wheel_of_karma(pen: Pen) -> None:
    spokes = [[polar(45, turn), polar(45, turn + 180)] for turn in range(0, 180, 45)]
    pen.line(LIGHT, 6, *spokes, edge=3)
    pen.line(PALE, 9, circle(0, 0, 32), edge=3)
    pen.dip(Hue.GOLD).solid(LIGHT, circle(0, 0, 9), edge=3)


def ancestral_offering(pen: Pen) -> None:
    gold = pen.dip(Hue.GOLD)
    gold.line(LIGHT, 4, "M 0 -48 L 0 -36", "M 0 32 L 0 49", "M -7 32 L -9 46", "M 7 32 L 9 46", edge=2.5)
    gold.solid(LIGHT, box(-17, -40, 17, 34, 3), edge=3)
    pen.solid(BRIGHT, oval(0, -3, 41, 29), edge=3)
    for across, tone in ((29, LIGHT), (13, PAPER)):
        pen.fill(DARK, oval(0, -3, across + 2, 29))
        pen.fill(tone, oval(0, -3, across, 28.5))


def devour(pen: Pen) -> None:
    horns = ("M 14 -28 Q 34 -30 38 -49 Q 52 -24 32 -10", "M -14 -28 Q -34 -30 -38 -49 Q -52 -24 -32 -10")
    pen.solid(PAPER, *horns)
    pen.solid(BRIGHT, mirrored("M 0 -36 C 30 -36 43 -16 43 10 C 43 36 24 47 0 47"))
    pen.fill(INK, mirrored("M 0 2 Q 20 2 34 -3 C 37 28 20 40 0 40"))
    pen.dip(Hue.CRIMSON).fill(MAIN, oval(0, 31, 15, 7))
    pen.fill(PAPER, "M -31 1 L -23 21 -15 4 -8 14 0 5 8 14 15 4 23 21 31 1 Q 0 8 -31 1")
    for side in (-1, 1):
        pen.solid(PAPER, [(7 * side, -12), (27 * side, -21), (23 * side, -10)], edge=2.5)
        pen.fill(INK, circle(18 * side, -14, 3))


def freeze(pen: Pen) -> None:
    arms = [pen.at(turn=turn) for turn in range(0, 360, 60)]
    for tone, width in ((INK, 14), (PAPER, 7)):
        for arm in arms:
            arm.line(tone, width, "M 0 0 L 0 -45", "M -12 -38 L 0 -27 12 -38")
    pen.solid(LIGHT, star(3, 13, 13), edge=2.5)


def unknown(pen: Pen) -> None:
    """A cut gem, for a card that has no emblem of its own."""
    pen.solid(LIGHT, "M -26 -34 L 26 -34 46 -10 0 44 -46 -10")
    pen.fill(PAPER, "M 0 -34 L 18 -10 -18 -10", "M -26 -34 L -18 -10 -46 -10")
    pen.fill(BRIGHT, "M 18 -10 L 46 -10 0 44")
    pen.fill(PALE, "M -18 -10 L 18 -10 0 44")


def crown(pen: Pen) -> None:
    pen = pen.dip(Hue.GOLD)
    tips = (circle(-42, -22, 6), circle(0, -36, 7), circle(42, -22, 6))
    pen.solid(LIGHT, mirrored("M 0 -34 L 19 0 42 -20 34 34 0 34"), *tips)
    pen.fill(MAIN, "M -36 22 L 36 22 34 34 -34 34")
    pen.dip(Hue.CRIMSON).solid(MAIN, star(2, 9, 6, 0, 6), edge=2)


def cup(pen: Pen) -> None:
    pen = pen.dip(Hue.GOLD)
    pen.line(BRIGHT, 6, "M 28 -34 C 56 -40 52 -4 20 0", "M -28 -34 C -56 -40 -52 -4 -20 0", edge=3)
    pen.solid(LIGHT, mirrored("M 0 -44 L 32 -44 C 33 -12 24 6 7 13 L 6 26 18 34 0 34"))
    pen.line(PAPER, 4, "M -23 -35 Q -22 -12 -13 -2")
    pen.solid(PAPER, star(5, 15, 6.5, 2, -19), edge=2)
    pen.dip(Hue.EARTH).solid(DARK, box(-27, 34, 27, 48, 3))


def scales(pen: Pen) -> None:
    """Level scales, for a draw."""
    for x in (-32, 32):
        pen.at(x).line(PALE, 2.5, "M -14 12 L 0 -26 14 12", edge=2)
        pen.solid(LIGHT, arc(x, 10, 17, 90, 270), edge=3)
    pen.line(LIGHT, 6, "M 0 -38 L 0 40", "M -34 -28 L 34 -28", "M -18 42 L 18 42", edge=3)
