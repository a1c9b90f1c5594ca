"""The same table again."""

from functools import partial

from cogs.context import Context, Handler
from cogs.handlers.opening import Wish, offer_thread, seat_host
from data.errors import Refusal
from data.store import ChannelTaken
from engine.table import lobby, seating
from engine.table.info import Guest, TableInfo


async def _rematch(context: Context) -> None:
    old, guest = context.table.info, context.reply.guest
    if old.is_open:
        raise Refusal("This game is still going.")
    # The old panel is far up the channel by now, so the new game gets a new one.
    context.reply.on_private_message = False
    wish = _same_again(old, guest)
    try:
        await seat_host(context, wish, old.channel_id)
    except ChannelTaken:
        standing = await context.venue.registry.in_channel(old.channel_id)
        if standing and _is_rematch(standing.info, old, guest):
            context.found = standing
            await context.arrive()
            await context.on_panel(partial(standing.change, seating.join, guest))
        else:
            await offer_thread(context, wish)
        return
    alone = old.status == "finished" and wish.computers and old.humans == [old.seat_of(guest.id)]
    await context.on_panel(partial(context.table.change, lobby.start, guest) if alone else None)


def _same_again(old: TableInfo, guest: Guest) -> Wish:
    """Seats are kept for the others only if it is one of them who asks."""
    others = [
        Guest(seat.user_id, seat.name)
        for seat in old.seats
        if seat.user_id and seat.user_id != guest.id and seat.holder in ("present", "away", "retired")
    ]
    # Someone who left and was replaced makes one more than the table had.
    room = lobby.capacity(old) - 1
    friends = others[:room] if old.knows(guest.id) else []
    left = {leaver.seat for leaver in old.leavers}
    computers = sum(seat.holder == "computer" and index not in left for index, seat in enumerate(old.seats))
    return Wish(old.rules, old.pace_name, min(computers, room - len(friends)), old.level, friends)


def _is_rematch(standing: TableInfo, old: TableInfo, guest: Guest) -> bool:
    """Whether the table in the way is the one that they want, opened by a press just before theirs."""
    open_to_them = standing.status == "lobby" or standing.seat_of(guest.id) is not None
    return standing.rules.game == old.rules.game and open_to_them


HANDLERS: dict[str, Handler] = {"rematch": _rematch}
