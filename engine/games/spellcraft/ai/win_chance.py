"""A seat's chance of winning Spellcraft, judged at the start of a turn.

The weights are rounded from a multinomial logistic regression on duels between computers.
"""

from math import exp, log

from engine.games.spellcraft.ai.card_worth import hand_worth
from engine.games.spellcraft.rules.state import SpellcraftState

_LIFE, _LOG_LIFE = 0.16, 1.6
# A good hand and the move are each worth a part that is fixed, and a part that grows as life runs out.
_HAND, _ON_TURN = (0.16, 2.1), (0.07, 4.3)


def horizon(players: int) -> int:
    """Once round the table."""
    return players


def win_chance(state: SpellcraftState, seat: int) -> float:
    if seat in state.out:
        return 0.0
    hands, soak = hand_worth(state.rules), state.rules.amounts["earth"]
    lives = {other: hp + len(state.raised[other]) * soak for other, hp in enumerate(state.hp) if hp}
    standings = {}
    for other, life in lives.items():
        standing = _LIFE * life + _LOG_LIFE * log(life)
        standing += hands.of(tuple(state.hands[other])) * (_HAND[0] + _HAND[1] / (life + 3))
        if other == state.turn:
            standing += _ON_TURN[0] + _ON_TURN[1] / (life + 3)
        standings[other] = standing
    return 1 / sum(exp(min(standing - standings[seat], 50)) for standing in standings.values())
