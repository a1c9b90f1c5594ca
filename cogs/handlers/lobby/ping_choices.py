"""Choosing which pings to get, and alerting those who asked to hear of new tables."""

from contextlib import suppress
from functools import partial
from typing import Literal

import discord

from bot.screens.lobby.tables import choice_made
from cogs.context import Context, Handler
from cogs.handlers.lobby.finding import list_tables
from data.store import StoreError
from engine.games import GAMES


async def alert_subscribers(context: Context) -> None:
    """Not from a private thread, since a mention there would add its reader to the thread."""
    app, reply = context.app, context.reply
    channel = reply.interaction.channel
    if channel is not None and channel.type is discord.ChannelType.private_thread:
        return
    with suppress(StoreError):  # the table is open, and its host must still get their panel
        members = set(await app.ping_choices.subscribers(reply.guild_id)) - {reply.user.id}
        if members:
            members -= set(await app.referee.barred_among(reply.guild_id, [*members]))
            context.presenter.pings.alert(
                await app.ping_choices.take_alerts(reply.guild_id, members, app.clock.now())
            )


async def _choose(kind: Literal["invitations", "alerts"], context: Context) -> None:
    """The detail is 0 or 1. On the list of tables the game follows, and the list is drawn again."""
    reply, (on, _, game) = context.reply, context.detail.partition(":")
    await context.app.ping_choices.choose(reply.guild_id, reply.user.id, reply.user.name, kind, on == "1")
    if game in GAMES:
        await list_tables(context, game)
    else:
        await reply.show(choice_made(kind, on == "1"))


HANDLERS: dict[str, Handler] = {
    "invitations": partial(_choose, "invitations"),
    "alerts": partial(_choose, "alerts"),
}
