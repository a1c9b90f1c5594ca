"""Playouts: normal plays on from an imagined state, and the win chance judges where it got to.

Work is counted and not timed, so that a search repeats exactly. A unit is about 3 microseconds. Whatever
grows with the rules, such as a hand or a list of moves, is charged by its size.
"""

from collections.abc import Sequence
from random import Random

from engine.core.game import Heuristics, State, View
from engine.core.moves import Move

_A_MOVE = 8  # and 1 for each legal move that had to be scored
_A_DEAL = 10
_A_SEAT_JUDGED = 25
_CARDS_A_UNIT = 8


class OutOfBudget(Exception):
    """The work allowed ran out in the middle of a playout."""


class Playouts:
    """Plays states out for one seat until a budget is spent. Hard's search and the review both use it."""

    def __init__(self, heuristics: Heuristics, seat: int, last_turn: int, budget: int) -> None:
        self._heuristics, self._seat, self._last_turn = heuristics, seat, last_turn
        self.budget = budget

    def chance_after(self, start: State, move: Move) -> float:
        """The seat's chance of winning in one playout of that move. `start` is left as it is."""
        state, score, cards = start.clone(), self._heuristics.score, 0
        state.apply(move)
        self.spend(_A_MOVE)
        while awaited := state.awaited():
            view = state.view(awaited[0])
            if view.turns >= self._last_turn and view.phase == "turn":
                cards = sum(view.hand_sizes)
                break
            legal = view.legal
            self.spend(_A_MOVE + len(legal) + (len(view.hand) + len(view.discard) // 8) // _CARDS_A_UNIT)
            if len(legal) == 1:
                state.apply(legal[0])
            else:
                scores = score(view)
                state.apply(legal[scores.index(max(scores))])
        if awaited:
            self.spend(_A_SEAT_JUDGED * state.players + cards // _CARDS_A_UNIT)
        return win_chance(state, self._heuristics, self._seat)

    def spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise OutOfBudget


class Trials(Playouts):
    """Tries a seat's moves in deals that fit its view. All meet the same deal, so that luck cancels."""

    def __init__(self, view: View, heuristics: Heuristics, turns: int, budget: int, rng: Random) -> None:
        assert view.seat is not None
        super().__init__(heuristics, view.seat, view.turns + turns, budget)
        self._deal, self._rng = heuristics.imagine(view), rng
        self._deal_cost = _A_DEAL + 2 * sum(view.rules.copies.values()) // _CARDS_A_UNIT

    def run(self, moves: Sequence[Move], until: int = 0) -> list[list[float]]:
        """For each new deal, each move's chance of winning. It stops when the budget is down to `until`."""
        found = []
        try:
            while self.budget > until:
                self.spend(self._deal_cost)
                imagined = self._deal(self._rng)
                found.append([self.chance_after(imagined, move) for move in moves])
        except OutOfBudget:
            pass
        return found


def win_chance(state: State, heuristics: Heuristics, seat: int) -> float:
    """At the start of a turn, or at the end of the game. A draw is shared."""
    result = state.result()
    if result is None:
        return heuristics.win_chance(state, seat)
    return 1 / state.players if result.winner is None else float(result.winner == seat)
