"""Finding tables: the one that a command is about, and the list of a server's."""

from collections.abc import Iterable
from contextlib import suppress

from bot.screens.lobby.tables import MOST_OWN, tables
from bot.screens.scene import Scene
from cogs.context import Context
from data.errors import Refusal
from data.store import StoredTable
from data.store.queries import games
from engine.table.info import TableInfo
from engine.table.loading import SetAside
from engine.table.stored import from_stored
from engine.table.table import Table


def readable(stored: Iterable[StoredTable]) -> list[TableInfo]:
    """One damaged table must not hide the others."""
    infos = []
    for table in stored:
        with suppress(Refusal, ValueError, LookupError, OSError):
            infos.append(from_stored(table))
    return infos


async def private_game(context: Context, game: str) -> Table | None:
    """The user's open private game of that kind in this server."""
    app, reply = context.app, context.reply
    for table_id in await app.store.look_up(games.private_games, reply.guild_id, reply.user.id, game):
        with suppress(SetAside):
            if (table := await app.registry.get(table_id, reply.guild_id)) and table.info.is_open:
                return table
    return None


async def table_meant(context: Context, game: str, action: str) -> Table | None:
    """The table that a slash command is about: the channel's, or else the user's private game.

    `hand` and `leave` need a seat, so they prefer the private game to a table at which the user has none.
    """
    here = await context.app.registry.in_channel(context.reply.channel_id)
    if action == "table" or (here and (action == "end" or here.info.knows(context.reply.user.id))):
        return here
    return await private_game(context, game) or here


async def list_tables(context: Context, game: str) -> None:
    """The user's own games are loaded, since only a loaded table knows whose move it is."""
    app, guild_id, user_id = context.app, context.reply.guild_id, context.reply.user.id
    own, others = list[Scene](), list[TableInfo]()
    for info in readable(await app.store.open_in(guild_id)):
        is_own = info.seat_of(user_id) is not None or any(seat.user_id == user_id for seat in info.reserved)
        if is_own and (len(own) < MOST_OWN or info.private):
            with suppress(Refusal):
                if table := await app.registry.get(info.id, guild_id):
                    own.append(Scene.of(table, table.info.seat_of(user_id), 0))
        elif not info.private:
            others.append(info)
    await context.reply.show(tables(own, others, await app.ping_choices.of(guild_id, user_id), game))
