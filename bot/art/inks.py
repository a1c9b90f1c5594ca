"""The one palette of all pictures: fifteen hues, each a ramp of tones from ink to paper.

A pixel is a hue and a tone. Shapes differ by tone, so they read in greyscale, and a picture is one
byte a pixel with nothing to quantise, so it is cheap to keep and to encode.
"""

from enum import IntEnum
from io import BytesIO

from PIL import Image, ImageColor

EXTENSION = "png"

STEPS = 17
INK, SHADOW, DEEP, DARK, DUSK, MAIN, BRIGHT, LIGHT, PALE, PAPER = 0, 2, 4, 6, 7, 8, 10, 12, 14, 16


class Hue(IntEnum):
    """A family of colours. Each card is drawn in one family."""

    NIGHT = 0
    FIRE = 1
    WATER = 2
    WOOD = 3
    EARTH = 4
    METAL = 5
    GOLD = 6
    SPARK = 7
    TEAL = 8
    BROTH = 9
    CRIMSON = 10
    VIOLET = 11
    ROSE = 12
    VENOM = 13
    ICE = 14


_INK, _PAPER = "#14101f", "#fffaf0"
# The colours at DEEP, MAIN and LIGHT.
_RAMPS = {
    Hue.NIGHT: ("#38334f", "#7b7593", "#c4bfce"),
    Hue.FIRE: ("#8c1c1c", "#f2542d", "#ffc24a"),
    Hue.WATER: ("#15357f", "#2479e0", "#86d4ff"),
    Hue.WOOD: ("#14532f", "#35a347", "#b4e766"),
    Hue.EARTH: ("#55321c", "#a86c35", "#ebc486"),
    Hue.METAL: ("#37445a", "#8495ab", "#d0dbe6"),
    Hue.GOLD: ("#7d4a0c", "#f0a91c", "#ffe070"),
    Hue.SPARK: ("#43278c", "#b38cd9", "#ffe83d"),
    Hue.TEAL: ("#0b4f55", "#14a89a", "#8cf0d4"),
    Hue.BROTH: ("#73300f", "#ee8122", "#ffcf94"),
    Hue.CRIMSON: ("#6e0f2a", "#e02445", "#ffa3a0"),
    Hue.VIOLET: ("#3f2080", "#8a55e8", "#d3b8ff"),
    Hue.ROSE: ("#6d1a5c", "#e04fa3", "#ffb8d9"),
    Hue.VENOM: ("#36480f", "#8cb01c", "#e2f574"),
    Hue.ICE: ("#1b5278", "#4fbbe0", "#c6f2fc"),
}


def _palette() -> bytes:
    channels: list[int] = []
    for hue in Hue:
        stops = [ImageColor.getrgb(colour) for colour in (_INK, *_RAMPS[hue], _PAPER)]
        for tone in range(STEPS):
            stop = min(tone // 4, 3)
            share = tone / 4 - stop
            channels += [round(a + (b - a) * share) for a, b in zip(*stops[stop : stop + 2], strict=True)]
    return bytes(channels)


_PALETTE = _palette()


def index(hue: Hue, tone: int) -> int:
    """The palette entry of a hue's tone."""
    return hue * STEPS + tone


def _with_palette(indices: Image.Image) -> Image.Image:
    picture = indices.copy()
    picture.putpalette(_PALETTE)
    return picture


def in_colour(indices: Image.Image) -> Image.Image:
    """An image of palette entries as RGB."""
    return _with_palette(indices).convert("RGB")


def in_inks(picture: Image.Image) -> Image.Image:
    """An RGB image as the nearest palette entries, dithered."""
    nearest = picture.quantize(palette=_with_palette(Image.new("L", (1, 1))))
    return Image.frombytes("L", nearest.size, nearest.tobytes())


def encode(indices: Image.Image) -> bytes:
    """The file for an image of palette entries."""
    file = BytesIO()
    _with_palette(indices).save(file, "PNG", compress_level=2)
    return file.getvalue()
