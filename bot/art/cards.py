"""One card's face, at any size."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from engine.language import current_language, marked, tr

from .canvas import Canvas, Pen
from .inks import BRIGHT, DEEP, INK, LIGHT, PAPER, SHADOW, Hue, encode, index
from .lettering import Font, fit, legible
from .scenery import scenery
from .shapes import box, circle, star
from .styles import ELEMENTS, Face, Style, style_of

# What cards lie on: the same in a light message and a dark one.
MAT = Hue.NIGHT, SHADOW


class Cut(NamedTuple):
    """A card's size, the heights of its name and effect (0 leaves one out), and their type sizes."""

    width: int
    height: int
    name: int = 0
    name_size: int = 0
    effect: int = 0
    effect_size: int = 0


_LARGE = Cut(500, 700, 96, 76, 160, 50)
_MARGIN = 14
_MOST_TOKENS = 6
_KINDS = {
    "creature": marked("CREATURE"),
    "double": marked("DOUBLE"),
    "blocker": marked("BLOCKER"),
    "striker": marked("STRIKER"),
    "spell": marked("SPELL"),
    "combo": marked("COMBO"),
    "event": marked("COSMIC EVENT"),
}


def draw_card(face: Face, cut: Cut) -> Image.Image:
    style, (width, height) = style_of(face), cut[:2]
    canvas = Canvas(width, height, *MAT, zoom=3 if cut == _LARGE or not cut.name else 2)
    pen = canvas.pen(style.hue)
    rim = max(3, round(width / 42))
    floor = height - cut.name - cut.effect - (rim if cut.name else 0)
    top = rim * 3 if cut == _LARGE and face.kind in _KINDS else rim
    _illustrate(pen, face, style, width, top, floor, rim)
    _letter(pen, face, cut, floor, rim)
    _frame(pen, width, height, rim)
    if cut == _LARGE:
        _tag(pen, face, width / 2, rim)
    if face.kind == "combo":
        _price(pen.at(width / 2, floor - width * 0.08, width / 800), face)
    return canvas.finish()


def _illustrate(pen: Pen, face: Face, style: Style, width: int, top: int, floor: int, rim: int) -> None:
    price = width * 0.13 if face.kind == "combo" else 0
    size = min(width * 0.72, (floor - top - price) * 0.84)
    badge = min(max(width * 0.28, 50), floor * 0.56, width * 0.48)
    x, y = width / 2, (top + floor - price) / 2
    scenery(pen.at(x, y, size / 100), face.kind)
    if not style.badge:
        style.emblem(pen.at(x, y, size / 100))
        return
    # The creature steps aside as far as it must for the badge, and as far as it can.
    corner = rim + badge * 0.58
    aside = max(0, min(corner + badge * 0.3 + size * 0.4 - x, x - size / 2 - rim, width * 0.08))
    style.emblem(pen.at(x + aside, y, size / 100))
    style.badge(pen.at(corner, floor - badge * 0.66, badge / 100))


def _letter(pen: Pen, face: Face, cut: Cut, floor: int, rim: int) -> None:
    width, room = cut.width, cut.width - rim * 4
    if cut.name:
        pen.solid(DEEP, box(0, floor, width, cut.height, 1), edge=rim / 2)
        name = fit(legible(face.name) or face.card, Font.TITLE, room, cut.name, cut.name_size)
        pen.write(PAPER, name, width / 2, floor + cut.name / 2)
    if cut.effect:
        top = floor + cut.name
        pen.dip(Hue.NIGHT).fill(PAPER, box(0, top, width, cut.height, 1))
        effect = fit(face.effect, Font.PLAIN, room, cut.effect - rim, cut.effect_size)
        pen.write(INK, effect, width / 2, top + cut.effect / 2 - rim / 4)


def _frame(pen: Pen, width: int, height: int, rim: int) -> None:
    def ring(inset: float) -> list[tuple[float, float]]:
        outline = box(inset, inset, width - inset, height - inset, rim * 3.5 - inset)
        return [*outline, outline[0]]

    pen.line(BRIGHT, rim * 2, ring(0))
    # All that lies outside the rounded edge, as one shape with a hole.
    outside = [(-1, -1), (-1, height + 1), (width + 1, height + 1), (width + 1, -1), (-1, -1)]
    pen.dip(MAT[0]).fill(MAT[1], [*outside, *ring(0)])


def _tag(pen: Pen, face: Face, x: float, rim: int) -> None:
    if face.kind in _KINDS:
        kind = fit(tr(_KINDS[face.kind]), Font.PLAIN, 380, 28, 26)
        half = max(85, kind.width / 2 + 14)
        pen.solid(SHADOW, box(x - half, rim / 2, x + half, rim + 34, 14), edge=3)
        pen.write(PAPER, kind, x, rim + 14)


def _price(pen: Pen, face: Face) -> None:
    """One token for each card to pay: of the combo's element, of different ones, or of any."""
    price = min(face.price, _MOST_TOKENS)
    different = list(ELEMENTS.values()) if face.card == "qi-mastery" else []
    for step in range(price):
        token = pen.at((step - (price - 1) / 2) * 112)
        sign = different[step % len(different)] if different else ELEMENTS.get(face.element or "")
        token = token.dip(sign.hue) if sign else token
        token.solid(PAPER, circle(0, 0, 50), edge=6)
        token.fill(DEEP, circle(0, 0, 44))
        if sign:
            sign.emblem(token.at(scale=0.72))
        else:
            token.fill(LIGHT, star(4, 34, 12))


def card_picture(face: Face) -> bytes:
    """One large face."""
    return _large(face, current_language())


@lru_cache(maxsize=64)
def _large(face: Face, language: str) -> bytes:
    size = _LARGE.width + _MARGIN * 2, _LARGE.height + _MARGIN * 2
    picture = Image.new("L", size, index(*MAT))
    picture.paste(draw_card(face, _LARGE), (_MARGIN, _MARGIN))
    return encode(picture)
