"""Roughly how long a game lasts under given rules."""

from functools import lru_cache
from random import Random
from statistics import median_low

from engine.computers.levels import choose
from engine.core.rules import Rules
from engine.games import GAMES

_GAMES = 21
# Work is counted in moves made and moves rated, not in time, so that the answer is the same everywhere.
_WORK = 150_000
_WORK_A_MOVE = 10


@lru_cache(maxsize=512)
def estimate_turns(rules: Rules, players: int) -> int:
    """The median length of a few games at normal. Raises BadRules if that many cannot be dealt in.

    If not even one game ends within the work allowed, the answer is the turn that it had reached.
    """
    game, rng = GAMES[rules.game], Random(0)
    lengths: list[int] = []
    work = 0
    for seed in range(_GAMES):
        state, _ = game.deal(rules, players, seed)
        while awaited := state.awaited():
            if work > _WORK:
                return median_low(lengths or [max(state.turns, 1)])
            view = state.view(awaited[0])
            work += _WORK_A_MOVE + len(view.legal)
            state.apply(choose(view, "normal", rng))
        lengths.append(state.turns)
    return median_low(lengths)
