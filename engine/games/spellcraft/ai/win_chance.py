"""A seat's chance of winning Spellcraft, judged at the start of a turn.

The weights are rounded from a multinomial logistic regression on duels between computers.
"""

from functools import lru_cache
from math import exp, log
from operator import mul
from typing import NamedTuple

from engine.games.spellcraft.ai.card_worth import Hand, hand_worth
from engine.games.spellcraft.rules.pieces import ruleset, soak
from engine.games.spellcraft.rules.state import SpellcraftState
from engine.rules.resolved import Rules


class Facts(NamedTuple):
    """What counts for or against one seat. A good hand and the move count for more as life runs out."""

    life: float
    log_life: float
    hand: float
    hand_at_need: float
    on_turn: float
    on_turn_at_need: float
    knockout_now: float  # it holds what would put a rival out
    knockout_next: float  # the same, but it has to wait


_WEIGHTS = Facts(
    life=0.21,
    log_life=1.56,
    hand=0.20,
    hand_at_need=1.88,
    on_turn=0.11,
    on_turn_at_need=4.17,
    knockout_now=5.94,
    knockout_next=0.75,
)


def horizon(players: int) -> int:
    """Once round the table."""
    return players


def win_chance(state: SpellcraftState, seat: int) -> float:
    if seat in state.out:
        return 0.0
    standings = {
        other: sum(map(mul, _WEIGHTS, facts(state, other))) for other, hp in enumerate(state.hp) if hp
    }
    return 1 / sum(exp(min(standing - standings[seat], 50)) for standing in standings.values())


def facts(state: SpellcraftState, seat: int) -> Facts:
    rules, hp, raised, on_turn = state.rules, state.hp, state.raised, seat == state.turn
    event = state.event if seat in state.event_seats else None
    worth, blow = _appraise(rules, event, tuple(state.hands[seat]))
    life = hp[seat] + len(raised[seat]) * rules.amounts["earth"]
    rivals = [other for other in range(state.players) if hp[other] and other != seat]
    # With a third player left, a knockout wins nothing.
    knockout = len(rivals) == 1 and blow >= hp[rivals[0]] + len(raised[rivals[0]]) * soak(rules, event)
    return Facts(
        life=life,
        log_life=log(life),
        hand=worth,
        hand_at_need=worth / (life + 3),
        on_turn=on_turn,
        on_turn_at_need=on_turn / (life + 3),
        knockout_now=knockout and on_turn,
        knockout_next=knockout and not on_turn,
    )


@lru_cache(maxsize=4096)
def _appraise(rules: Rules, event: str | None, hand: Hand) -> tuple[float, int]:
    """What a hand is worth if its next move is made under that event, and the most damage that it deals."""
    promise, now, each = hand_worth(rules).of, ruleset(rules, event), rules.amounts["earth"]
    best, blow = 0.0 if not hand else -float("inf"), 0
    for card in dict.fromkeys(hand):
        first, does = hand.index(card), now.cards[card]
        points = 0 if does.banned else does.damage + does.heal + does.shield * each
        for n in (1, now.ultimate) if does.has_ultimate and not does.banned else (1,):
            if n <= hand.count(card):
                best = max(best, points * n + promise(hand[:first] + hand[first + n :]))
                blow = max(blow, does.damage * n)
    return best - hand_worth(rules).a_turn, blow
