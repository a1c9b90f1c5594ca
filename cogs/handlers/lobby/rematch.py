"""The same table again: a rematch, a new table in place of a closed one, or an invitation kept open."""

import asyncio
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from cogs.handlers.lobby.finding import readable
from cogs.handlers.lobby.joining import take_seat
from cogs.handlers.lobby.opening import (
    TableRequest,
    offer_thread,
    open_table,
    seat_host,
    usual_request,
    welcome_host,
)
from data.errors import Refusal
from data.store import ChannelTaken
from engine.computers import LEVELS
from engine.games import GAMES
from engine.language import tr
from engine.table.actions import lobby
from engine.table.info import TableInfo, User

# By the old table, so that presses in the same instant open one rematch.
_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def _rematch(context: Context) -> None:
    """The detail may name another level for the computers."""
    old = context.table.info
    if old.is_open:
        raise Refusal(tr("This game is still going."))
    if old.night_id is not None:
        raise Refusal(tr("This table is part of a game night, which seats the next round itself."))
    level = next((level for level in LEVELS if level == context.detail), old.level)
    await _again(context, replace(_same_again(old, context.reply.user), level=level))


async def _keep_open(context: Context) -> None:
    """Turn an unanswered invitation into a slow game, even if its lobby has closed meanwhile."""
    old, user = context.table.info, context.reply.user
    if old.is_open:
        await context.table.change(lobby.set_pace, user, "slow")
        await context.show_panel()
        return
    if user.id != old.host_id:
        raise Refusal(tr("Only the host can do that."))
    request = _same_again(old, user)
    unwilling = await context.app.ping_choices.refusing_invitations(old.guild_id, old.invited)
    willing = set(old.invited) - unwilling
    invited = [
        User(seat.user_id, seat.name) for seat in old.reserved if seat.user_id and seat.user_id in willing
    ]
    await _again(context, replace(request, pace="slow", friends=[*request.friends, *invited]))


async def _again(context: Context, request: TableRequest) -> None:
    old, user, app = context.table.info, context.reply.user, context.app
    # The old panel is far up the channel by now, so the new game gets a new one.
    context.reply.on_private_message = False
    if request.private:
        await open_table(context, request)
        return
    async with _locks.setdefault(old.id, asyncio.Lock()):
        rematches = [
            info for info in readable(await app.store.open_in(old.guild_id)) if info.rematch_of == old.id
        ]
        wanted = next((info for info in rematches if _is_for(user, info, old)), None)
        if wanted and (found := await app.registry.get(wanted.id, wanted.guild_id)):
            context.found = found
            await context.arrive()
            await take_seat(context)
        elif not await _open(context, request, ask_first=any(info.status != "lobby" for info in rematches)):
            return
    await welcome_host(context)


def _is_for(user: User, rematch: TableInfo, old: TableInfo) -> bool:
    """Whether a rematch that is already open is the one that they want, and not an onlooker's own table."""
    if rematch.seat_of(user.id) is not None:
        return True
    among_players = any(seat.user_id and old.knows(seat.user_id) for seat in rematch.seats)
    return rematch.status == "lobby" and among_players and not rematch.has_removed(user.id)


async def _open(context: Context, request: TableRequest, ask_first: bool) -> bool:
    """Open it in the old table's place, or else in a thread. Returns False if a thread was only offered."""
    old, user = context.table.info, context.reply.user
    try:
        await seat_host(context, request, old.channel_id)
    except ChannelTaken:
        if ask_first or not old.knows(user.id):
            await offer_thread(context, request)
            return False
        await seat_host(context, replace(request, in_thread=True), old.channel_id)
    if old.status == "finished" and request.computers and old.humans == [old.seat_of(user.id)]:
        await context.table.change(lobby.start, user)
    return True


def _same_again(old: TableInfo, user: User) -> TableRequest:
    """The other players are invited only if it is one of them who asks."""
    others = [
        User(seat.user_id, seat.name)
        for seat in old.seats
        if seat.user_id and seat.user_id != user.id and seat.holder in ("present", "away", "retired")
    ]
    # Someone who left and was replaced makes one more than the table had.
    room = lobby.capacity(old) - 1
    friends = others[:room] if old.knows(user.id) else []
    left = old.left_seats
    computers = sum(seat.holder == "computer" and index not in left for index, seat in enumerate(old.seats))
    computers = min(computers, room - len(friends))
    return TableRequest(
        old.rules, old.pace_name, computers, old.level, friends, rematch_of=old.id, private=old.private
    )


async def _new_table(context: Context) -> None:
    if context.detail not in GAMES:
        raise BadControl
    await open_table(context, await usual_request(context, GAMES[context.detail]))


HANDLERS: dict[str, Handler] = {"rematch": _rematch, "keep-open": _keep_open, "new-table": _new_table}
