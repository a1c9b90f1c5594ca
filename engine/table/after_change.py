"""What follows from any change to a table: a deal, automatic answers, pauses, deadlines and the end."""

from engine.table.actions import dealing, latecomers, playing, votes
from engine.table.actions.more_time import is_clocked
from engine.table.actions.seating import vacate
from engine.table.draft import Draft
from engine.table.results.outcome import last_player, living_humans
from engine.table.time_limits import EARLY, LEAST_AFTER_PAUSE, LONG_CLOSING, PRIVATE_CLOSING


def settle(draft: Draft) -> None:
    """Runs after every action, and when a timer fires. It sets the time limit that every open table has."""
    info = draft.info
    if info.is_open:
        _vacate_the_forgotten(draft)
        votes.expire(draft)
        if info.status == "lobby" and info.humans:
            dealing.deal_if_due(draft)
        dealing.note_unanswered(draft)
        if not info.is_held:
            playing.answer_automatically(draft)
        latecomers.drop_stale_request(draft)
        if draft.public and draft.public.result:
            info.status = "finished"
        elif not info.humans:
            draft.close("deserted")
    if not info.is_open:
        _finish(draft)
        return
    if info.night_id is None:
        _pass_host_on(draft)
    living = [info.seats[index] for index in living_humans(info, draft.out)]
    if living and all(seat.holder == "away" for seat in living):
        info.set_pause(info.paused or "away")
    elif info.paused == "away":
        info.set_pause(None)
    clocked = is_clocked(info, draft.out)
    _set_deadline(draft, clocked and not info.paused)
    _set_closing(draft, clocked)


def wake_at(draft: Draft) -> float | None:
    """When the table next has something to do unasked."""
    info = draft.info
    if info.status == "playing" and not info.paused:
        assert draft.state
        if any(info.seats[seat].holder != "present" for seat in draft.state.awaited()):
            return draft.now
    return info.next_due(info.deadline, info.closes_at)


def _vacate_the_forgotten(draft: Draft) -> None:
    for index, seat in reversed(list(enumerate(draft.info.seats))):
        if seat.user_id is None and seat.holder in ("present", "away", "reserved"):
            vacate(draft, index)


def _finish(draft: Draft) -> None:
    info, public = draft.info, draft.public
    draft.clear_votes()
    info.set_pause(None)
    info.deadline = info.closes_at = info.deals_at = info.answer_by = None
    info.applicant = info.applicant_until = None
    info.excluded, info.standing, info.refused_forms = (), {}, {}
    if public is None:
        return
    if public.result:
        info.winner = public.result.winner
        info.played_for = None if info.dealt_at is None else draft.now - info.dealt_at
    else:
        # Whoever stayed after all rivals had left wins, whatever closed the table.
        info.winner = last_player(info, draft.out)


def _pass_host_on(draft: Draft) -> None:
    info = draft.info
    humans = [info.seats[index] for index in info.humans]
    fit = [seat.user_id for seat in humans if seat.holder == "present"] or [seat.user_id for seat in humans]
    if info.host_id not in fit:
        info.host_id, info.host_seen_at = fit[0], draft.now


def _set_deadline(draft: Draft, running: bool) -> None:
    info, public = draft.info, draft.public
    # This goes by who was asked, not who is still awaited: a countdown that vanished would show a pass.
    if not (running and public and any(info.seats[seat].holder == "present" for seat in public.asked)):
        info.stop_clock(draft.time_left)
    elif info.deadline is None:
        if info.time_kept is not None:
            allowed = max(info.time_kept, LEAST_AFTER_PAUSE)
        else:
            allowed = info.turn_left if public.phase == "turn" else info.pace.answer
        info.deadline = draft.now + max(allowed, info.pace.shortest)
        info.time_kept, info.reminded = None, False
    elif info.remind_at and draft.now + EARLY >= info.remind_at:
        info.reminded = True


def _set_closing(draft: Draft, clocked: bool) -> None:
    info = draft.info
    long_wait = PRIVATE_CLOSING if info.private else max(info.pace.closing, LONG_CLOSING)
    if info.status == "lobby":
        info.closes_at = info.touched_at + info.pace.closing
    elif info.paused == "agreed" or (clocked and not info.paused):
        info.closes_at = None
    elif info.paused:
        info.closes_at = info.closes_at or draft.now + (
            info.pace.closing if info.night_id is None and not info.private else long_wait
        )
    else:
        if info.closes_at is None:
            info.touched_at = draft.now  # a player who has just been left alone gets the full time
        info.closes_at = info.touched_at + long_wait
