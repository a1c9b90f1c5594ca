"""A hand as one picture of a steady size, pasted together from cached faces."""

import threading
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from cachetools import LRUCache, cached
from PIL import Image

from engine.language import tr

from .canvas import Canvas
from .cards import MAT, Cut, draw_card
from .inks import DARK, INK, LIGHT, PAPER, Hue, encode, index
from .lettering import Font, fit
from .shapes import box
from .styles import Face

WIDTH, HEIGHT = 768, 384
_GAP = 6
_USUAL_LAYOUTS = 3
# Columns, rows and the cards' cut. As a hand grows, effects give way first, and then names.
_LAYOUTS = (
    (4, 1, Cut(182, 316, 62, 40, 84, 28)),
    (5, 1, Cut(146, 300, 64, 36, 88, 26)),
    (4, 2, Cut(182, 183, 35, 33, 52, 24)),
    (5, 2, Cut(146, 183, 62, 36)),
    (7, 2, Cut(102, 170, 54, 30)),
    (7, 3, Cut(102, 120)),
    (9, 4, Cut(78, 88)),
    (12, 5, Cut(57, 69)),
)


# A pixel takes a byte, so this is room for both games in five languages in the usual cuts.
@cached(LRUCache(40_000_000, getsizeof=lambda tile: tile.width * tile.height), lock=threading.Lock())
def _tile(face: Face, cut: Cut) -> Image.Image:
    return draw_card(face, cut)


@lru_cache(maxsize=128)
def _counter(count: int, height: int) -> tuple[Image.Image, Image.Image]:
    """The "×3" for a card's corner, and the mask to paste it through."""
    label = f"×{count}"
    width = round(height * (0.5 + 0.37 * len(label)))
    canvas = Canvas(width, height, Hue.NIGHT, INK)
    pen = canvas.pen(Hue.NIGHT)
    pen.fill(PAPER, box(3, 3, width - 3, height - 3, height * 0.3 - 3))
    pen.write(INK, fit(label, Font.PLAIN, width - 8, height, height * 0.8), width / 2, height / 2 - 0.5)
    mask = Canvas(width, height, Hue.NIGHT, INK)
    mask.pen(Hue.NIGHT).fill(PAPER, box(0, 0, width, height, height * 0.3))
    return canvas.finish(), mask.finish().point(lambda tone: 255 * (tone > PAPER / 2), "1")


@cache
def _empty_hand(words: str) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT, *MAT, zoom=2)
    pen = canvas.pen(Hue.NIGHT)
    for turn in (-18, 18, 0):
        card = pen.at(WIDTH / 2, 400, turn=turn)
        card.fill(DARK, box(-72, -344, 72, -140, 16))
        card.fill(MAT[1], box(-67, -339, 67, -145, 12))
    pen.write(LIGHT, fit(words, Font.TITLE, WIDTH - 40, 60, 52), WIDTH / 2, 326)
    return encode(canvas.finish())


def hand_picture(groups: Sequence[tuple[Face, int]]) -> bytes:
    """The groups of like cards in reading order, each with its count if that is more than one."""
    if not groups:
        return _empty_hand(tr("No cards in hand"))
    for columns, rows, cut in _LAYOUTS:
        if len(groups) <= columns * rows:
            return encode(_lay_out(groups, columns, cut))
    raise ValueError(f"A hand picture holds {columns * rows} kinds of card, not {len(groups)}.")


def _lay_out(groups: Sequence[tuple[Face, int]], columns: int, cut: Cut) -> Image.Image:
    picture = Image.new("L", (WIDTH, HEIGHT), index(*MAT))
    rows = -(-len(groups) // columns)
    columns = -(-len(groups) // rows)
    across, down = cut.width + _GAP, cut.height + _GAP
    top = (HEIGHT + _GAP - rows * down) // 2
    for place, (face, count) in enumerate(groups):
        row, column = divmod(place, columns)
        in_row = min(columns, len(groups) - row * columns)
        x, y = (WIDTH + _GAP - in_row * across) // 2 + column * across, top + row * down
        picture.paste(_tile(face, cut), (x, y))
        if count > 1:
            counter, mask = _counter(count, min(44, 16 + cut.width // 5))
            picture.paste(counter, (x + cut.width - counter.width + 2, y - 2), mask)
    return picture


def warm(faces: Iterable[Face]) -> None:
    """Draw these faces for hands of the usual sizes, ahead of the first hand that shows them."""
    for face in faces:
        for _, _, cut in _LAYOUTS[:_USUAL_LAYOUTS]:
            _tile(face, cut)
