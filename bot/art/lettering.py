"""Fonts, and fitting any text into a given space with them."""

import re
import unicodedata
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

from PIL import ImageFont

LEADING = 1.04
# Characters. No picture has room for more, so the rest of a text is dropped before it is measured.
_LONGEST = 200
# Text is measured once at this size, and scaled.
_MEASURING_SIZE = 100
# A line may end after a hyphen, but not before the marks that French sets off with a space.
_WORD = re.compile(r"( ?)([^ ][^ -]*-?(?: [:;!?%](?= |$))?)")
_SYLLABLE = re.compile(r"(?:sch|ch|ck|qu|[bcfgp][lr]|[dkt]r|[bcdfghj-np-tv-xzß])(?=[aeiouyà-öù-ü])")
_SHORTEST_SPLIT = 9
_SPLIT_BELOW = 0.75  # of the full size: smaller type reads worse than a split word


class Font(Enum):
    TITLE = "YanoneKaffeesatz-Bold.otf"
    PLAIN = "RobotoCondensed-Bold.ttf"


class Block(NamedTuple):
    """Lines that fit their space at this size."""

    lines: tuple[str, ...]
    font: Font
    size: float

    @property
    def width(self) -> float:
        return max((length(line, self.font) for line in self.lines), default=0) * self.size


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
    """A fingerprint of how it is drawn. Every character that the font lacks has the same one."""
    sample = sized(font, 24)
    return hash((sample.getlength(character), bytes(sample.getmask(character))))


def _has(font: Font, character: str) -> bool:
    # Combining marks pile up over other lines, and private-use glyphs differ from font to font.
    if unicodedata.category(character)[0] in "CM" or character in "\ufffc\ufffd":
        return False
    return _glyph(font, character) != _glyph(font, "\U0010ffff")


def drawable(text: str, font: Font = Font.PLAIN) -> str:
    """The text on one line, with ornamental letters made plain and what the font lacks left out."""
    plain = unicodedata.normalize("NFKC", text[:_LONGEST])[:_LONGEST]
    return " ".join("".join(c for c in plain if c.isspace() or _has(font, c)).split())


def legible(name: str) -> str:
    """A name as it can be drawn, or an empty string if the fonts lack over a third of its letters."""
    shown = drawable(name)
    kept, given = (sum(character.isalpha() for character in text) for text in (shown, name[:_LONGEST]))
    is_number = any(character.isdigit() for character in shown) and shown == name
    return shown if (kept and 3 * kept >= 2 * given) or is_number else ""


@lru_cache(maxsize=4096)
def length(text: str, font: Font) -> float:
    """The text's width at size 1."""
    return sized(font, _MEASURING_SIZE).getlength(text) / _MEASURING_SIZE


def _wrap(text: str, font: Font, room: float) -> list[str]:
    lines: list[str] = []
    for gap, word in _WORD.findall(text):
        if lines and length(lines[-1] + gap + word, font) <= room:
            lines[-1] += gap + word
        else:
            lines.append(word)
    return lines


def _hyphenated(text: str, font: Font, room: float) -> str:
    """Each word that is wider than a line is split near its middle, before a syllable if it has any."""

    def split(found: re.Match[str]) -> str:
        word = found[0]
        if len(word) < _SHORTEST_SPLIT or length(word, font) <= room:
            return word
        starts = [syllable.start() for syllable in _SYLLABLE.finditer(word, 2, len(word) - 1)]
        at = min(starts, key=lambda start: abs(start - len(word) / 2), default=0)
        return f"{word[:at]}- {word[at:]}" if at else word

    return re.sub(r"[^ -]+", split, text)


def _cut(line: str, font: Font, room: float) -> str:
    if length(line, font) <= room:
        return line
    while line and length(f"{line}…", font) > room:
        line = line[:-1]
    return f"{line.rstrip()}…"


def fit(text: str, font: Font, width: float, height: float, largest: float, least: float = 0.6) -> Block:
    """Wrap the text, shrink it to `least` of its size, split long words, and only then cut it short."""
    if font is Font.TITLE and drawable(text, font) != drawable(text):
        font = Font.PLAIN
    text = drawable(text, font)
    size = min(largest, height / LEADING)
    smallest, splitting = size * least, size * max(least, _SPLIT_BELOW)
    while True:
        room, most = width / size, max(1, int(height / size / LEADING))
        words = _hyphenated(text, font, room) if size <= splitting and most > 1 else text
        lines = _wrap(words, font, room)
        if len(lines) <= most and all(length(line, font) <= room for line in lines):
            return Block(_balance(words, font, room, lines), font, size)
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
