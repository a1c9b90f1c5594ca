"""Computer players. They are handed a view, never the state, and know no game by name."""

from engine.computers.levels import LEVELS, REMEMBERS, Level, choose
from engine.computers.out_of_turn import interjection
from engine.computers.thinker import Thinker

__all__ = ["LEVELS", "REMEMBERS", "Level", "Thinker", "choose", "interjection"]
