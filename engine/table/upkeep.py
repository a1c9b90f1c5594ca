"""What follows from any change to a table: auto-passes, the host, pauses, deadlines and the end."""

from engine.table.draft import Draft
from engine.table.paces import LONE_CLOSING
from engine.table.seating import vacate, voters


def settle(draft: Draft, was_paused: bool) -> None:
    info = draft.info
    if info.is_open:
        _vacate_the_forgotten(draft)
        _auto_pass(draft)
        _end_if_over(draft)
    if not info.is_open:
        info.paused = info.deadline = info.closes_at = None
        return
    _pass_host_on(draft)
    living = [info.seats[index] for index in draft.living_humans]
    if living and all(seat.holder == "away" for seat in living):
        info.paused = info.paused or "away"
    elif info.paused == "away":
        info.paused = None
    _set_deadline(draft, clocked=len(living) > 1 and not info.paused)
    if info.status == "lobby":
        info.closes_at = info.touched_at + info.pace.closing
    elif not info.paused:
        if len(living) <= 1 and info.closes_at is None:
            info.touched_at = draft.now  # someone who has just been left alone has their day from now
        info.closes_at = info.touched_at + LONE_CLOSING if len(living) <= 1 else None
    elif not was_paused:
        info.closes_at = draft.now + info.pace.closing


def wake_at(draft: Draft) -> float | None:
    """When the table next has something to do unasked."""
    info = draft.info
    if info.status == "playing" and not info.paused:
        assert draft.state
        if any(info.seats[seat].holder != "present" for seat in draft.state.awaited()):
            return draft.now
    return min((moment for moment in (info.deadline, info.closes_at) if moment is not None), default=None)


def _vacate_the_forgotten(draft: Draft) -> None:
    for index, seat in reversed(list(enumerate(draft.info.seats))):
        if seat.user_id is None and seat.holder in ("present", "away", "reserved"):
            vacate(draft, index)


def _auto_pass(draft: Draft) -> None:
    while draft.state and draft.public and draft.public.phase == "window":
        state, seats = draft.state, draft.info.seats
        willing = (
            seat for seat in state.awaited() if seats[seat].auto_pass and seats[seat].holder == "present"
        )
        passer = next((seat for seat in willing if len(state.legal(seat)) == 1), None)
        if passer is None:
            return
        draft.apply(state.legal(passer)[0], "player")


def _end_if_over(draft: Draft) -> None:
    info = draft.info
    deciding = voters(info, tuple(draft.out))
    if draft.public and draft.public.result:
        info.status = "finished"
    elif not info.humans:
        draft.close("deserted")
    elif deciding and all(info.seats[index].wants_end for index in deciding):
        draft.close("agreed")


def _pass_host_on(draft: Draft) -> None:
    info = draft.info
    humans = [info.seats[index] for index in info.humans]
    fit = [seat.user_id for seat in humans if seat.holder == "present"] or [seat.user_id for seat in humans]
    if info.host_id not in fit:
        info.host_id, info.host_seen_at = fit[0], draft.now


def _set_deadline(draft: Draft, clocked: bool) -> None:
    info, public = draft.info, draft.public
    # Who was asked, not who is still awaited: a countdown that vanished would tell who has passed.
    if not (clocked and public and any(info.seats[seat].holder == "present" for seat in public.asked)):
        info.deadline = None
    elif info.deadline is None:
        info.deadline = draft.now + (info.turn_left if public.phase == "turn" else info.pace.answer)
