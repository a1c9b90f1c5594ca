"""Pictures of cards, hands, the element cycle and results.

Every function is synchronous, may run in any thread, and gives the same bytes for the same arguments
and language.
"""

from .cards import card_picture
from .cycle import cycle_picture
from .hands import hand_picture, warm
from .inks import EXTENSION
from .results import champion_picture, result_picture, shows_scores
from .styles import Face

__all__ = [
    "EXTENSION",
    "Face",
    "card_picture",
    "champion_picture",
    "cycle_picture",
    "hand_picture",
    "result_picture",
    "shows_scores",
    "warm",
]
