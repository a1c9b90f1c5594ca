"""The one entry for moves, whoever makes them, and what is done for a player who makes none."""

import random
from collections.abc import Sequence

from data.store import Maker
from engine.core.game import View
from engine.core.moves import Move
from engine.language import tr, trn
from engine.table.actions import standing
from engine.table.draft import Draft
from engine.table.info import TableRefusal, User
from engine.table.time_limits import TIMEOUTS_UNTIL_AWAY

_CHANCE = random.SystemRandom()
_RANDOM_SHARE = 0.1  # the share of a stand-in's moves that are made at random


class OldQuestion(TableRefusal):
    """An answer to a question that has closed."""


def enter(draft: Draft, ticket: str, moves: Sequence[Move], by: Maker) -> None:
    """One seat's answer: a move, all the cards of a choice, or a window's move and then its choice."""
    state, info, seat = draft.state, draft.info, moves[0].seat
    if state is None:
        raise TableRefusal(tr("The cards have not been dealt yet."))
    if not state.holds(ticket, moves[0]):
        raise OldQuestion(tr("The game has moved on since that was offered."))
    if (info.seats[seat].holder == "present") == (by == "computer"):
        raise OldQuestion(tr("That seat has changed hands."))
    if len(moves) > 1 and state.view(seat).phase == "window":
        draft.apply(moves[0], by)
        moves, follows = moves[1:], draft.view(seat)
        if not (follows.awaited and follows.phase == "choice"):
            raise OldQuestion(tr("The game has moved on since that was offered."))
    view = draft.view(seat)
    if len(moves) != (view.owed or 1) and moves[0] in view.legal:
        raise TableRefusal(trn("Pick exactly {n} card.", "Pick exactly {n} cards.", view.owed or 1))
    for move in moves:
        draft.apply(move, by)
    if info.seats[seat].is_human:
        info.count_answer(seat, own=by == "player")


def play(draft: Draft, user: User, ticket: str, moves: Sequence[Move]) -> None:
    """The user decides the seat, whatever seat the moves name."""
    info, seat, public = draft.info, draft.seat(user), draft.public
    if info.is_held:
        raise TableRefusal(tr("The game is paused, so nothing was played."))
    enter(draft, ticket, [move._replace(seat=seat) for move in moves], "player")
    if info.seats[seat].timeouts:
        info.mark(seat, timeouts=0)
    # Playing on withdraws a vote, except in a shared window, where that would tell who has passed.
    if info.seats[seat].vote and public and len(public.asked) == 1:
        info.mark(seat, vote=None)


def answer_automatically(draft: Draft) -> None:
    """Make every move that needs no click: standing answers, and passes by players with no answer."""
    info = draft.info
    while (state := draft.state) and draft.public and draft.public.phase in ("window", "choice"):
        present = (seat for seat in state.awaited() if info.seats[seat].holder == "present")
        if not any(standing.answer(draft, seat) or _auto_pass(draft, seat) for seat in present):
            return


def _auto_pass(draft: Draft, seat: int) -> bool:
    """Pass for a seat with no answer, if everyone can see that it has none or its player wants that."""
    info, state, public = draft.info, draft.state, draft.public
    assert state
    assert public
    if public.phase != "window" or len(legal := state.legal(seat)) > 1:
        return False
    # Auto-pass stops after a timeout, or the next timeout would prove that the player held an answer.
    willing = info.auto_passes(seat) and not info.seats[seat].timeouts
    if not (willing or draft.game.cannot_answer(public, seat)):
        return False
    draft.apply(legal[0], "player", "pass")
    return True


def timeout_move(draft: Draft) -> None:
    """Answer for every present player who is still awaited."""
    assert draft.state
    assert draft.public
    info, public = draft.info, draft.public
    late = [seat for seat in draft.state.awaited() if info.seats[seat].holder == "present"]
    # A choice that follows from a window which has just timed out is part of the same miss.
    same_miss = public.phase == "choice" and info.last_timeout == public.question - 1
    for seat in late:
        trial, moves, tally = draft.state.clone(), [], info.tallies[seat]
        for _ in range(trial.view(seat).owed or 1):
            view = trial.view(seat)
            moves.append(_random_move(view, draft.game.timeout_move(view)))
            trial.apply(moves[-1])
        enter(draft, public.ticket, moves, "clock")
        if same_miss and info.seats[seat].timeouts:
            info.set_tally(seat, tally)
        elif len(public.asked) == 1:
            timeouts, info.last_timeout = info.seats[seat].timeouts + 1, public.question
            no_show = info.night_id is not None and not tally.made
            is_away = no_show or timeouts >= TIMEOUTS_UNTIL_AWAY
            info.mark(seat, timeouts=timeouts, holder="away" if is_away else "present")


def _random_move(view: View, usual: Move | None) -> Move:
    """Pick at random. Always giving the weakest card would tell rivals that the rest are stronger."""
    return _CHANCE.choice([move for move in view.legal if usual is None or move.verb == usual.verb])


def stand_in_move(view: View, considered: Move) -> Move:
    """Sometimes play at random. Otherwise a stand-in's pass would prove that the hand holds no answer."""
    if _CHANCE.random() >= _RANDOM_SHARE:
        return considered
    verb = _CHANCE.choice(sorted({move.verb for move in view.legal}))
    return _CHANCE.choice([move for move in view.legal if move.verb == verb])
