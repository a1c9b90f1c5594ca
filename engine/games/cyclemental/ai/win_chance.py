"""A seat's chance of winning Cyclémental, judged at the start of a turn.

The weights are rounded from a multinomial logistic regression on games between computers.
"""

from math import exp, sqrt
from operator import mul
from typing import NamedTuple

from engine.games.cyclemental.ai.card_worth import card_worth
from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.state import CyclementalState


class Facts(NamedTuple):
    """What counts for or against one seat."""

    spare_qi: float
    enough_qi: float
    one_short: float
    further_short: float  # the Qi that it lacks beyond two
    wait: float  # in rounds, until its turn
    wait_to_win: float  # the same, with the Qi to win
    last_qi_on_top: float
    guards: float  # the square root of its hand's size
    cards: float
    quality: float  # what its cards are worth beyond 1 each
    refills: float  # the cards that its spells would draw or retrieve
    responses: float
    freezes: float
    timely_freeze: float  # one that it can cast, while someone has the Qi to win
    elements: float
    sets: float  # second and third creatures of an element
    swap: float  # the cards that it could gain by a swap
    swap_now: float  # the same, on its turn


_DUEL = Facts(
    spare_qi=0.75,
    enough_qi=3.2,
    one_short=0.52,
    further_short=-0.34,
    wait=-0.87,
    wait_to_win=0.0,
    last_qi_on_top=1.16,
    guards=2.37,
    cards=-0.28,
    quality=0.34,
    refills=0.25,
    responses=0.24,
    freezes=-0.33,
    timely_freeze=1.02,
    elements=0.02,
    sets=0.26,
    swap=0.04,
    swap_now=0.33,
)
_CROWD = Facts(
    spare_qi=0.49,
    enough_qi=2.76,
    one_short=0.27,
    further_short=-0.37,
    wait=-0.63,
    wait_to_win=-1.90,
    last_qi_on_top=0.43,
    guards=1.24,
    cards=-0.18,
    quality=0.13,
    refills=0.18,
    responses=0.16,
    freezes=0.06,
    timely_freeze=0.31,
    elements=0.08,
    sets=0.12,
    swap=0.09,
    swap_now=0.00,
)


def horizon(players: int) -> int:
    """In a duel, more playouts to the end of this turn judge better than fewer to the end of the next."""
    return 1 if players == 2 else 2


def win_chance(state: CyclementalState, seat: int) -> float:
    weights = _DUEL if state.players == 2 else _CROWD
    odds = [exp(min(sum(map(mul, weights, facts(state, other))), 50)) for other in range(state.players)]
    return odds[seat] / sum(odds)


def facts(state: CyclementalState, seat: int) -> Facts:
    ruleset, hand, worth = state.ruleset, state.hands[seat], card_worth(state.ruleset)
    lacking, size = ruleset.qi_to_win - state.qi[seat], len(hand)
    wait = (seat - state.turn) % state.players / state.players + (seat in state.frozen)
    elements: dict[str, int] = {}
    refills = 0
    for card in hand:
        if element := ruleset.element.get(card):
            elements[element] = min(elements.get(element, 0) + ruleset.worth[card], 3)
        else:
            refills += worth.refills.get(card, 0)
    swap = 0 if worth.swaps.isdisjoint(hand) else max(map(len, state.hands)) - size
    freezes = hand.count("freeze")
    return Facts(
        spare_qi=lacking < 0,
        enough_qi=lacking <= 0,
        one_short=lacking == 1,
        further_short=max(lacking - 2, 0),
        wait=wait,
        wait_to_win=wait * (lacking <= 0),
        last_qi_on_top=lacking == 1 and not wait and state.deck[-1:] == [QI],
        guards=sqrt(size),
        cards=min(size, 16),
        quality=sum(map(worth.card.__getitem__, hand)) - size,
        refills=refills,
        responses=hand.count("nullify") + 2 * hand.count("deflect"),
        freezes=freezes,
        timely_freeze=freezes > 0 and size > 1 and max(state.qi) >= ruleset.qi_to_win,
        elements=len(elements),
        sets=sum(elements.values()) - len(elements),
        swap=swap,
        swap_now=swap * (not wait),
    )
