"""Small square icons of cards and marks, which Discord shows at about 22 pixels.

The outline tells what a thing is: a spell is on a square tile, a combo or an event on a disc, and a
creature or a mark stands free. A special creature is its element with a large badge.
"""

from functools import partial
from io import BytesIO

from PIL import Image, ImageChops

from engine.icons import Mark

from .canvas import Canvas, Pen
from .emblems import Emblem, elements, spells
from .inks import BRIGHT, DARK, DEEP, INK, LIGHT, MAIN, PALE, PAPER, Hue, encode
from .shapes import box, circle, mirrored, oval, star
from .styles import ELEMENTS, Face, style_of

_SIDE = 128  # what Discord asks for
_ZOOM = 2
_SPAN = 106  # of an emblem, with its outline
_HEART = mirrored("M 0 -22 C 14 -56 58 -40 47 -4 C 41 17 14 34 0 46")


def card_icon(face: Face) -> bytes:
    return _png(partial(_card, face=face))


def mark_icon(mark: Mark) -> bytes:
    return _png(_MARKS[mark])


def kind_icon(kind: str) -> bytes:
    """For invented cards: a gem, on the background of their kind."""
    return _png(
        partial(_on_background, kind=kind, hue=_KIND_HUES.get(kind, Hue.VIOLET), emblem=spells.unknown)
    )


def _card(pen: Pen, face: Face) -> None:
    style, element = style_of(face), ELEMENTS.get(face.element or "")
    pen = pen.dip(style.hue)
    if face.kind == "double" and element:
        element.emblem(pen.at(17, -14, 0.7))
        element.emblem(pen.at(-17, 14, 0.7))
    elif style.badge and element:
        element.emblem(pen.at(-10, -9, 0.82))
        style.badge(pen.at(19, 18, 0.56))
    elif face.kind in ("spell", "combo", "event"):
        _on_background(pen, face.kind, style.hue, style.emblem)
    else:
        style.emblem(pen)


def _on_background(pen: Pen, kind: str, hue: Hue, emblem: Emblem) -> None:
    pen = pen.dip(hue)
    is_round = kind in ("combo", "event")
    pen.fill(BRIGHT, circle(0, 0, 53) if is_round else box(-53, -53, 53, 53, 20))
    pen.fill(DEEP, circle(0, 0, 49) if is_round else box(-49, -49, 49, 49, 16))
    emblem(pen.at(scale=0.82 if is_round else 0.9))


def _qi_missing(pen: Pen) -> None:
    pen.line(MAIN, 10, circle(0, 0, 40))


def _cards(pen: Pen) -> None:
    pen = pen.dip(Hue.VIOLET)
    pen.at(-12, 0, turn=-14).solid(LIGHT, box(-27, -40, 27, 40, 7))
    front = pen.at(12, 2, turn=10)
    front.solid(PAPER, box(-29, -42, 29, 42, 7))
    front.fill(MAIN, box(-22, -35, 22, 35, 4))
    front.fill(PAPER, star(2, 20, 12))


def _attack(pen: Pen) -> None:
    for turn in (-45, 45):
        sword = pen.at(turn=turn)
        sword.dip(Hue.METAL).solid(PAPER, mirrored("M 0 -66 L 10 -52 10 26 0 26"))
        sword.dip(Hue.GOLD).line(BRIGHT, 11, "M 0 32 L 0 56", "M -17 30 L 17 30", edge=3)


def _frozen(pen: Pen) -> None:
    for turn in range(0, 360, 60):
        pen.dip(Hue.ICE).at(turn=turn).line(MAIN, 11, "M 0 0 L 0 -46", "M -14 -38 L 0 -25 14 -38")


def _quicksand(pen: Pen) -> None:
    pen = pen.dip(Hue.EARTH)
    pen.solid(PALE, mirrored("M 0 -42 L 32 -42 Q 32 -14 7 0 Q 32 14 32 42 L 0 42"))
    pen.fill(MAIN, "M -20 -20 L 20 -20 0 0", "M 0 12 L 29 40 -29 40")
    pen.line(BRIGHT, 9, "M -36 -44 L 36 -44", "M -36 44 L 36 44", edge=3)


def _delayed(pen: Pen) -> None:
    pen = pen.dip(Hue.TEAL)
    pen.solid(MAIN, circle(0, 0, 48))
    pen.fill(PAPER, circle(0, 0, 37))
    pen.line(INK, 9, "M 0 -25 L 0 2 19 13")


def _health(pen: Pen) -> None:
    pen = pen.dip(Hue.CRIMSON)
    pen.solid(MAIN, _HEART)
    pen.fill(PALE, oval(-24, -18, 9, 8))


def _health_lost(pen: Pen) -> None:
    pen.at(scale=0.92).line(MAIN, 10, [*_HEART, _HEART[0]])


def _shield(pen: Pen) -> None:
    pen = pen.dip(Hue.EARTH)
    pen.solid(LIGHT, elements.SHIELD)
    pen.at(scale=0.7).fill(DARK, elements.SHIELD)


def _cracked_shield(pen: Pen) -> None:
    _shield(pen)
    pen.line(INK, 12, "M 6 -44 L -10 -16 12 4 -4 44")


_MARKS: dict[Mark, Emblem] = {
    Mark.QI: lambda pen: spells.qi(pen.dip(Hue.GOLD)),
    Mark.QI_MISSING: _qi_missing,
    Mark.CARDS: _cards,
    Mark.ATTACK: _attack,
    Mark.FROZEN: _frozen,
    Mark.QUICKSAND: _quicksand,
    Mark.DELAYED: _delayed,
    Mark.HEALTH: _health,
    Mark.HEALTH_LOST: _health_lost,
    Mark.SHIELD: _shield,
    Mark.SHIELD_CRACKED: _cracked_shield,
}
_KIND_HUES = {"combo": Hue.GOLD, "response": Hue.TEAL, "element": Hue.ROSE, "creature": Hue.VENOM}


def _png(emblem: Emblem) -> bytes:
    """A canvas has no transparency, so the icon is drawn on two backgrounds. What differs is background."""
    on_ink, on_paper = (_drawn(emblem, tone) for tone in (INK, PAPER))
    with Image.open(BytesIO(encode(on_ink))) as drawn:
        icon = drawn.convert("RGBA")
    icon.putalpha(ImageChops.difference(on_ink, on_paper).point([255] + [0] * 255))
    file = BytesIO()
    icon.resize((_SIDE, _SIDE), Image.Resampling.BOX).save(file, "PNG", compress_level=2)
    return file.getvalue()


def _drawn(emblem: Emblem, background: int) -> Image.Image:
    side = _SIDE * _ZOOM
    canvas = Canvas(side, side, Hue.NIGHT, background, zoom=1)
    emblem(canvas.pen(Hue.NIGHT).at(side / 2, side / 2, side / _SPAN))
    return canvas.finish()
