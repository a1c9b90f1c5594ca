"""Opening a table: by command, in a new thread, or as a rematch."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot._delivery.budget import PING
from bot._delivery.permissions import require_permissions
from bot._delivery.wire import Undelivered
from bot._looks.ids import control
from bot._looks.names import plain
from bot._looks.parts import PRIMARY, button, note
from cogs._visit import Handler, Visit
from data._errors import Refusal
from data._store import ChannelTaken
from engine._computers import Level
from engine._core.rules import Rules
from engine._table import lobby, seating
from engine._table.paces import PaceName
from engine._table.sheet import Guest, Sheet

_BOARD_FIRST = 1.0  # seconds to wait for the board, so that the host's panel comes beneath it
_OFFERS_KEPT = 256
_TAKEN = "A table is already open here."


@dataclass(frozen=True)
class Wish:
    rules: Rules
    pace: PaceName
    computers: int = 0
    level: Level = "normal"
    friends: Sequence[Guest] = ()
    in_thread: bool = False


# What people asked for where a table already stood, by interaction, until they take the thread offered.
_offers: OrderedDict[str, Wish] = OrderedDict()


async def open_table(visit: Visit, wish: Wish) -> None:
    try:
        await _open(visit, wish, visit.reply.channel_id)
    except ChannelTaken:
        await _offer_thread(visit, wish)
    else:
        await visit.on_panel()


async def _open(visit: Visit, wish: Wish, channel_id: int) -> None:
    """`channel_id` is where the interaction came from, or a thread beneath that."""
    reply, hall = visit.reply, visit.venue.hall
    if not wish.in_thread and await hall.in_channel(channel_id):
        raise ChannelTaken(_TAKEN)
    beneath = wish.in_thread or channel_id != reply.channel_id
    require_permissions(reply.interaction, thread=beneath, creating=wish.in_thread)
    lobby.check_room(
        wish.rules, 1 + wish.computers + len({friend.id for friend in wish.friends} - {reply.guest.id})
    )
    visit.found = await hall.open(
        reply.guest,
        reply.guild_id,
        await _new_thread(visit, wish) if wish.in_thread else channel_id,
        wish.rules,
        wish.pace,
        computers=wish.computers,
        level=wish.level,
        friends=wish.friends,
    )
    if wish.level == "hard":
        visit.venue.thinker.warm()
    await visit.arrive()
    await visit.presenter.board.wait_until_posted(_BOARD_FIRST)


def _holds_threads(visit: Visit) -> bool:
    channel = visit.reply.interaction.channel
    return channel is not None and channel.type is discord.ChannelType.text


async def _new_thread(visit: Visit, wish: Wish) -> int:
    reply, outlet = visit.reply, visit.venue.outlet
    if not _holds_threads(visit):
        raise Refusal("A thread can be opened only from an ordinary text channel.")
    await visit.venue.hall.check_hosting(reply.guest.id)
    await outlet.budget.turn(PING)
    try:
        name = f"{wish.rules.card_file.title} with {plain(reply.guest.name)}"
        return await outlet.wire.open_thread(reply.channel_id, name)
    except Undelivered:
        raise Refusal("Discord would not open a thread here. Try again, or use another channel.") from None


async def _offer_thread(visit: Visit, wish: Wish) -> None:
    if not _holds_threads(visit):
        raise Refusal(f"{_TAKEN} Join it, or start yours in another channel.")
    key = str(visit.reply.interaction.id)
    _offers[key] = replace(wish, in_thread=True)
    if len(_offers) > _OFFERS_KEPT:
        _offers.popitem(last=False)
    offer = button("Open mine in a thread", control("thread", 0, key), PRIMARY)
    await visit.reply.open(note(f"{_TAKEN} You can join it on its board, or have your own.", offer))


async def _thread(visit: Visit) -> None:
    # Taken out first, so that a double tap opens one thread.
    wish = _offers.pop(visit.detail, None)
    if wish is None:
        raise Refusal("That offer is used up. Run the start command again, with thread set to True.")
    try:
        await open_table(visit, wish)
    except Refusal:
        _offers[visit.detail] = wish
        raise


async def _rematch(visit: Visit) -> None:
    old, guest = visit.table.sheet, visit.reply.guest
    if old.is_open:
        raise Refusal("This game is still going.")
    # The old panel is far up the channel by now, so the new game gets a new one.
    visit.reply.on_private_message = False
    wish = _same_again(old, guest)
    try:
        await _open(visit, wish, old.channel_id)
    except ChannelTaken:
        standing = await visit.venue.hall.in_channel(old.channel_id)
        if standing and _is_rematch(standing.sheet, old, guest):
            visit.found = standing
            await visit.arrive()
            await visit.on_panel(partial(standing.change, seating.join, guest))
        else:
            await _offer_thread(visit, wish)
        return
    alone = old.status == "finished" and wish.computers and old.humans == [old.seat_of(guest.id)]
    await visit.on_panel(partial(visit.table.change, lobby.start, guest) if alone else None)


def _same_again(old: Sheet, guest: Guest) -> Wish:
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


def _is_rematch(standing: Sheet, old: Sheet, guest: Guest) -> bool:
    """Whether the table in the way is the one that they want, opened by a press just before theirs."""
    open_to_them = standing.status == "lobby" or standing.seat_of(guest.id) is not None
    return standing.rules.game == old.rules.game and open_to_them


HANDLERS: dict[str, Handler] = {"thread": _thread, "rematch": _rematch}
