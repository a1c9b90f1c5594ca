"""Computer players. They are handed a view, never the state, and know no game by name."""

from engine._computers.estimate import estimate_turns
from engine._computers.levels import LEVELS, REMEMBERS, Level, choose
from engine._computers.thinker import Thinker

__all__ = ["LEVELS", "REMEMBERS", "Level", "Thinker", "choose", "estimate_turns"]
