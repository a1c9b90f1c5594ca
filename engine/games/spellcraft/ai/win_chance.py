"""A seat's chance of winning Spellcraft, judged at the start of a turn with every hand known.

After a change to the facts, fit the weights again with `python -m tools.fit_win_chance spellcraft`.
"""

from functools import lru_cache
from math import log
from typing import NamedTuple

from engine.games.shared.win_model import table_size, win_model
from engine.games.spellcraft.ai.card_worth import Hand, hand_worth
from engine.games.spellcraft.rules.pieces import ruleset, soak
from engine.games.spellcraft.rules.state import SpellcraftState
from engine.rules.resolved import Rules

# House rules allow far larger numbers than self-play met, so points stop at these.
_MOST_LIFE = 100
_MOST_POINTS = 12


class Facts(NamedTuple):
    """What counts for or against one seat. Its life is its hit points and what its shields will soak."""

    life: float
    log_life: float
    shields: float
    hand: float  # the points that its hand promises beyond an average one
    hand_at_need: float  # a good hand and the move count for more as life runs out
    on_turn: float
    on_turn_at_need: float
    wait: float  # in rounds, until its turn
    blow: float  # the most damage that it can deal in one move
    knockout_now: float  # it holds what would put a rival out
    knockout_next: float  # the same, but it has to wait
    doomed: float  # the player on turn holds what would put it out
    threatened: float  # some rival does
    lead: float  # its life less that of the strongest rival
    margin: float  # its life less that of the weakest
    weakest_rival: float  # the logarithm of their life
    share: float  # of the players still in that one player is
    last_two: float
    under_event: float  # an event will still be on at its next turn
    event_near: float  # how far the cosmic count has come


def horizon(players: int) -> int:
    """Once round the table."""
    return players


def win_chance(state: SpellcraftState, seat: int) -> float:
    return win_model("spellcraft", table_size(state.players)).chance(facts(state), seat)


def facts(state: SpellcraftState) -> list[Facts | None]:
    """Each seat's, or None for one that is out."""
    rules, hp, raised = state.rules, state.hp, state.raised
    alive = [seat for seat in range(state.players) if hp[seat]]
    events = {seat: state.event if seat in state.event_seats else None for seat in alive}
    hands = {seat: _appraise(rules, events[seat], tuple(state.hands[seat])) for seat in alive}
    lives = {seat: _life(state, seat) for seat in alive}
    soaks = {seat: soak(rules, events[seat]) for seat in alive}

    def knocks_out(seat: int, target: int) -> bool:
        return seat != target and hands[seat][1] >= hp[target] + len(raised[target]) * soaks[seat]

    found: list[Facts | None] = [None] * state.players
    for place, seat in enumerate(sorted(alive, key=lambda seat: (seat - state.turn) % state.players)):
        life, worth = lives[seat], min(max(hands[seat][0], -_MOST_POINTS), _MOST_POINTS)
        rivals = [lives[other] for other in alive if other != seat]
        knockout = any(knocks_out(seat, other) for other in alive)
        found[seat] = Facts(
            life=life,
            log_life=log(life),
            shields=min(len(raised[seat]), _MOST_POINTS),
            hand=worth,
            hand_at_need=worth / (life + 3),
            on_turn=not place,
            on_turn_at_need=(not place) / (life + 3),
            wait=place / len(alive),
            blow=min(hands[seat][1], _MOST_POINTS),
            knockout_now=knockout and not place,
            knockout_next=knockout and place > 0,
            doomed=knocks_out(state.turn, seat),
            threatened=any(knocks_out(other, seat) for other in alive),
            lead=life - max(rivals),
            margin=life - min(rivals),
            weakest_rival=log(min(rivals)),
            share=1 / len(alive),
            last_two=len(alive) == 2,
            under_event=events[seat] is not None,
            event_near=min(state.cosmic_count / rules.house["cosmic_threshold"], 1),
        )
    return found


def _life(state: SpellcraftState, seat: int) -> int:
    """It counts what the lasting steps of invented cards will yet do."""
    each = state.rules.amounts["earth"]
    life = state.hp[seat] + len(state.raised[seat]) * each
    for mark in state.marks:
        if mark.seat == seat:
            points = {"damage": -1, "heal": 1, "shield": each}[mark.step.name]
            life += points * mark.step.amount * mark.turns
    return min(max(life, 1), _MOST_LIFE)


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
