"""The same table again, and a new one in place of one that is closed or gone."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.screens import lines
from bot.screens.components.builders import SUCCESS, Button, button, note
from bot.screens.components.ids import Control, control
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from cogs.handlers.opening import Wish, offer_thread, open_table, seat_host, welcome_host
from cogs.handlers.seating import take_seat
from cogs.handlers.settings import usual_wish
from data.errors import Refusal
from data.store import ChannelTaken, StoreError
from engine.games import GAMES
from engine.language import tr
from engine.table.actions import lobby
from engine.table.info import TableClosed, TableInfo, User
from engine.table.loading import NotLoaded, SetAside
from engine.table.stored import from_stored

# By the old table, so that presses in the same instant open one rematch.
_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def _rematch(context: Context) -> None:
    old, user = context.table.info, context.reply.user
    if old.is_open:
        raise Refusal(tr("This game is still going."))
    if old.night_id is not None:
        raise Refusal(tr("This table is part of a game night, which seats the next round itself."))
    # The old panel is far up the channel by now, so the new game gets a new one.
    context.reply.on_private_message = False
    async with _turns.setdefault(old.id, asyncio.Lock()):
        rematches = await _rematches(context, old)
        standing = next((info for info in rematches if _is_for(user, info, old)), None)
        if standing and (found := await context.app.registry.get(standing.id, standing.guild_id)):
            context.found = found
            await context.arrive()
            await take_seat(context)
        elif not await _open(context, old, ask_first=any(info.status != "lobby" for info in rematches)):
            return
    await welcome_host(context)


async def _rematches(context: Context, old: TableInfo) -> list[TableInfo]:
    found = []
    for stored in await context.app.store.open_in(old.guild_id):
        with suppress(Refusal, ValueError, LookupError):  # a damaged table is nobody's rematch
            if (info := from_stored(stored)).rematch_of == old.id:
                found.append(info)
    return found


def _is_for(user: User, standing: TableInfo, old: TableInfo) -> bool:
    """Whether a rematch that is already open is the one that they want, and not an onlooker's own table."""
    if standing.seat_of(user.id) is not None:
        return True
    among_players = any(seat.user_id and old.knows(seat.user_id) for seat in standing.seats)
    return standing.status == "lobby" and among_players and not standing.has_removed(user.id)


async def _open(context: Context, old: TableInfo, ask_first: bool) -> bool:
    """In the old table's place, or else in a thread. False if that was only offered."""
    user = context.reply.user
    wish = _same_again(old, user)
    try:
        await seat_host(context, wish, old.channel_id)
    except ChannelTaken:
        if ask_first or not old.knows(user.id):
            await offer_thread(context, wish)
            return False
        await seat_host(context, replace(wish, in_thread=True), old.channel_id)
    if old.status == "finished" and wish.computers and old.humans == [old.seat_of(user.id)]:
        await context.table.change(lobby.start, user)
    return True


def _same_again(old: TableInfo, user: User) -> Wish:
    """Seats are kept for the others only if it is one of them who asks."""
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
    return Wish(old.rules, old.pace_name, computers, old.level, friends, rematch_of=old.id)


@asynccontextmanager
async def no_dead_end(context: Context, clicked: Control) -> AsyncIterator[None]:
    """A click that is refused because its table is closed, set aside or gone is offered a new one."""
    try:
        yield
    except (StoreError, NotLoaded):
        raise
    except Refusal as refusal:
        table = context.found
        if clicked.table_id and table is None:
            words = (
                str(refusal) if isinstance(refusal, SetAside) else tr("That table was closed, and is gone.")
            )
            await context.reply.open(note(words, *_new_table_buttons(context)))
        elif table and table.info.status == "closed" and _wanted_to_play(clicked, refusal):
            scene = context.scene()
            await context.reply.open(note(lines.halt(scene) or "", *lines.after_buttons(scene)))
        else:
            raise


def _wanted_to_play(clicked: Control, refusal: Refusal) -> bool:
    return isinstance(refusal, TableClosed) or clicked.action in ("hand", "options")


def _new_table_buttons(context: Context) -> list[Button]:
    """Only the clicked message still knows the game."""
    source = context.reply.interaction.message
    shown = json.dumps([part.to_dict() for part in source.components], ensure_ascii=False) if source else ""
    named = [name for name, game in GAMES.items() if game.card_file.title in shown]
    if len(named) == 1:
        return [button(tr("New table"), control("new-table", 0, named[0]), SUCCESS)]
    return [
        button(tr("New table: {game}", game=game.card_file.title), control("new-table", 0, name), SUCCESS)
        for name, game in GAMES.items()
    ]


async def _new_table(context: Context) -> None:
    if context.detail not in GAMES:
        raise BadControl
    await open_table(context, await usual_wish(context, GAMES[context.detail]))


HANDLERS: dict[str, Handler] = {"rematch": _rematch, "new-table": _new_table}
