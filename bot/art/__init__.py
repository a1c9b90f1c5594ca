"""Pictures of cards, hands, the element cycle and results.

Every function is synchronous, gives the same bytes for the same arguments, and may run in any thread.
"""

from .cards import card_picture
from .cycle import cycle_picture
from .hands import hand_picture, warm
from .inks import EXTENSION
from .results import result_picture
from .styles import Face

__all__ = ["EXTENSION", "Face", "card_picture", "cycle_picture", "hand_picture", "result_picture", "warm"]
