"""A seat's chance of winning Spellcraft, judged at the start of a turn.

The weights are those of a multinomial logistic regression on games between normal players, rounded.
"""

from math import exp, log

from engine._spellcraft.state import SpellcraftState

_DUEL_LIFE, _DUEL_LOG_LIFE = 0.15, 1.2
# In a crowd everyone turns on the weakest, so a lead matters far more.
_CROWD_LOG_LIFE, _WEAKEST = 5.5, -1.2
# What else a seat has going for it, as hit points for each point that the card deals, heals or soaks.
_ON_TURN = 1.2
_A_CARD = {"energy": 0.8, "fire": 0.5, "earth": 0.35, "water": 0.0}
_AN_ULTIMATE, _ONE_SHORT = 1.2, 0.25


def horizon(players: int) -> int:
    return 1


def prospects(state: SpellcraftState, seat: int) -> float:
    if seat in state.out:
        return 0.0
    lives = {other: _life(state, other) for other in range(state.players) if other not in state.out}
    if len(lives) == 2:
        odds = {other: _DUEL_LIFE * life + _DUEL_LOG_LIFE * log(life) for other, life in lives.items()}
    else:
        least = min(state.hp[other] + state.shields[other] for other in lives)
        odds = {
            other: _CROWD_LOG_LIFE * log(life) + _WEAKEST * (state.hp[other] + state.shields[other] == least)
            for other, life in lives.items()
        }
    return 1 / sum(exp(min(standing - odds[seat], 50)) for standing in odds.values())


def _life(state: SpellcraftState, seat: int) -> float:
    rules, hand = state.rules, state.hands[seat]
    amounts, ultimate = rules.amounts, rules.prices["ultimate"]
    life = state.hp[seat] + state.shields[seat] * amounts["earth"] + _ON_TURN * (seat == state.turn)
    for card, share in _A_CARD.items():
        held = hand.count(card)
        points = held * share
        if held >= ultimate - 1 and (card != "energy" or rules.house["energy_ultimate"]):
            points += ultimate * (_AN_ULTIMATE if held >= ultimate else _ONE_SHORT)
        life += points * amounts[card]
    return life
