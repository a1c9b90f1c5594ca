"""Hard's search: try the likeliest moves in many imagined deals, with normal playing on for a few turns.

After each round of deals the worse half of the moves is dropped (sequential halving).
"""

from collections.abc import Iterable
from math import ceil, log2
from random import Random

from engine.computers.playouts import Trials
from engine.core.game import Heuristics, View
from engine.core.moves import Move

# The work for one decision, in the units of `playouts`.
BUDGET = 32_000

_MOST_MOVES = 8
_MOST_ALIKE = 3
_HOPELESS = 4.0  # a move this far below the best, and a quarter of the best's score, is not tried
# A point of score counts as this many playouts won, which decides wherever the playouts hardly do.
_TRUST = 0.3


def search(view: View, heuristics: Heuristics, rng: Random, budget: int = BUDGET) -> Move:
    scores = dict(zip(view.legal, heuristics.reflect(view), strict=True))
    best = max(scores.values())
    hopeful = [move for move, score in scores.items() if score >= best - _HOPELESS - abs(best) / 4]
    moves = varied(sorted(hopeful, key=scores.__getitem__, reverse=True), _MOST_MOVES, _MOST_ALIKE)
    if len(moves) == 1:
        return moves[0]
    totals = {move: _TRUST * (scores[move] - best) for move in moves}
    # Cards chosen together are asked for one by one, and these shares add up to less than one budget.
    budget = budget // (view.owed * (view.owed + 1)) if view.owed else budget
    trials = Trials(view, heuristics, heuristics.horizon(view.players - len(view.out)), budget, rng)
    for rounds_left in range(ceil(log2(len(moves))), 0, -1):
        for chances in trials.run(moves, until=trials.budget - trials.budget // rounds_left):
            for move, chance in zip(moves, chances, strict=True):
                totals[move] += chance
        moves.sort(key=totals.__getitem__, reverse=True)
        del moves[ceil(len(moves) / 2) :]
    return moves[0]


def varied(moves: Iterable[Move], most: int, most_alike: int) -> list[Move]:
    """The first of these moves, with only so many of one idea."""
    found: list[Move] = []
    for move in moves:
        if sum(same_idea(move, other) for other in found) < most_alike:
            found.append(move)
        if len(found) == most:
            break
    return found


def same_idea(move: Move, other: Move) -> bool:
    """Whether they differ only in their cards."""
    return move.verb == other.verb and move.targets == other.targets
