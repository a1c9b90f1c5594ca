"""Which tables have a clock, and asking for more time on it."""

from collections.abc import Sequence

from engine.language import tr
from engine.table.draft import Draft
from engine.table.info import TableInfo, TableRefusal, User
from engine.table.results.outcome import living_humans
from engine.table.time_limits import MOST_EXTENSIONS


def is_clocked(info: TableInfo, out: Sequence[int]) -> bool:
    """A game that was dealt to people alone keeps its pace, whoever leaves it."""
    among_people = not info.with_computers or info.night_id is not None
    return info.status == "playing" and len(living_humans(info, out)) > (0 if among_people else 1)


def extensions_left(info: TableInfo, seat: int) -> int:
    return MOST_EXTENSIONS - info.seats[seat].extensions


def extend(draft: Draft, user: User, left: int) -> None:
    """Add the open question's time once more. `left` is what the user saw, so a double tap counts once."""
    info, public, seat = draft.info, draft.public, draft.seat(user)
    if public is None or draft.time_left is None or seat not in public.asked:
        raise TableRefusal(tr("Your clock is not running, so you need no more time."))
    if not extensions_left(info, seat):
        raise TableRefusal(tr("You have had all your extra time in this game."))
    if left != extensions_left(info, seat):
        return
    info.mark(seat, extensions=info.seats[seat].extensions + 1)
    extra = info.pace.turn if public.phase == "turn" else info.pace.answer
    info.deadline = draft.now + draft.time_left + extra
