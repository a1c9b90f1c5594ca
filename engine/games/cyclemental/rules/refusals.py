"""Why a move is not legal, in a player's words. Legality itself is decided in `legal`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from engine.core.moves import Move
from engine.games.cyclemental.rules.flow import COMBOS, SPELLS
from engine.games.cyclemental.rules.legal import TARGETED_COMBOS, hotpot_pairs, legal_moves
from engine.games.cyclemental.rules.pieces import QI, RESPONSES

if TYPE_CHECKING:
    from engine.games.cyclemental.rules.state import CyclementalState

_ANSWERS = ("pass", "counter", *RESPONSES)
_PLAYS = ("attack", "end", *COMBOS, *SPELLS)
_TARGETED = ("attack", *TARGETED_COMBOS, "qi-mastery", "wheel-of-karma", "devour", "freeze", "deflect")
_ONE_CARD = ("attack", "counter", "devour", "freeze", "give", "discard", "take", "top")
_DEEDS = {
    "attack": "An attack",
    "counter": "A counter",
    "pass": "Passing",
    "end": "Ending the turn",
    "give": "Giving",
    "discard": "Discarding",
    "take": "Taking",
    "top": "Ordering the deck",
}
_CHOICES = {
    "give": "what to give",
    "discard": "what to discard",
    "take": "what to take",
    "top": "which card goes on top",
    "keep": "which side of the attack to keep",
}


def why_not(state: CyclementalState, move: Move) -> str:
    if state.outcome:
        return "The game is over."
    if any(not 0 <= seat < state.players for seat in (move.seat, *move.targets)):
        return f"Seats run from 0 to {state.players - 1}."
    for reason in (_wrong_moment, _wrong_shape, _not_held, _wrong_cards, _used_up, _wrong_target):
        if found := reason(state, move):
            return found
    return f"That is not possible now; {legal_moves(state, move.seat)[0]} would be."


def _name(state: CyclementalState, key: str) -> str:
    entry = state.ruleset.rules.card_file.entries.get(key)
    return entry.name if entry else _DEEDS.get(key, "That move")


def _wrong_moment(state: CyclementalState, move: Move) -> str | None:
    if state.phase == "turn":
        if move.verb not in _PLAYS:
            return "There is nothing to answer or choose right now."
        return "It is not your turn." if move.seat != state.turn and move.verb != "freeze" else None
    if move.seat not in state.waiting:
        return (
            "You have already answered." if move.seat in state.asked else "Another player must answer first."
        )
    if state.choice:
        asked = state.choice.verb
        return None if move.verb.startswith(asked) else f"First choose {_CHOICES[asked]}."
    if not state.chain:
        return None if move.verb in ("freeze", "pass") else "At a last call you can only Freeze or pass."
    return None if move.verb in _ANSWERS else "First answer the open play, or pass."


def _wrong_shape(state: CyclementalState, move: Move) -> str | None:
    verb, name = move.verb, _name(state, move.verb)
    targets = 2 if verb == "hotpot" else int(verb in _TARGETED)
    if len(move.targets) != targets:
        return f"{name} needs {('no target', 'one target', 'a giver and a receiver')[targets]}."
    if verb in _ONE_CARD and len(move.cards) != 1:
        if move.cards and verb in _CHOICES:
            return f"{name} goes one card a move."
        return f"{name} needs one card{' to discard' if verb in SPELLS else ''}."
    if move.cards and verb not in (*_ONE_CARD, *COMBOS, "petrify"):
        return f"{name} needs no card."
    return None


def _not_held(state: CyclementalState, move: Move) -> str | None:
    if QI in move.cards and not (state.choice and state.choice.source == "deck"):
        if move.verb == "give":
            return "Qi is given only once your other cards run out."
        if move.verb != "take":
            return "Qi is never played, paid or discarded."
        if state.choice and state.choice.source == "shown":
            return "Ripple cannot take Qi."
    if move.verb in ("take", "top"):
        card = move.cards[0]
        return None if card in state.options(move.seat) else f"There is no {_name(state, card)} to pick."
    needed = Counter(move.cards)
    if move.verb in (*SPELLS, "nullify", "deflect"):
        needed[move.verb] += 1
    for card, copies in needed.items():
        held = state.hands[move.seat].count(card)
        if held < copies:
            return f"You hold {f'only {held}' if held else 'no'} {_name(state, card)}."
    return None


def _wrong_cards(state: CyclementalState, move: Move) -> str | None:
    ruleset, verb = state.ruleset, move.verb
    if verb == "attack" and move.cards[0] not in ruleset.element:
        return "Only a creature can attack."
    if verb == "counter":
        play = state.chain[-1]
        if play.verb != "attack" or play.target != move.seat:
            return "A creature can counter only an attack on you."
        if move.cards[0] not in ruleset.element:
            return "Only a creature can counter; a spell is a move of its own."
        return f"{_name(state, move.cards[0])} cannot counter {_name(state, play.cards[0])}."
    if verb not in ruleset.prices:
        return None
    price, elements = ruleset.prices[verb], [ruleset.element.get(card) for card in move.cards]
    worth = sum(ruleset.worth.get(card, 0) for card in move.cards)
    element = ruleset.rules.card_file.combos[verb].element
    if element is None:
        if None in elements or not len(set(elements)) == len(elements) == worth == price:
            return f"Qi Mastery takes one creature each of {price} different elements, and no Double."
    elif set(elements) != {element} or worth != price:
        return f"{_name(state, verb)} costs {element.title()} creatures worth exactly {price}."
    return None


def _used_up(state: CyclementalState, move: Move) -> str | None:
    ruleset, verb = state.ruleset, move.verb
    if verb == "attack" and state.attacks >= ruleset.attacks_per_turn:
        return f"You have made this turn's {'attack' if state.attacks == 1 else f'{state.attacks} attacks'}."
    if verb in COMBOS and state.combo_made:
        return "You have made this turn's combo."
    if verb in SPELLS and move.seat == state.turn and state.casts.count(verb) >= ruleset.copies[verb]:
        limit = f"as often as the game has copies of it: {ruleset.copies[verb]}"
        return f"In one turn, {_name(state, verb)} may be cast only {limit}."
    if verb in ("transmute", "ancestral-offering") and not state.discard:
        return f"{_name(state, verb)} needs a discard pile."
    return None


def _wrong_target(state: CyclementalState, move: Move) -> str | None:
    if move.verb == "hotpot":
        if not hotpot_pairs(state, move.seat):
            return "Hotpot needs a gap of 2 between the largest hand and the smallest, itself and Qi aside."
        return "Hotpot goes from a largest hand to a smallest one."
    if move.targets == (move.seat,):
        return "The target must be another player."
    if move.verb == "deflect":
        if state.chain[-1].target != move.seat:
            return "You can deflect only a play that names you."
        return "A response can be deflected only at its own player."
    return {"freeze": "That player is already frozen.", "qi-mastery": "That player holds no Qi."}.get(
        move.verb
    )
