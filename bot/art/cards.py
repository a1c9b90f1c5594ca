"""One card's face, at any size."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from engine.language import current_language, marked, tr

from .artwork import artwork_of
from .canvas import Canvas, Pen
from .inks import BRIGHT, DARK, DEEP, INK, LIGHT, PAPER, SHADOW, Hue, encode, in_colour, in_inks, index
from .lettering import Font, fit, legible
from .scenery import scenery
from .shapes import box, circle, star
from .styles import ELEMENTS, Face, Style, style_of

# The background behind the cards, which suits both Discord's light theme and its dark one.
MAT = Hue.NIGHT, SHADOW


class Cut(NamedTuple):
    """A card's size, the heights of its name and effect (0 leaves one out), and their type sizes."""

    width: int
    height: int
    name: int = 0
    name_size: int = 0
    effect: int = 0
    effect_size: int = 0  # with 0, the effect's box is left empty
    flavour: int = 0  # the part of the effect's height that goes to the flavour line

    @property
    def is_large(self) -> bool:
        return self.width >= _LARGE.width

    @property
    def rim(self) -> int:
        """The width of the frame."""
        return max(3, round(self.width / 42))

    @property
    def floor(self) -> int:
        """Where the picture ends and the words begin."""
        return self.height - self.name - self.effect - (self.rim if self.name else 0)


_LARGE = Cut(500, 700, 96, 76, 160, 50)
_LARGE_WITH_FLAVOUR = _LARGE._replace(effect=220, flavour=90)
_FLAVOUR_SIZE = 32
_MARGIN = 14
_MOST_TOKENS = 6
_KINDS = {
    "creature": marked("CREATURE"),
    "double": marked("DOUBLE"),
    "blocker": marked("BLOCKER"),
    "striker": marked("STRIKER"),
    "spell": marked("SPELL"),
    "response": marked("RESPONSE"),
    "combo": marked("COMBO"),
    "event": marked("COSMIC EVENT"),
}


def draw_card(face: Face, cut: Cut) -> Image.Image:
    """The face as palette entries. A designer's picture is reduced to the palette."""
    card = _draw(face, cut, scale=1)
    if placed := _placed_artwork(face, cut, scale=1):
        artwork, corner = placed
        card.paste(in_inks(artwork.convert("RGB")), corner, artwork.getchannel("A").convert("1"))
    return card


def printed_card(face: Face, cut: Cut) -> Image.Image:
    """The face in RGB at twice the cut's size, with a designer's picture in its own colours."""
    card = in_colour(_draw(face, cut, scale=2))
    if placed := _placed_artwork(face, cut, scale=2):
        artwork, corner = placed
        card.paste(artwork, corner, artwork)
    return card


def _draw(face: Face, cut: Cut, scale: int) -> Image.Image:
    style, (width, height) = style_of(face), cut[:2]
    zoom = 3 if (cut.is_large and scale == 1) or not cut.name else 2
    canvas = Canvas(width * scale, height * scale, *MAT, zoom=zoom)
    pen = canvas.pen(style.hue).at(scale=scale)
    _illustrate(pen, face, style, cut)
    _letter(pen, face, cut)
    _frame(pen, width, height, cut.rim)
    if cut.is_large:
        _tag(pen, face, width / 2, cut.rim)
    _tokens(pen.at(width / 2, cut.floor - width * 0.08, width / 800), face)
    return canvas.finish()


def _window(face: Face, cut: Cut) -> tuple[float, float]:
    """The top and the bottom of the room for an emblem, between the kind's tag and any tokens."""
    top = cut.rim * 3 if cut.is_large and face.kind in _KINDS else cut.rim
    return top, cut.floor - (cut.width * 0.13 if _token_elements(face) else 0)


def _illustrate(pen: Pen, face: Face, style: Style, cut: Cut) -> None:
    (top, bottom), width, rim = _window(face, cut), cut.width, cut.rim
    size = min(width * 0.72, (bottom - top) * 0.84)
    badge = min(max(width * 0.28, 50), cut.floor * 0.56, width * 0.48)
    x, y = width / 2, (top + bottom) / 2
    scenery(pen.at(x, y, size / 100), face.kind)
    if artwork_of(face):
        return
    if not style.badge:
        style.emblem(pen.at(x, y, size / 100))
        return
    # The creature moves right to clear the badge, but stays inside the card.
    corner = rim + badge * 0.58
    aside = max(0, min(corner + badge * 0.3 + size * 0.4 - x, x - size / 2 - rim, width * 0.08))
    style.emblem(pen.at(x + aside, y, size / 100))
    style.badge(pen.at(corner, cut.floor - badge * 0.66, badge / 100))


def _placed_artwork(face: Face, cut: Cut, scale: int) -> tuple[Image.Image, tuple[int, int]] | None:
    """The designer's picture, whole and as large as the emblem's room allows, and its top left corner."""
    if not (artwork := artwork_of(face)):
        return None
    top, bottom = _window(face, cut)
    fitting = min((cut.width - 4 * cut.rim) / artwork.width, (bottom - top - 3 * cut.rim) / artwork.height)
    width, height = (max(1, round(side * fitting * scale)) for side in artwork.size)
    corner = (cut.width * scale - width) // 2, round((top + bottom) * scale - height) // 2
    return artwork.resize((width, height), Image.Resampling.LANCZOS), corner


def _letter(pen: Pen, face: Face, cut: Cut) -> None:
    width, floor, rim = cut.width, cut.floor, cut.rim
    room = width - rim * 4
    if cut.name:
        pen.solid(DEEP, box(0, floor, width, cut.height, 1), edge=rim / 2)
        name = fit(legible(face.name) or face.card, Font.TITLE, room, cut.name, cut.name_size)
        pen.write(PAPER, name, width / 2, floor + cut.name / 2)
    if cut.effect:
        top, pen = floor + cut.name, pen.dip(Hue.NIGHT)
        pen.fill(PAPER, box(0, top, width, cut.height, 1))
    if cut.effect_size:
        height = cut.effect - cut.flavour
        effect = fit(face.effect, Font.PLAIN, room, height - rim, cut.effect_size)
        pen.write(INK, effect, width / 2, top + height / 2 - rim / 4)
    if cut.flavour:
        flavour = fit(f"“{face.flavour}”", Font.PLAIN, room, cut.flavour - rim, _FLAVOUR_SIZE)
        pen.write(DARK, flavour, width / 2, cut.height - cut.flavour / 2 - rim * 2)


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


def _token_elements(face: Face) -> Sequence[str]:
    """One for each card that a combo costs (empty for any element), or for each element of a creature."""
    if face.kind != "combo":
        return face.elements if len(face.elements) > 1 else ()
    if face.card == "qi-mastery" and not face.steps:
        return list(ELEMENTS)[: face.price]
    return face.elements or [face.element or ""] * face.price


def _tokens(pen: Pen, face: Face) -> None:
    elements = _token_elements(face)[:_MOST_TOKENS]
    for step, element in enumerate(elements):
        token, sign = pen.at((step - (len(elements) - 1) / 2) * 112), ELEMENTS.get(element)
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
    cut = _LARGE_WITH_FLAVOUR if legible(face.flavour) else _LARGE
    picture.paste(draw_card(face, cut), (_MARGIN, _MARGIN))
    return encode(picture)
