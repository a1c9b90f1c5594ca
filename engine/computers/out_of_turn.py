"""Moves that computers make unasked, such as a Freeze in another's turn."""

from collections.abc import Sequence

from engine.core.game import State
from engine.core.moves import Move
from engine.games import GAMES

_ATTENTIVE = ("normal", "hard")


def interjection(state: State, levels: Sequence[str | None]) -> Move | None:
    """What a computer does before the awaited seat moves, if anything. A person's level is None.

    Each decides from its own view, in the order of play, so that no seat pays more often than another.
    """
    awaited, players = state.awaited(), len(levels)
    if len(awaited) != 1:
        return None
    for later in range(1, players):
        seat = (awaited[0] + later) % players
        if levels[seat] in _ATTENTIVE and state.legal(seat):
            view = state.view(seat)
            if move := GAMES[view.rules.game].heuristics.interject(view):
                return move
    return None
