"""Labels that fit on a phone's button, which otherwise cuts them off in mid-word."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.screens.components.builders import ROW_WIDTH, Button, rows
from bot.screens.components.shapes import Row

# In pixels, inside a container on a screen 390 px wide.
LABEL_WIDTH = 215  # the most that a button with an icon can show
_LINE, _PADDING, _ICON = 273, 32, 26  # each button's padding includes the gap after it
_TRUE_WIDTH = 0.94  # the usual share of `_width`'s estimate

_NARROW, _WIDE = frozenset(" !'(),.:;·’Ifijlrt"), frozenset("MWmw%→")


def fit(*labels: str) -> str:
    """The first of these labels that fits. If none does, the last, without the words that do not."""
    for label in labels:
        if fits(label):
            return label
    label = labels[-1]
    while not fits(f"{label}…"):
        label = label.rpartition(" ")[0].rstrip(" ,:·+") or label[:-1]
    return f"{label}…"


def fits(label: str) -> bool:
    return _width(label) <= LABEL_WIDTH


def packed_rows(buttons: Iterable[Button]) -> list[Row]:
    """Rows that end where a line of buttons does on a phone, so that no button is left alone on a line."""
    lines: list[list[Button]] = []
    left = 0.0
    for one in buttons:
        needed = _width(one["label"]) * _TRUE_WIDTH + _PADDING + _ICON * ("emoji" in one)
        if needed > left or len(lines[-1]) == ROW_WIDTH:
            lines.append([])
            left = _LINE
        lines[-1].append(one)
        left -= needed
    packed: list[list[Button]] = []
    for line in lines:
        if packed and len(packed[-1]) + len(line) <= ROW_WIDTH:
            packed[-1] += line
        else:
            packed.append(line)
    return [row for row_buttons in packed for row in rows(row_buttons)]


@lru_cache(maxsize=4096)
def _width(label: str) -> float:
    return sum(map(_letter_width, label))


def _letter_width(letter: str) -> float:
    """A slight overestimate for the 14 px type of Discord's buttons."""
    if letter in _NARROW:
        return 4.9
    if letter in _WIDE:
        return 13.5
    if unicodedata.east_asian_width(letter) in "WF":
        return 18
    return 10.2 if letter.isupper() else 8.5
