"""Opening a table: by command, in a new thread, or as a rematch."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace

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
from engine._table.sheet import Guest

_BOARD_FIRST = 1.0  # seconds to wait for the board, so that the host's panel comes beneath it
_OFFERS_KEPT = 256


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
    if await _opened(visit, wish):
        await visit.on_panel()


async def _opened(visit: Visit, wish: Wish) -> bool:
    reply, hall = visit.reply, visit.venue.hall
    if not wish.in_thread and await hall.in_channel(reply.channel_id):
        await _offer_thread(visit, wish)
        return False
    require_permissions(reply.interaction, thread=wish.in_thread, creating=wish.in_thread)
    lobby.check_room(
        wish.rules, 1 + wish.computers + len({friend.id for friend in wish.friends} - {reply.guest.id})
    )
    channel_id = await _new_thread(visit, wish) if wish.in_thread else reply.channel_id
    try:
        visit.found = await hall.open(
            reply.guest,
            reply.guild_id,
            channel_id,
            wish.rules,
            wish.pace,
            computers=wish.computers,
            level=wish.level,
            friends=wish.friends,
        )
    except ChannelTaken:
        await _offer_thread(visit, wish)
        return False
    if wish.level == "hard":
        visit.venue.thinker.warm()
    await visit.arrive()
    await visit.presenter.board.wait_until_posted(_BOARD_FIRST)
    return True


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
    words = "A table is already open here."
    if not _holds_threads(visit):
        raise Refusal(f"{words} Join it, or start yours in another channel.")
    key = str(visit.reply.interaction.id)
    _offers[key] = replace(wish, in_thread=True)
    if len(_offers) > _OFFERS_KEPT:
        _offers.popitem(last=False)
    offer = button("Open mine in a thread", control("thread", 0, key), PRIMARY)
    await visit.reply.open(note(f"{words} You can join it on its board, or have your own.", offer))


async def _thread(visit: Visit) -> None:
    wish = _offers.pop(visit.detail, None)
    if wish is None:
        raise Refusal("That offer is used up. Run the start command again, with thread set to True.")
    await open_table(visit, wish)


async def _rematch(visit: Visit) -> None:
    old, guest = visit.table.sheet, visit.reply.guest
    if old.is_open:
        raise Refusal("This game is still going.")
    standing = await visit.venue.hall.in_channel(visit.reply.channel_id)
    if standing and standing.sheet.status == "lobby":
        # Somebody else pressed Rematch first.
        visit.found = standing
        await visit.on_panel(lambda: standing.change(seating.join, guest))
        return
    people = [Guest(seat.user_id, seat.name) for seat in old.seats if seat.user_id and seat.is_human]
    friends = [person for person in people if person.id != guest.id] if old.knows(guest.id) else []
    left = {leaver.seat for leaver in old.leavers}
    computers = sum(seat.holder == "computer" and index not in left for index, seat in enumerate(old.seats))
    if await _opened(visit, Wish(old.rules, old.pace_name, computers, old.level, friends)):
        alone = old.status == "finished" and computers and len(people) == 1 and not friends
        # The old panel is far up the channel by now, so the new game gets a new one.
        visit.reply.on_private_message = False
        await visit.on_panel((lambda: visit.table.change(lobby.start, guest)) if alone else None)


HANDLERS: dict[str, Handler] = {"thread": _thread, "rematch": _rematch}
