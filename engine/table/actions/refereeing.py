"""What a moderator or a game night may do to a table. The caller has checked their right to."""

from collections.abc import Sequence

from engine.language import tr
from engine.table.actions.seating import vacate
from engine.table.actions.votes import has_rival, require_known_moderators
from engine.table.draft import Draft
from engine.table.info import TableInfo, TableRefusal, User


class NotSeated(TableRefusal):
    """The person has no seat to take away."""


def replace(draft: Draft, user_id: int, by: User | None = None) -> None:
    """Give a player's seat to a computer, as if they had left. In a lobby, free it."""
    info = draft.info
    seats = (index for index, seat in enumerate(info.seats) if seat.holder != "retired")
    index = next((index for index in seats if info.seats[index].user_id == user_id), None)
    if index is None:
        raise NotSeated(tr("That person has no seat at this table."))
    if by and by.id != user_id:
        require_impartial(info, draft.out, by)
    info.exclude(user_id)
    vacate(draft, index)


def require_impartial(info: TableInfo, out: Sequence[int], by: User) -> None:
    """Before someone takes another's seat away, which in a rated game is a loss."""
    if info.rated and has_rival(info, out, by.id):
        raise TableRefusal(tr("This is a rated game of your own, so another moderator must do that."))
    require_known_moderators(info)


def hold(draft: Draft, held: bool) -> None:
    """Stop a night's table, or let it go on."""
    if held:
        draft.info.set_pause("night")
    elif draft.info.paused == "night":
        draft.info.set_pause(None)
