"""Taking a computer's seat after the deal. A player who is alone with computers is asked first."""

from collections.abc import Sequence

from data.store import Person
from data.store.preferences import NO_DEFAULTS, PlayerDefaults
from engine.language import tr
from engine.table.draft import Draft
from engine.table.info import Seat, TableInfo, TableRefusal, User
from engine.table.results.outcome import living_humans
from engine.table.time_limits import EARLY


def free_seats(info: TableInfo, out: Sequence[int]) -> list[int]:
    """The computers' seats that a latecomer may take, or ask for."""
    if info.night_id is not None or info.private:
        return []
    return [index for index, seat in enumerate(info.seats) if seat.holder == "computer" and index not in out]


def needs_consent(info: TableInfo, out: Sequence[int] = ()) -> bool:
    return info.status == "playing" and len(living_humans(info, out)) == 1


def arrive(draft: Draft, user: User, defaults: PlayerDefaults = NO_DEFAULTS) -> None:
    """Seat the user, or else leave their request with the lone player."""
    info = draft.info
    if info.knows(user.id):
        raise TableRefusal(tr("You have left this game, so you cannot sit down again. You can still watch."))
    seat = _free_seat(draft)
    if not needs_consent(info, draft.out):
        _take_seat(draft, seat, user, defaults.auto_pass)
        draft.seat(user)
    elif info.applicant is None:
        info.applicant = Person(seat, user.id, user.name, "asking")
        info.applicant_until = draft.now + info.pace.closing
    elif info.applicant.user_id != user.id:
        raise TableRefusal(tr("Someone else has asked to join this game, and is waiting for an answer."))


def decide(draft: Draft, user: User, applicant_id: int, agreed: bool) -> None:
    """The lone player's answer. Whoever they turn down cannot ask again at this table."""
    info, applicant = draft.info, draft.info.applicant
    if draft.seat(user) in draft.out:
        raise TableRefusal(tr("Only the player at this table decides that."))
    if applicant is None or applicant.user_id != applicant_id:
        raise TableRefusal(tr("That request is no longer open."))
    info.applicant = info.applicant_until = None
    if agreed:
        _take_seat(draft, _free_seat(draft), User(applicant_id, applicant.name), None)
    else:
        info.exclude(applicant_id)


def drop_stale_request(draft: Draft) -> None:
    info, applicant = draft.info, draft.info.applicant
    if applicant is None:
        return
    is_over = draft.now + EARLY >= (info.applicant_until or 0)
    if (
        is_over
        or applicant.user_id is None
        or not needs_consent(info, draft.out)
        or not free_seats(info, draft.out)
    ):
        info.applicant = info.applicant_until = None


def _free_seat(draft: Draft) -> int:
    if not (free := free_seats(draft.info, draft.out)):
        raise TableRefusal(
            tr("No computer has a seat to give up. You can watch, or open a table in a thread.")
        )
    return free[0]


def _take_seat(draft: Draft, index: int, user: User, auto_pass: bool | None) -> None:
    info = draft.info
    moderator = info.seats[index].moderator
    info.put(index, Seat("present", user.name, user.id, info.auto_pass or auto_pass, moderator=moderator))
