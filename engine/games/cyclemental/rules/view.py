"""What a seat, or a spectator, may see of a game of Cyclémental."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.core.events import HIDDEN, Event
from engine.core.game import View
from engine.core.moves import Move
from engine.games.cyclemental.rules.pieces import QI, Choice, Pending, Play
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.tableau import Tableau
from engine.games.shared.marks import LastingStep

_FREEZE_TICKET = re.compile(r"f([0-9]{1,4})\.([0-9]{1,5})")


@dataclass(slots=True, kw_only=True)
class CyclementalView(View):
    """What one seat may know of a game of Cyclémental. `hand` and `hand_sizes` leave Qi aside."""

    ruleset: Ruleset
    qi: tuple[int, ...]
    deck_size: int
    qi_on_top: bool
    frozen: frozenset[int]
    quicksand: frozenset[int]
    attacks: int
    combo_made: bool
    casts: tuple[str, ...]
    acted: bool
    last_call: bool
    chain: tuple[Play, ...]
    pending: Pending
    marks: tuple[LastingStep, ...]
    choice: Choice | None
    shown: tuple[str, ...]  # a hand that Ripple has laid open
    freezes_cast: int

    @property
    def held(self) -> tuple[str, ...]:
        return () if self.seat is None else (QI,) * self.qi[self.seat] + self.hand

    @property
    def ticket(self) -> str:
        if self.awaited or not self.legal:
            return str(self.question)
        return f"f{self.turns + self.acted}.{self.freezes_cast}"


def see(
    state: Tableau, seat: int | None, legal: Sequence[Move], events: Sequence[Event[str]]
) -> CyclementalView:
    hand: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    owed = freezes_cast = 0
    awaited = seat in state.waiting
    choice, deck = state.choice, state.deck
    if seat is not None:
        hand, freezes_cast = tuple(state.hands[seat]), state.freezes_cast[seat]
        if choice and awaited:
            owed, options = state.owed.get(seat, 0), tuple(state.options(seat))
    if choice and choice.source == "shown":
        shown = tuple(state.hands[choice.other])
    # Field by field: so many keywords take several times as long, and computers need a view a move.
    view = object.__new__(CyclementalView)
    view.rules = state.ruleset.rules
    view.seat = seat
    view.awaited = awaited
    view.legal = legal
    view.hand = hand
    view.hand_sizes = tuple(map(len, state.hands))
    view.discard = tuple(state.discard)
    view.owed = owed
    view.options = options
    view.out = ()
    view.result = state.outcome
    view.events = [_as_seen(event, seat) for event in events] if events else ()
    view.qi = tuple(state.qi)
    view.deck_size = len(deck)
    view.qi_on_top = bool(deck) and deck[-1] == QI
    view.choice = choice
    view.shown = shown
    view.freezes_cast = freezes_cast
    view.turn = state.turn
    view.turns = state.turns
    view.phase = state.phase
    view.question = state.question
    view.asked = state.asked
    view.frozen = state.frozen
    view.quicksand = state.quicksand
    view.attacks = state.attacks
    view.combo_made = state.combo_made
    view.casts = state.casts
    view.acted = state.acted
    view.last_call = state.last_call
    view.chain = state.chain
    view.pending = state.pending
    view.marks = state.marks
    view.ruleset = state.ruleset
    return view


def _as_seen(event: Event[str], seat: int | None) -> Event[str]:
    if event.audience is None or seat in event.audience:
        return event
    qi = event.cards.count(QI)  # it has a back of its own, so it is always seen
    return event.showing((QI,) * qi + (HIDDEN,) * (len(event.cards) - qi))


def freeze_ticket_holds(state: Tableau, ticket: str, move: Move) -> bool:
    """Whether a Freeze chosen out of turn is still valid: it is while it would cost the same turn."""
    found = _FREEZE_TICKET.fullmatch(ticket)
    if not found or not move.targets or int(found[2]) != state.freezes_cast[move.seat]:
        return False

    def turn_lost(earliest: int) -> int:
        seat_then = state.turn + earliest - state.turns
        return earliest + (move.targets[0] - seat_then) % state.players

    return turn_lost(int(found[1])) == turn_lost(state.turns + state.acted)
