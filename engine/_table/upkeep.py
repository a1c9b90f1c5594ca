"""What follows from any change to a table: auto-passes, the host, pauses, deadlines and the end."""

from engine._table.draft import Draft
from engine._table.paces import LONE_CLOSING
from engine._table.seating import vacate, voters


def settle(draft: Draft, was_paused: bool) -> None:
    sheet = draft.sheet
    if sheet.is_open:
        _vacate_the_forgotten(draft)
        _auto_pass(draft)
        _end_if_over(draft)
    if not sheet.is_open:
        sheet.paused = sheet.deadline = sheet.closes_at = None
        return
    _pass_host_on(draft)
    living = [sheet.seats[index] for index in draft.living_humans]
    if living and all(seat.holder == "away" for seat in living):
        sheet.paused = sheet.paused or "away"
    elif sheet.paused == "away":
        sheet.paused = None
    _set_deadline(draft, clocked=len(living) > 1 and not sheet.paused)
    if sheet.status == "lobby":
        sheet.closes_at = sheet.touched_at + sheet.pace.closing
    elif not sheet.paused:
        if len(living) <= 1 and sheet.closes_at is None:
            sheet.touched_at = draft.now  # someone who has just been left alone has their day from now
        sheet.closes_at = sheet.touched_at + LONE_CLOSING if len(living) <= 1 else None
    elif not was_paused:
        sheet.closes_at = draft.now + sheet.pace.closing


def wake_at(draft: Draft) -> float | None:
    """When the table next has something to do unasked."""
    sheet = draft.sheet
    if sheet.status == "playing" and not sheet.paused:
        assert draft.state
        if any(sheet.seats[seat].holder != "present" for seat in draft.state.awaited()):
            return draft.now
    return min((moment for moment in (sheet.deadline, sheet.closes_at) if moment is not None), default=None)


def _vacate_the_forgotten(draft: Draft) -> None:
    for index, seat in reversed(list(enumerate(draft.sheet.seats))):
        if seat.user_id is None and seat.holder in ("present", "away", "reserved"):
            vacate(draft, index)


def _auto_pass(draft: Draft) -> None:
    while draft.state and draft.public and draft.public.phase == "window":
        state, seats = draft.state, draft.sheet.seats
        willing = (
            seat for seat in state.awaited() if seats[seat].auto_pass and seats[seat].holder == "present"
        )
        passer = next((seat for seat in willing if len(state.legal(seat)) == 1), None)
        if passer is None:
            return
        draft.apply(state.legal(passer)[0], "player")


def _end_if_over(draft: Draft) -> None:
    sheet = draft.sheet
    deciding = voters(sheet, tuple(draft.out))
    if draft.public and draft.public.result:
        sheet.status = "finished"
    elif not sheet.humans:
        draft.close("deserted")
    elif deciding and all(sheet.seats[index].wants_end for index in deciding):
        draft.close("agreed")


def _pass_host_on(draft: Draft) -> None:
    sheet = draft.sheet
    humans = [sheet.seats[index] for index in sheet.humans]
    fit = [seat.user_id for seat in humans if seat.holder == "present"] or [seat.user_id for seat in humans]
    if sheet.host_id not in fit:
        sheet.host_id, sheet.host_seen_at = fit[0], draft.now


def _set_deadline(draft: Draft, clocked: bool) -> None:
    sheet, public = draft.sheet, draft.public
    # Who was asked, not who is still awaited: a countdown that vanished would tell who has passed.
    if not (clocked and public and any(sheet.seats[seat].holder == "present" for seat in public.asked)):
        sheet.deadline = None
    elif sheet.deadline is None:
        sheet.deadline = draft.now + (sheet.turn_left if public.phase == "turn" else sheet.pace.answer)
