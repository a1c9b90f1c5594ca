"""One turn of Spellcraft: a legal move, the draw, and the cosmic events."""

from collections.abc import Iterable

from engine.core.events import Event
from engine.core.game import TURN_LIMIT, Result
from engine.core.moves import Move
from engine.games.shared.shuffle import shuffled
from engine.games.spellcraft.rules.effects import (
    act_on_marks,
    is_decided,
    living,
    play_cards,
    to_pile,
    turn_up,
)
from engine.games.spellcraft.rules.pieces import NOBODY, ruleset
from engine.games.spellcraft.rules.tableau import Tableau


def take_turn(state: Tableau, move: Move) -> None:
    seat, cards = move.seat, move.cards
    for card in cards:
        state.hands[seat].remove(card)
    if move.verb == "play":
        play_cards(state, move)
    else:
        to_pile(state, cards)
        state.events.append(Event("discard" if cards else "idle", seat, cards))
    _end_turn(state)
    # A mark may knock its player out as their turn starts, and that ends the turn too.
    while state.marks and not state.outcome:
        act_on_marks(state)
        if state.hp[state.turn]:
            break
        _end_turn(state)


def _end_turn(state: Tableau) -> None:
    seat = state.turn
    if not (state.out and is_decided(state)):
        if state.hp[seat]:
            _draw_up(state, seat)
        _advance_event(state, seat)
    state.turns += 1
    if state.out and is_decided(state):
        _finish(state)
        return
    state.turn = (seat + 1) % state.players
    while state.turn in state.out:
        state.turn = (state.turn + 1) % state.players
    if state.turns >= TURN_LIMIT:
        state.outcome = Result(None)
        state.events.append(Event("stalemate", NOBODY))
    else:
        state.events.append(Event("turn", state.turn, (), "", (), state.turns + 1))


def _finish(state: Tableau) -> None:
    if survivors := living(state):
        state.turn = winner = survivors[0]
        state.outcome = Result(winner)
        state.events.append(Event("win", winner, amount=state.hp[winner]))
    else:
        state.outcome = Result(None)
        state.events.append(Event("wipeout", NOBODY))


def _shuffle(state: Tableau, cards: Iterable[str]) -> list[str]:
    state.shuffles += 1
    return shuffled(cards, state.seed, state.shuffles)


def _draw_up(state: Tableau, seat: int) -> None:
    hand = state.hands[seat]
    needed = state.ruleset.hand - len(hand)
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
    state.events.append(Event("draw", seat, cards, "", (), 0, (seat,)))


def _advance_event(state: Tableau, seat: int) -> None:
    """As that seat's turn ends, the event that is on may end, or else the next may be turned up."""
    if state.event:
        state.event_seats = tuple([other for other in state.event_seats if other != seat and state.hp[other]])
        if not state.event_seats:
            state.events.append(Event("calm", NOBODY, (state.event,)))
            _change_event(state, None)
    elif state.cosmic_count >= state.rules.house["cosmic_threshold"]:
        state.cosmic_count = 0
        if not state.cosmic_deck:
            state.cosmic_deck = _shuffle(state, state.ruleset.event_cards)
        if state.cosmic_deck:
            event = state.cosmic_deck.pop()
            state.events.append(Event("event", NOBODY, (event,)))
            _change_event(state, event)
            turn_up(state, event)
            state.event_seats = tuple(living(state))


def _change_event(state: Tableau, event: str | None) -> None:
    if "tectonic-shift" in (event, state.event):
        state.cracks = [0] * state.players
    state.event, state.ruleset = event, ruleset(state.rules, event)
