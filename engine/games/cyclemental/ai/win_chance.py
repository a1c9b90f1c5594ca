"""A seat's chance of winning Cyclémental, judged at the start of a turn.

The weights are rounded from a multinomial logistic regression on games between computers.
"""

from math import exp, sqrt
from typing import NamedTuple

from engine.games.cyclemental.ai.card_worth import card_worth
from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.state import CyclementalState


class _Weights(NamedTuple):
    qi: tuple[float, ...]  # by how many are lacking, from one to spare
    wait: float  # for a whole round until the seat's turn
    wait_to_win: float  # the same again, with the Qi to win
    last_qi_on_top: float
    hand: float  # for the square root of its size
    quality: float  # for what its cards are worth beyond 1 each


_DUEL = _Weights((3.8, 2.7, 0.8, 0.2), -0.9, -0.5, 1.25, 1.9, 0.4)
_CROWD = _Weights((3.6, 3.2, 0.6, 0.3), -0.65, -1.7, 0.4, 1.0, 0.2)


def horizon(players: int) -> int:
    return 2


def win_chance(state: CyclementalState, seat: int) -> float:
    weights = _DUEL if state.players == 2 else _CROWD
    worth, goal = card_worth(state.ruleset).card, state.ruleset.qi_to_win
    odds = []
    for other, hand in enumerate(state.hands):
        lacking = goal - state.qi[other]
        wait = (other - state.turn) % state.players / state.players + (other in state.frozen)
        standing = weights.wait * wait + weights.hand * sqrt(len(hand))
        standing += weights.quality * (sum(map(worth.__getitem__, hand)) - len(hand))
        standing += weights.qi[max(lacking + 1, 0)] if lacking < 3 else weights.qi[3] * (3 - lacking)
        if lacking <= 0:
            standing += weights.wait_to_win * wait
        elif lacking == 1 and not wait and state.deck[-1:] == [QI]:
            standing += weights.last_qi_on_top
        odds.append(exp(min(standing, 50)))
    return odds[seat] / sum(odds)
