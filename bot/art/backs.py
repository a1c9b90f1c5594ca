"""The backs of printed cards."""

from PIL import Image

from engine.rules.card_file import CardFile

from .canvas import Canvas
from .cards import MAT
from .emblems import arcana, spells
from .inks import DARK, DEEP, LIGHT, MAIN, PAPER, SHADOW, Hue, in_colour
from .lettering import Font, fit
from .scenery import rays
from .shapes import box, circle, polar
from .styles import ELEMENTS

_WIDTH, _HEIGHT = 1000, 1396
# By kind of card. Everyone can tell a Qi by its back, and events form a deck of their own.
_OWN_BACKS = {"qi": (Hue.GOLD, spells.qi), "event": (Hue.VIOLET, arcana.black_hole)}


def back_of(kind: str) -> str:
    """The name of the back that cards of this kind have."""
    return kind if kind in _OWN_BACKS else "plain"


def back_picture(cards: CardFile, back: str) -> Image.Image:
    """Its border is wide and plain, which hides a printer's shift between a sheet's two sides."""
    hue, emblem = _OWN_BACKS.get(back, (Hue.TEAL, arcana.ultimate))
    canvas = Canvas(_WIDTH, _HEIGHT, hue, DEEP, zoom=2)
    pen = canvas.pen(hue).at(_WIDTH / 2, _HEIGHT / 2, 2)
    rays(pen, DARK, 18, reach=500)
    outside = box(-251, -350, 251, 350, 1)
    inside = box(-218, -317, 218, 317, 24)
    pen.dip(MAT[0]).fill(MAT[1], [*outside, outside[0], *inside, inside[0]])
    pen.line(LIGHT, 5, [*inside, inside[0]])
    pen.solid(MAIN, circle(0, -40, 172))
    pen.fill(SHADOW, circle(0, -40, 164))
    if back == "plain" and cards.beats:
        for step, element in enumerate(cards.beats):
            sign = ELEMENTS[element]
            sign.emblem(pen.dip(sign.hue).at(*polar(98, step * 360 / len(cards.beats), 0, -40), 0.92))
    else:
        emblem(pen.at(0, -40, 2.5))
    pen.write(PAPER, fit(cards.title, Font.TITLE, 400, 80, 76), 0, 220, edge=5)
    return in_colour(canvas.finish())
