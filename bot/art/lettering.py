"""Fonts, and fitting any text into a given space with them."""

import unicodedata
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

from PIL import ImageFont

LEADING = 1.04
# No picture has room for more, so the rest is not even measured.
_LONGEST = 200
# Text is measured once at this size, and scaled.
_GAUGE = 100


class Font(Enum):
    TITLE = "YanoneKaffeesatz-Bold.otf"
    PLAIN = "RobotoCondensed-Bold.ttf"


class Block(NamedTuple):
    """Lines that fit their space at this size."""

    lines: tuple[str, ...]
    font: Font
    size: float


@cache
def _file(font: Font) -> bytes:
    return (files("data") / "fonts" / font.value).read_bytes()


# Each size holds its own copy of the font.
@lru_cache(maxsize=12)
def sized(font: Font, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every build of Pillow has.
    return ImageFont.truetype(BytesIO(_file(font)), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _glyph(font: Font, character: str) -> int:
    gauge = sized(font, 24)
    return hash((gauge.getlength(character), bytes(gauge.getmask(character))))


def _has(font: Font, character: str) -> bool:
    # Loose marks pile up over other lines, and private-use glyphs differ from font to font.
    if unicodedata.category(character)[0] in "CM" or character in "\ufffc\ufffd":
        return False
    return _glyph(font, character) != _glyph(font, "\U0010ffff")


def drawable(text: str, font: Font = Font.PLAIN) -> str:
    """The text on one line, with ornamental letters made plain and what the font lacks left out."""
    plain = unicodedata.normalize("NFKC", text[:_LONGEST])[:_LONGEST]
    return " ".join("".join(c for c in plain if c.isspace() or _has(font, c)).split())


@lru_cache(maxsize=4096)
def length(text: str, font: Font) -> float:
    """The text's width at size 1."""
    return sized(font, _GAUGE).getlength(text) / _GAUGE


def _wrap(text: str, font: Font, room: float) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and length(f"{lines[-1]} {word}", font) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _cut(line: str, font: Font, room: float) -> str:
    if length(line, font) <= room:
        return line
    while line and length(f"{line}…", font) > room:
        line = line[:-1]
    return f"{line.rstrip()}…"


def fit(text: str, font: Font, width: float, height: float, largest: float, least: float = 0.6) -> Block:
    """Wrap the text, shrink it as far as `least` of its size, and only then cut it short."""
    if font is Font.TITLE and drawable(text, font) != drawable(text):
        font = Font.PLAIN
    text = drawable(text, font)
    size = min(largest, height / LEADING)
    smallest = size * least
    while True:
        room, most = width / size, max(1, int(height / size / LEADING))
        lines = _wrap(text, font, room)
        if len(lines) <= most and all(length(line, font) <= room for line in lines):
            return Block(_balance(text, font, room, lines), font, size)
        if size <= smallest:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]
            return Block(tuple(_cut(line, font, room) for line in lines if line), font, size)
        size = max(smallest, size * 0.95)


def _balance(text: str, font: Font, room: float, lines: list[str]) -> tuple[str, ...]:
    """Narrow the lines while they stay as many, so that no word is left alone on the last."""
    for share in (0.6, 0.7, 0.8, 0.9):
        if len(narrower := _wrap(text, font, room * share)) == len(lines):
            return tuple(narrower)
    return tuple(lines)
