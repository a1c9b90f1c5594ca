"""Opening a table: in the channel, in a new thread, or as a private game."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

import discord
from cachetools import FIFOCache

from bot import limits
from bot.app import App
from bot.art import lettering
from bot.delivery.permissions import require_membership, require_permissions
from bot.delivery.threads import home_for_threads, is_own_thread, open_thread
from bot.screens.components.builders import PRIMARY, button, note
from bot.screens.components.ids import control
from bot.screens.components.names import forget_names, plain
from bot.screens.play.ping import way_to_thread
from cogs.context import Context, Handler
from cogs.handlers.lobby.finding import private_game
from cogs.handlers.lobby.ping_choices import alert_subscribers
from data.errors import Refusal
from data.store import ChannelTaken
from engine.computers import LEVELS, Level
from engine.core.game import Game
from engine.language import listed, speaking, tr
from engine.rules.resolved import Rules
from engine.rules_files import check_cost
from engine.table.actions import lobby
from engine.table.info import User
from engine.table.time_limits import PACES, PaceName

_BOARD_FIRST = 1.0  # seconds that an idle bot waits for the board, so that the host's panel comes beneath it


@dataclass(frozen=True)
class TableRequest:
    """The table that someone asks for, by a command, a challenge or a rematch."""

    rules: Rules
    pace: PaceName
    computers: int = 0
    level: Level = "normal"
    friends: Sequence[User] = ()  # they are invited
    in_thread: bool = False
    rematch_of: int | None = None  # the table whose series this one continues
    all_auto_pass: bool = False
    private: bool = False


@dataclass(slots=True)
class _ThreadOffer:
    """A request that was made where a table already stood, kept until its host takes the thread offered."""

    host_id: int
    request: TableRequest
    taken: bool = False


_offers: FIFOCache[str, _ThreadOffer] = FIFOCache(256)  # by interaction
_private_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by user


async def usual_request(context: Context, game: Game) -> TableRequest:
    """A table as this server's moderators have saved it."""
    app, guild_id = context.app, context.reply.guild_id
    rules, setup = await app.default_rules(guild_id, game), await app.setups.default(guild_id, game.name)
    # A damaged default must not stop a server from playing.
    pace: PaceName = next((name for name in PACES if name == setup.pace), "live")
    level: Level = next((name for name in LEVELS if name == setup.level), "normal")
    return TableRequest(rules, pace, level=level, all_auto_pass=setup.auto_pass)


def as_friends(members: Sequence[discord.User | discord.Member]) -> list[User]:
    if any(member.bot for member in members):
        raise Refusal(tr("A bot cannot be invited. To play against computers, use the start command."))
    return [User(member.id, member.display_name) for member in members]


async def open_table(context: Context, request: TableRequest) -> None:
    """Open it, and answer the interaction."""
    if request.private:
        await _open_private(context, request)
        return
    try:
        await seat_host(context, request, context.reply.channel_id)
    except ChannelTaken:
        await offer_thread(context, request)
    else:
        await welcome_host(context)


async def _open_private(context: Context, request: TableRequest) -> None:
    """A member has one private game of each kind in a server, so asking again brings that one back."""
    reply, app, notice = context.reply, context.app, None
    if request.friends or request.in_thread:
        raise Refusal(tr("A private game is for you and computers alone, so it takes no friends or thread."))
    await app.require_welcome(reply.guild_id, reply.user.id)
    async with _private_locks.setdefault(reply.user.id, asyncio.Lock()):
        if found := await private_game(context, request.rules.game):
            context.found = found
            notice = tr("Your private game is still going. To start another, end this one under Options.")
        else:
            app.limits.spend(limits.TABLES, reply.user.id)
            await _register(context, replace(request, computers=request.computers or 1), reply.channel_id)
    await context.arrive()
    await context.show_panel(notice=notice)


async def seat_host(context: Context, request: TableRequest, channel_id: int) -> None:
    """Open a public table. `channel_id` is where the interaction came from, or a thread beneath that."""
    reply, app = context.reply, context.app
    await app.require_welcome(reply.guild_id, reply.user.id)
    if not request.in_thread and await app.registry.in_channel(channel_id):
        raise ChannelTaken(tr("A table is already open here."))
    elsewhere = request.in_thread or channel_id != reply.channel_id
    require_permissions(reply.interaction, thread=elsewhere, creating=request.in_thread)
    if not elsewhere:
        await require_membership(reply)
    if request.in_thread and home_for_threads(reply.interaction) is None:
        raise Refusal(tr("A thread can be opened only from an ordinary text channel."))
    request, unpinged = await _invitable(context, request)
    check_cost(request.rules)  # a server's default, or a rematch's rules, may be older than today's limits
    lobby.check_room(request.rules, 1 + request.computers + len(request.friends))
    await app.registry.check_hosting(reply.user.id)
    _spend_limits(context, request, unpinged)
    if request.in_thread:
        channel_id = await _new_thread(context, request)
    await _register(context, request, channel_id, unpinged)
    await context.arrive()
    if not (request.friends or request.computers or request.rematch_of):
        await alert_subscribers(context)
    if not elsewhere and not app.delivery.backlog.was_behind:
        await context.presenter.board.wait_until_posted(_BOARD_FIRST)


async def _invitable(context: Context, request: TableRequest) -> tuple[TableRequest, set[int]]:
    """Refuse friends who cannot be invited. A rematch drops the barred, and returns who wants no ping."""
    app, guild_id = context.app, context.reply.guild_id
    named = {friend.id: friend for friend in request.friends if friend.id != context.reply.user.id}
    barred = await app.referee.barred_among(guild_id, [*named])
    if barred and not request.rematch_of:
        names = listed(plain(named[user_id].name) for user_id in sorted(barred))
        raise Refusal(tr("{names} cannot be invited to this server’s tables.", names=names))
    friends = [friend for friend in named.values() if friend.id not in barred]
    unpinged = await app.ping_choices.refusing_invitations(guild_id, [friend.id for friend in friends])
    if unpinged and not request.rematch_of:
        names = listed(plain(named[user_id].name) for user_id in sorted(unpinged))
        raise Refusal(
            tr(
                "Invitations are turned off for {names}. Open a table without them, and they can press Join.",
                names=names,
            )
        )
    return replace(request, friends=friends), unpinged


def _spend_limits(context: Context, request: TableRequest, unpinged: set[int]) -> None:
    pinged = [friend for friend in request.friends if friend.id not in unpinged]
    uses = [limits.Use(limits.UNANSWERED_INVITATIONS, friend.id, plain(friend.name)) for friend in pinged]
    uses.append(limits.Use(limits.TABLES))
    if request.in_thread:
        uses.append(limits.Use(limits.THREADS))
    if pinged and not request.rematch_of:
        uses.append(limits.Use(limits.INVITATIONS))
    context.app.limits.spend_together(context.reply.user.id, uses)


async def _register(
    context: Context, request: TableRequest, channel_id: int, unpinged: set[int] | None = None
) -> None:
    reply, app = context.reply, context.app
    in_own_thread = channel_id == reply.channel_id and is_own_thread(reply.interaction)
    context.found = await app.registry.open(
        reply.user,
        reply.guild_id,
        channel_id,
        request.rules,
        request.pace,
        computers=request.computers,
        level=request.level,
        friends=request.friends,
        rematch_of=request.rematch_of,
        all_auto_pass=request.all_auto_pass,
        unpinged=unpinged or (),
        own_thread=request.in_thread or (in_own_thread and not request.private),
        private=request.private,
    )
    if request.level == "hard":
        app.thinker.warm()


async def welcome_host(context: Context) -> None:
    """Answer with their panel. One can only be shown where they clicked, so a thread's comes later."""
    if context.table.info.channel_id == context.reply.channel_id:
        await context.show_panel()
    else:
        await context.reply.show(way_to_thread(context.scene()))


async def _new_thread(context: Context, request: TableRequest) -> int:
    reply, delivery, game = context.reply, context.app.delivery, request.rules.card_file.title
    parent_id = home_for_threads(reply.interaction)
    assert parent_id
    with speaking(delivery.languages.of(reply.guild_id)):
        name = tr("{game} with {host}", game=game, host=plain(reply.user.name))
    return await open_thread(delivery, parent_id, name, game)


async def offer_thread(context: Context, request: TableRequest) -> None:
    if home_for_threads(context.reply.interaction) is None:
        raise Refusal(tr("A table is already open here. Join it, or start yours in another channel."))
    key = str(context.reply.interaction.id)
    _offers[key] = _ThreadOffer(context.reply.user.id, replace(request, in_thread=True))
    offer = button(tr("Open mine in a thread"), control("thread", 0, key), PRIMARY)
    words = tr("A table is already open here. You can join it on its board, or have your own.")
    await context.reply.open(note(words, offer))


def forget_in_memory(app: App, user_id: int) -> None:
    """Drop a user's panels, their offers of a thread, their places in others' offers, and cached names."""
    app.presenters.forget(user_id)
    forget_names()
    lettering.length.cache_clear()
    for key, offer in [*_offers.items()]:
        if offer.host_id == user_id:
            del _offers[key]
        else:
            others = [friend for friend in offer.request.friends if friend.id != user_id]
            offer.request = replace(offer.request, friends=others)


async def _thread(context: Context) -> None:
    offer = _offers.get(context.detail)
    if offer is None or offer.taken or offer.host_id != context.reply.user.id:
        raise Refusal(tr("That offer is used up. Run the start command again, with thread set to True."))
    offer.taken = True  # so that a double tap opens one thread
    try:
        await open_table(context, offer.request)
    except Refusal:
        offer.taken = False
        raise
    _offers.pop(context.detail, None)


HANDLERS: dict[str, Handler] = {"thread": _thread}
