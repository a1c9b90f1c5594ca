"""Labels that fit on a phone's button, which otherwise cuts them off in mid-word."""

import unicodedata
from functools import lru_cache

# In pixels, for a button with an icon inside a container on a screen 390 px wide.
BUTTON_WIDTH = 215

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


@lru_cache(maxsize=4096)
def fits(label: str) -> bool:
    return sum(map(_letter_width, label)) <= BUTTON_WIDTH


def _letter_width(letter: str) -> float:
    """A slight overestimate for the 14 px type of Discord's buttons."""
    if letter in _NARROW:
        return 4.9
    if letter in _WIDE:
        return 13.5
    if unicodedata.east_asian_width(letter) in "WF":
        return 18
    return 10.2 if letter.isupper() else 8.5
