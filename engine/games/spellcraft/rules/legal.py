"""The moves of the player on turn, and why any other is refused."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from engine.core.moves import Move
from engine.games.spellcraft.rules.pieces import HARMFUL

if TYPE_CHECKING:
    from engine.games.spellcraft.rules.state import SpellcraftState


def legal_moves(state: SpellcraftState) -> tuple[Move, ...]:
    rules, seat = state.rules, state.turn
    return _moves(
        seat,
        tuple(state.hands[seat]),
        state.players,
        state.out,
        state.event == "black-hole",
        rules.prices["ultimate"],
        bool(rules.house["energy_ultimate"]),
    )


@lru_cache(maxsize=4096)
def _moves(
    seat: int,
    hand: tuple[str, ...],
    players: int,
    out: tuple[int, ...],
    black_hole: bool,
    ultimate: int,
    energy_ultimate: bool,
) -> tuple[Move, ...]:
    rivals = [(other,) for other in range(players) if other != seat and other not in out]
    kinds = dict.fromkeys(hand)
    moves = []
    for card in kinds:
        if card == "water" and black_hole:
            continue
        has_ultimate = hand.count(card) >= ultimate and (card != "energy" or energy_ultimate)
        for copies in (1, ultimate) if has_ultimate else (1,):
            moves += [
                Move(seat, "play", (card,) * copies, aim) for aim in (rivals if card in HARMFUL else [()])
            ]
    moves += [Move(seat, "discard", (card,)) for card in kinds]
    return tuple(moves) or (Move(seat, "end"),)


def why_not(state: SpellcraftState, move: Move) -> str:
    if state.outcome:
        return "The game is over."
    if any(not 0 <= seat < state.players for seat in (move.seat, *move.targets)):
        return f"Seats run from 0 to {state.players - 1}."
    if move.seat != state.turn:
        return "You are out of the game." if move.seat in state.out else "It is not your turn."
    hand, ultimate = state.hands[move.seat], state.rules.prices["ultimate"]
    if not hand:
        return "With no cards, you can only end the turn."
    if move.verb == "end" or not move.cards:
        return "Play or discard a card; that ends the turn."
    if move.verb == "discard" and (len(move.cards) > 1 or move.targets):
        return "A discard is one card, with no target."
    if len(set(move.cards)) > 1 or len(move.cards) not in (1, ultimate):
        return f"Play one card, or {ultimate} alike."
    card, held = move.cards[0], hand.count(move.cards[0])
    name = state.rules.card_file.cards[card].name
    if held < len(move.cards):
        return f"You hold {f'only {held}' if held else 'no'} {name}."
    if card == "water" and state.event == "black-hole":
        return "Water cannot be played during a Black Hole, only discarded."
    if card == "energy" and len(move.cards) > 1 and not state.rules.house["energy_ultimate"]:
        return "Energy has no Ultimate."
    if card not in HARMFUL:
        return f"{name} needs no target."
    return f"{name} needs one target: another player who is still in."
