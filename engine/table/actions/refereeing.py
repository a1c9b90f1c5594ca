"""What a moderator or a game night may do to a table. The caller has checked their right to."""

from collections.abc import Sequence

from engine.language import tr
from engine.table.actions.seating import vacate
from engine.table.actions.votes import has_rival, require_known_moderators
from engine.table.draft import Draft
from engine.table.info import TableInfo, TableRefusal, User


class NotSeated(TableRefusal):
    """The person has no seat to take away."""


def replace(draft: Draft, user_id: int, by: User) -> None:
    """Unseat a player, and keep them from sitting down at this table again."""
    unseat(draft, user_id, by)
    draft.info.exclude(user_id)


def unseat(draft: Draft, user_id: int, by: User | None = None) -> None:
    """Give a player's seat to a computer, as if they had left. In a lobby, free it."""
    info = draft.info
    if info.applicant and info.applicant.user_id == user_id:
        info.applicant = info.applicant_until = None
        return
    seats = (index for index, seat in enumerate(info.seats) if seat.holder != "retired")
    index = next((index for index in seats if info.seats[index].user_id == user_id), None)
    if index is None:
        raise NotSeated(tr("That person has no seat at this table."))
    if by and by.id != user_id:
        _require_impartial(info, draft.out, by)
    vacate(draft, index)


def _require_impartial(info: TableInfo, out: Sequence[int], by: User) -> None:
    """Losing a seat in a rated game costs rating, so a rival cannot be the one to take it."""
    if info.rated and has_rival(info, out, by.id):
        raise TableRefusal(tr("This is a rated game of your own, so another moderator must do that."))
    require_known_moderators(info)


def hold(draft: Draft, held: bool) -> None:
    """Stop a night's table, or let it go on."""
    if held:
        draft.info.set_pause("night")
    elif draft.info.paused == "night":
        draft.info.set_pause(None)
