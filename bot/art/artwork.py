"""A designer's own pictures, which replace the emblems of invented cards in print and in the demo.

The bot itself never loads any, so a table in Discord always shows the drawn emblem.
"""

import warnings
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from data.errors import Refusal
from engine.rules.text_files import read_limited
from engine.rules_files import Preset

from .styles import Face, face_of

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 25_000_000

_FORMATS = ("PNG", "JPEG", "WEBP")
_KEPT_SIZE = (1000, 1000)  # more than a printed card can show
_LOADED: dict[Face, Image.Image] = {}


def load_artwork(preset: Preset) -> None:
    """Read the pictures that a rules file names. Call it before any of its cards is drawn."""
    for key, path in preset.art.items():
        try:
            _LOADED[_key(face_of(preset.rules, key))] = _read(path)
        except Refusal as refusal:
            raise Refusal(f"{path}: {refusal}") from None


def artwork_of(face: Face) -> Image.Image | None:
    return _LOADED.get(_key(face)) if _LOADED else None


def _key(face: Face) -> Face:
    # The words of a card's effect vary with the language and with the state of the game.
    return replace(face, effect="")


def _read(path: Path) -> Image.Image:
    if not path.is_file():
        raise Refusal("There is no such picture. It must be in the same folder as the rules file.")
    content = read_limited(path, MOST_BYTES)
    if len(content) > MOST_BYTES:
        raise Refusal(f"A picture may have {MOST_BYTES // 1024**2} MiB at most.")
    too_large = Refusal(f"A picture may have {MOST_PIXELS // 10**6} million pixels at most. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(BytesIO(content), formats=_FORMATS)
        if opened.width * opened.height > MOST_PIXELS:
            raise too_large
        # A phone stores a photo on its side, with a note of the way up.
        picture = ImageOps.exif_transpose(opened)
        if picture.mode == "I;16":  # Pillow would turn 16-bit greys white instead of scaling them
            picture = picture.point(lambda grey: grey / 256)
        picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal("This is not a PNG, JPEG or WebP picture.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refusal("This picture is damaged. Save it again.") from None
    picture.thumbnail(_KEPT_SIZE)
    return picture
