"""The one entry for moves, whoever makes them, and what the clock does when time runs out."""

import random
from collections.abc import Sequence

from data.store import Maker
from engine.computers import choose
from engine.core.moves import Move
from engine.core.voice import count
from engine.table.draft import Draft
from engine.table.info import Guest, TableRefusal
from engine.table.paces import LAPSES_UNTIL_AWAY

_CHANCE = random.SystemRandom()


class OldQuestion(TableRefusal):
    """An answer to a question that has closed."""


def enter(draft: Draft, ticket: str, moves: Sequence[Move], by: Maker) -> None:
    """One move, or all the cards of one choice, checked against the question and the seat's holder."""
    state, seat = draft.state, moves[0].seat
    if state is None:
        raise TableRefusal("The cards have not been dealt yet.")
    if not state.holds(ticket, moves[0]):
        raise OldQuestion("The game has moved on since that was offered.")
    if (draft.info.seats[seat].holder == "present") == (by == "computer"):
        raise OldQuestion("That seat has changed hands.")
    needed = state.view(seat).owed or 1
    if len(moves) != needed and moves[0] in state.legal(seat):
        raise TableRefusal(f"Pick exactly {count(needed, 'card')}.")
    for move in moves:
        draft.apply(move, by)


def play(draft: Draft, guest: Guest, ticket: str, moves: Sequence[Move]) -> None:
    """The guest decides the seat, whatever seat the moves name."""
    seat = draft.seat(guest)
    enter(draft, ticket, [move._replace(seat=seat) for move in moves], "player")
    if draft.info.seats[seat].lapses:
        draft.info.mark(seat, lapses=0)


def lapse(draft: Draft) -> None:
    """Answer for every present player who is still awaited."""
    assert draft.state
    assert draft.public
    info, ticket, alone = draft.info, draft.public.ticket, len(draft.public.asked) == 1
    for seat in draft.state.awaited():
        if info.seats[seat].holder != "present":
            continue
        trial, moves = draft.state.clone(), []
        for _ in range(trial.view(seat).owed or 1):
            view = trial.view(seat)
            moves.append(draft.game.lapse(view) or choose(view, "normal", _CHANCE))
            trial.apply(moves[-1])
        enter(draft, ticket, moves, "clock")
        if alone:
            lapses = info.seats[seat].lapses + 1
            info.mark(seat, lapses=lapses, holder="away" if lapses >= LAPSES_UNTIL_AWAY else "present")
