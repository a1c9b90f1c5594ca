"""Opening a table: in the channel, or in a new thread."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import discord

from bot.delivery.budget import PING
from bot.delivery.permissions import require_permissions
from bot.delivery.wire import Undelivered
from bot.screens.ids import control
from bot.screens.names import plain
from bot.screens.parts import PRIMARY, button, note
from cogs.context import Context, Handler
from data.errors import Refusal
from data.store import ChannelTaken
from engine.computers import Level
from engine.core.rules import Rules
from engine.table import lobby
from engine.table.info import Guest
from engine.table.paces import PaceName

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


async def open_table(context: Context, wish: Wish) -> None:
    try:
        await seat_host(context, wish, context.reply.channel_id)
    except ChannelTaken:
        await offer_thread(context, wish)
    else:
        await context.on_panel()


async def seat_host(context: Context, wish: Wish, channel_id: int) -> None:
    """`channel_id` is where the interaction came from, or a thread beneath that."""
    reply, registry = context.reply, context.venue.registry
    if not wish.in_thread and await registry.in_channel(channel_id):
        raise ChannelTaken(_TAKEN)
    beneath = wish.in_thread or channel_id != reply.channel_id
    require_permissions(reply.interaction, thread=beneath, creating=wish.in_thread)
    lobby.check_room(
        wish.rules, 1 + wish.computers + len({friend.id for friend in wish.friends} - {reply.guest.id})
    )
    context.found = await registry.open(
        reply.guest,
        reply.guild_id,
        await _new_thread(context, wish) if wish.in_thread else channel_id,
        wish.rules,
        wish.pace,
        computers=wish.computers,
        level=wish.level,
        friends=wish.friends,
    )
    if wish.level == "hard":
        context.venue.thinker.warm()
    await context.arrive()
    await context.presenter.board.wait_until_posted(_BOARD_FIRST)


def _holds_threads(context: Context) -> bool:
    channel = context.reply.interaction.channel
    return channel is not None and channel.type is discord.ChannelType.text


async def _new_thread(context: Context, wish: Wish) -> int:
    reply, delivery = context.reply, context.venue.delivery
    if not _holds_threads(context):
        raise Refusal("A thread can be opened only from an ordinary text channel.")
    await context.venue.registry.check_hosting(reply.guest.id)
    await delivery.budget.turn(PING)
    try:
        name = f"{wish.rules.card_file.title} with {plain(reply.guest.name)}"
        return await delivery.wire.open_thread(reply.channel_id, name)
    except Undelivered:
        raise Refusal("Discord would not open a thread here. Try again, or use another channel.") from None


async def offer_thread(context: Context, wish: Wish) -> None:
    if not _holds_threads(context):
        raise Refusal(f"{_TAKEN} Join it, or start yours in another channel.")
    key = str(context.reply.interaction.id)
    _offers[key] = replace(wish, in_thread=True)
    if len(_offers) > _OFFERS_KEPT:
        _offers.popitem(last=False)
    offer = button("Open mine in a thread", control("thread", 0, key), PRIMARY)
    await context.reply.open(note(f"{_TAKEN} You can join it on its board, or have your own.", offer))


async def _thread(context: Context) -> None:
    # Taken out first, so that a double tap opens one thread.
    wish = _offers.pop(context.detail, None)
    if wish is None:
        raise Refusal("That offer is used up. Run the start command again, with thread set to True.")
    try:
        await open_table(context, wish)
    except Refusal:
        _offers[context.detail] = wish
        raise


HANDLERS: dict[str, Handler] = {"thread": _thread}
