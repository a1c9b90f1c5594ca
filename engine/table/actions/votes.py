"""What players decide together: ending a table, pausing it and going on."""

from collections.abc import Sequence

from engine.language import tr
from engine.table.actions import lobby
from engine.table.actions.more_time import is_clocked
from engine.table.draft import Draft
from engine.table.info import Motion, TableInfo, TableRefusal, User
from engine.table.results.outcome import has_forgotten_moderator, is_absent, last_player, living_humans
from engine.table.time_limits import EARLY


def voters(info: TableInfo, out: Sequence[int]) -> list[int]:
    """Those who must agree. Players who are away count only where one person would otherwise decide."""
    present = [index for index, seat in enumerate(info.seats) if seat.holder == "present"]
    playing = [index for index in present if index not in out]
    return playing if len(playing) > 1 else _with_a_stake(info, out) or present


def _with_a_stake(info: TableInfo, out: Sequence[int]) -> list[int]:
    living = living_humans(info, out)
    return [seat for seat in living if info.seats[seat].holder == "present" or not is_absent(info, seat)]


def has_rival(info: TableInfo, out: Sequence[int], user_id: int) -> bool:
    """Whether they are or were in this game, against someone who could still win it."""
    if info.status != "playing" or not info.knows(user_id):
        return False
    return any(info.seats[seat].user_id != user_id for seat in _with_a_stake(info, out))


def require_known_moderators(info: TableInfo) -> None:
    """Without this, a moderator who is losing could use `forget` and then overrule their own game."""
    if has_forgotten_moderator(info):
        raise TableRefusal(
            tr(
                "A moderator who played in that rated game has been forgotten, "
                "so no moderator can overrule it."
            )
        )


def is_stalled(info: TableInfo, out: Sequence[int], now: float) -> bool:
    """Whether play has stopped without anyone choosing that, so that an onlooker may end the table."""
    if info.paused:
        return not info.is_held
    lone = info.status == "playing" and len(living_humans(info, out)) == 1 and not is_clocked(info, out)
    return lone and now >= info.touched_at + info.pace.closing


def ask_to_end(draft: Draft, user: User) -> None:
    """In a game of their own against a rival, even a moderator only gets a vote."""
    info = draft.info
    impartial = not has_rival(info, draft.out, user.id)
    if impartial and info.night_id is None and is_stalled(info, draft.out, draft.now):
        draft.close("paused")
    elif impartial and user.moderator:
        require_known_moderators(info)
        draft.close("moderator")
    else:
        vote(draft, user, "end")


def _is_last_player(draft: Draft, user: User) -> bool:
    last = last_player(draft.info, draft.out)
    return last is not None and last == draft.info.seat_of(user.id)


def take_win(draft: Draft, user: User) -> None:
    if not _is_last_player(draft, user):
        raise TableRefusal(tr("Only a player whose rivals have all left can take the win."))
    draft.close("walkover")


def vote(draft: Draft, user: User, motion: Motion) -> None:
    """Propose a motion, or agree to it. It passes only on a vote, never because an opponent of it leaves."""
    info = draft.info
    if motion == "end" and _is_last_player(draft, user):
        take_win(draft, user)
        return
    _check(draft, user, motion)
    if info.status == "lobby" and (user.id == info.host_id or lobby.host_is_idle(info, draft.now)):
        draft.close("agreed")
        return
    index, deciding = draft.seat(user), voters(info, draft.out)
    if index not in deciding:
        raise TableRefusal(tr("Only those who are still playing decide that. You are free to leave."))
    expire(draft)
    if info.motion != motion:
        draft.clear_votes()
        info.vote_until = draft.now + info.pace.vote
    info.mark(index, vote=motion)
    if all(info.seats[seat].vote for seat in deciding):
        _carry(draft, motion)


def _check(draft: Draft, user: User, motion: Motion) -> None:
    info = draft.info
    if info.night_id is not None:
        raise TableRefusal(tr("This table is part of a game night. Its director can pause or end it."))
    if info.seat_of(user.id) is None:
        if info.knows(user.id) and info.status == "playing":
            raise TableRefusal(tr("You have left this game, so it is up to those who are still playing."))
        if motion == "end":
            raise TableRefusal(tr("Only its players or a moderator can end this table, unless it is paused."))
    if motion == "pause" and (info.paused or not is_clocked(info, draft.out)):
        raise TableRefusal(tr("No clock is running, so there is nothing to pause."))
    if motion == "resume" and info.paused != "agreed":
        raise TableRefusal(tr("The pause is already over."))


def _carry(draft: Draft, motion: Motion) -> None:
    info = draft.info
    draft.clear_votes()
    if motion == "end":
        draft.close("agreed")
    elif motion == "pause":
        info.set_pause("agreed")
        info.resumes_at = draft.now + info.pace.longest_pause
    else:
        info.set_pause(None)


def decline(draft: Draft, user: User) -> None:
    if draft.seat(user) not in voters(draft.info, draft.out):
        raise TableRefusal(tr("Only those who are still playing decide that."))
    draft.clear_votes()


def expire(draft: Draft) -> None:
    """End the vote, and the agreed pause, whose time is up."""
    info, now = draft.info, draft.now + EARLY
    if info.resumes_at and now >= info.resumes_at:
        info.set_pause(None)
        draft.clear_votes()
    if info.vote_until and (now >= info.vote_until or not info.motion):
        draft.clear_votes()
