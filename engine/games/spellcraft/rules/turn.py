"""One turn of Spellcraft: a legal move, the draw, and the cosmic events."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from engine.core.events import Event
from engine.core.game import TURN_LIMIT, Result
from engine.core.moves import Move
from engine.core.shuffle import shuffled
from engine.games.spellcraft.rules.pieces import EVENTS, NOBODY, absorb, healing, power

if TYPE_CHECKING:
    from engine.games.spellcraft.rules.state import SpellcraftState


def take_turn(state: SpellcraftState, move: Move) -> None:
    seat, cards = move.seat, move.cards
    for card in cards:
        state.hands[seat].remove(card)
    if move.verb == "play":
        _EFFECTS[cards[0]](state, move)
    else:
        _to_pile(state, cards)
        state.events.append(Event("discard" if cards else "idle", seat, cards))
    state.turns += 1
    if len(state.out) == state.players - 1:
        state.outcome = Result(seat)
        state.events.append(Event("win", seat, amount=state.hp[seat]))
        return
    _draw_up(state, seat)
    _turn_the_heavens(state, seat)
    state.turn = (seat + 1) % state.players
    while state.turn in state.out:
        state.turn = (state.turn + 1) % state.players
    if state.turns >= TURN_LIMIT:
        state.outcome = Result(None)
        state.events.append(Event("stalemate", NOBODY))
    else:
        state.events.append(Event("turn", state.turn, amount=state.turns + 1))


def _harm(state: SpellcraftState, move: Move) -> None:
    (target,) = move.targets
    damage = power(state.rules, move.cards[0], state.event) * len(move.cards)
    before, soak = state.shields[target], power(state.rules, "earth", state.event)
    state.shields[target], state.cracks[target], through = absorb(damage, before, state.cracks[target], soak)
    broken = ("earth",) * (before - state.shields[target])
    lost = min(through, state.hp[target])
    state.hp[target] -= lost
    _to_pile(state, move.cards + broken)
    state.events.append(Event("hit", move.seat, move.cards, "play", move.targets, lost))
    if through < damage:
        state.events.append(Event("soak", target, broken, amount=damage - through))
    if not state.hp[target]:
        hand, state.hands[target] = state.hands[target], []
        _to_pile(state, hand)
        state.out = (*state.out, target)
        state.events.append(Event("out", target, tuple(hand), move.cards[0], (move.seat,), state.turns + 1))


def _heal(state: SpellcraftState, move: Move) -> None:
    gain = healing(state.rules, len(move.cards), state.hp[move.seat])
    state.hp[move.seat] += gain
    _to_pile(state, move.cards)
    state.events.append(Event("heal", move.seat, move.cards, "play", amount=gain))


def _shield(state: SpellcraftState, move: Move) -> None:
    state.shields[move.seat] += len(move.cards)
    state.events.append(Event("shield", move.seat, move.cards, "play", amount=len(move.cards)))


_EFFECTS = {"fire": _harm, "energy": _harm, "water": _heal, "earth": _shield}


def _to_pile(state: SpellcraftState, cards: Sequence[str]) -> None:
    for card in cards:
        insort(state.discard, card)
    if not state.event:
        state.cosmic_count += len(cards)


def _shuffle(state: SpellcraftState, cards: Iterable[str]) -> list[str]:
    state.shuffles += 1
    return shuffled(cards, state.seed, state.shuffles)


def _draw_up(state: SpellcraftState, seat: int) -> None:
    hand = state.hands[seat]
    needed = state.rules.amounts["hand"] - len(hand)
    if needed <= 0:
        return
    if len(state.deck) < needed and state.discard:
        state.deck[:0] = _shuffle(state, state.discard)
        state.discard = []
        state.events.append(Event("reshuffle", NOBODY))
    cards = tuple(state.deck[: -needed - 1 : -1])
    del state.deck[-needed:]
    hand += cards
    hand.sort()
    state.events.append(Event("draw", seat, cards, audience=(seat,)))


def _turn_the_heavens(state: SpellcraftState, seat: int) -> None:
    if state.event:
        state.event_seats = tuple(s for s in state.event_seats if s != seat and s not in state.out)
        if not state.event_seats:
            state.events.append(Event("calm", NOBODY, (state.event,)))
            _change_event(state, None)
    elif state.cosmic_count >= state.rules.house["cosmic_threshold"]:
        state.cosmic_count = 0
        if not state.cosmic_deck:
            copies = state.rules.copies
            state.cosmic_deck = _shuffle(state, [event for event in EVENTS for _ in range(copies[event])])
        if state.cosmic_deck:
            state.events.append(Event("event", NOBODY, (state.cosmic_deck[-1],)))
            _change_event(state, state.cosmic_deck.pop())
            state.event_seats = tuple(s for s in range(state.players) if s not in state.out)


def _change_event(state: SpellcraftState, event: str | None) -> None:
    if "tectonic-shift" in (event, state.event):
        state.cracks = [0] * state.players
    state.event = event
