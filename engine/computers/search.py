"""Hard's search: try the likeliest moves in many imagined deals, with normal playing on for a few turns.

Every move is tried in the same deals, so that luck cancels out when they are compared. After each round
of deals the worse half of the moves is dropped (sequential halving).
"""

from collections.abc import Callable
from math import ceil, log2
from random import Random

from engine.core.game import Heuristics, State, View
from engine.core.moves import Move

# The work for one decision, counted and not timed, so that a search repeats exactly.
BUDGET = 20_000
# A simulated move costs this, 1 for each legal move that had to be scored, and more for a huge hand.
_A_MOVE = 8
_A_DEAL = 25

_MOST_MOVES = 8
_MOST_ALIKE = 3  # of one verb at one target, so that the moves tried are not all the same idea
_HOPELESS = 4.0  # a move this far below the best, and a quarter of the best's score, is not tried
# A point of score counts as this many playouts won, which decides wherever the playouts hardly do.
_TRUST = 0.3


def search(view: View, heuristics: Heuristics, rng: Random, budget: int = BUDGET) -> Move:
    totals = _shortlist(view, heuristics.reflect(view))
    moves = list(totals)
    if len(moves) == 1:
        return moves[0]
    # Cards chosen together are asked for one by one, and these shares add up to less than one budget.
    budget = budget // (view.owed * (view.owed + 1)) if view.owed else budget
    rounds = ceil(log2(len(moves)))
    deal = heuristics.imagine(view)
    last_turn = view.turns + heuristics.horizon(view.players - len(view.out))
    for rounds_left in range(rounds, 0, -1):
        goal = budget - budget // rounds_left
        while budget > goal:
            imagined, found = deal(rng), []
            budget -= _A_DEAL
            for move in moves:
                state = imagined.clone()
                state.apply(move)
                budget -= _A_MOVE + _play_on(state, heuristics.score, last_turn, budget)
                if budget < 0:
                    return max(moves, key=totals.__getitem__)
                found.append(_chance(state, heuristics, move.seat))
            for move, chance in zip(moves, found, strict=True):
                totals[move] += chance
        moves.sort(key=totals.__getitem__, reverse=True)
        del moves[ceil(len(moves) / 2) :]
    return moves[0]


def _shortlist(view: View, scores: list[float]) -> dict[Move, float]:
    """The moves worth trying, best first, each with the lead that its score gives it."""
    best = max(scores)
    found: dict[Move, float] = {}
    for score, move in sorted(zip(scores, view.legal, strict=True), key=lambda pair: -pair[0]):
        if score < best - _HOPELESS - abs(best) / 4 or len(found) == _MOST_MOVES:
            break
        alike = sum(other.verb == move.verb and other.targets == move.targets for other in found)
        if alike < _MOST_ALIKE:
            found[move] = _TRUST * (score - best)
    return found


def _play_on(state: State, score: Callable[[View], list[float]], last_turn: int, budget: int) -> int:
    """Let normal play every seat, each from its own view. Returns the work done."""
    work = 0
    while work <= budget and (awaited := state.awaited()):
        view = state.view(awaited[0])
        if view.turns >= last_turn and view.phase == "turn":
            break
        legal = view.legal
        work += _A_MOVE + len(legal) + len(view.hand) // 8
        if len(legal) == 1:
            state.apply(legal[0])
        else:
            scores = score(view)
            state.apply(legal[scores.index(max(scores))])
    return work


def _chance(state: State, heuristics: Heuristics, seat: int) -> float:
    result = state.result()
    if result is None:
        return heuristics.win_chance(state, seat)
    return 1 / state.players if result.winner is None else float(result.winner == seat)
