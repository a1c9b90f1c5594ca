"""Opening a table: in the channel, or in a new thread."""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.app import App
from bot.art import lettering
from bot.delivery.permissions import require_membership, require_permissions
from bot.delivery.threads import home_for_threads, open_thread
from bot.screens.components.builders import PRIMARY, button, note
from bot.screens.components.ids import control
from bot.screens.components.names import forget_names, plain
from bot.screens.play.ping import way_to_thread
from cogs.context import Context, Handler
from data.errors import Refusal
from data.store import ChannelTaken
from engine.computers import Level
from engine.language import speaking, tr
from engine.rules.resolved import Rules
from engine.table.actions import lobby
from engine.table.info import User
from engine.table.time_limits import PaceName

_BOARD_FIRST = 1.0  # seconds that an idle bot waits for the board, so that the host's panel comes beneath it
_OFFERS_KEPT = 256


@dataclass(frozen=True)
class Wish:
    rules: Rules
    pace: PaceName
    computers: int = 0
    level: Level = "normal"
    friends: Sequence[User] = ()
    in_thread: bool = False
    rematch_of: int | None = None  # a table, whose series this goes on with; the friends are pinged
    all_auto_pass: bool = False


@dataclass(slots=True)
class _Offer:
    """What someone asked for where a table already stood, until they take the thread offered."""

    host_id: int
    wish: Wish
    taken: bool = False


_offers: OrderedDict[str, _Offer] = OrderedDict()  # by interaction


async def open_table(context: Context, wish: Wish) -> None:
    try:
        await seat_host(context, wish, context.reply.channel_id)
    except ChannelTaken:
        await offer_thread(context, wish)
    else:
        await welcome_host(context)


async def seat_host(context: Context, wish: Wish, channel_id: int) -> None:
    """`channel_id` is where the interaction came from, or a thread beneath that."""
    reply, app = context.reply, context.app
    await app.require_welcome(reply.guild_id, reply.user.id)
    if not wish.in_thread and await app.registry.in_channel(channel_id):
        raise ChannelTaken(tr("A table is already open here."))
    elsewhere = wish.in_thread or channel_id != reply.channel_id
    require_permissions(reply.interaction, thread=elsewhere, creating=wish.in_thread)
    if not elsewhere:
        await require_membership(reply)
    barred = await app.referee.barred_among(reply.guild_id, [one.id for one in wish.friends])
    friends = [one for one in wish.friends if one.id not in barred]
    lobby.check_room(wish.rules, 1 + wish.computers + len({one.id for one in friends} - {reply.user.id}))
    if wish.in_thread:
        channel_id = await _new_thread(context, wish)
    context.found = await app.registry.open(
        reply.user,
        reply.guild_id,
        channel_id,
        wish.rules,
        wish.pace,
        computers=wish.computers,
        level=wish.level,
        friends=friends,
        rematch_of=wish.rematch_of,
        all_auto_pass=wish.all_auto_pass,
    )
    if wish.level == "hard":
        app.thinker.warm()
    await context.arrive()
    if wish.rematch_of and friends:
        context.presenter.call("rematch")
    elif elsewhere:
        context.presenter.call("thread")
    if not elsewhere and not app.delivery.backlog.was_behind:
        await context.presenter.board.wait_until_posted(_BOARD_FIRST)


async def welcome_host(context: Context) -> None:
    """Answer with their panel. One can only be shown where they clicked, so a thread's comes later."""
    if context.table.info.channel_id == context.reply.channel_id:
        await context.on_panel()
    else:
        await context.reply.show(way_to_thread(context.scene()))


async def _new_thread(context: Context, wish: Wish) -> int:
    reply, delivery, game = context.reply, context.app.delivery, wish.rules.card_file.title
    if (parent_id := home_for_threads(reply.interaction)) is None:
        raise Refusal(tr("A thread can be opened only from an ordinary text channel."))
    await context.app.registry.check_hosting(reply.user.id)
    with speaking(delivery.languages.of(reply.guild_id)):
        name = tr("{game} with {host}", game=game, host=plain(reply.user.name))
    return await open_thread(delivery, parent_id, name, game)


async def offer_thread(context: Context, wish: Wish) -> None:
    if home_for_threads(context.reply.interaction) is None:
        raise Refusal(tr("A table is already open here. Join it, or start yours in another channel."))
    key = str(context.reply.interaction.id)
    _offers[key] = _Offer(context.reply.user.id, replace(wish, in_thread=True))
    if len(_offers) > _OFFERS_KEPT:
        _offers.popitem(last=False)
    offer = button(tr("Open mine in a thread"), control("thread", 0, key), PRIMARY)
    words = tr("A table is already open here. You can join it on its board, or have your own.")
    await context.reply.open(note(words, offer))


def forget_in_memory(app: App, user_id: int) -> None:
    """Their panels, offers of a thread, the seats that others' offers keep for them, and cached names."""
    app.presenters.forget(user_id)
    forget_names()
    lettering.length.cache_clear()
    for key, offer in [*_offers.items()]:
        if offer.host_id == user_id:
            del _offers[key]
        elif any(friend.id == user_id for friend in offer.wish.friends):
            offer.wish = replace(offer.wish, friends=[one for one in offer.wish.friends if one.id != user_id])


async def _thread(context: Context) -> None:
    offer = _offers.get(context.detail)
    if offer is None or offer.taken or offer.host_id != context.reply.user.id:
        raise Refusal(tr("That offer is used up. Run the start command again, with thread set to True."))
    offer.taken = True  # so that a double tap opens one thread
    try:
        await open_table(context, offer.wish)
    except Refusal:
        offer.taken = False
        raise
    _offers.pop(context.detail, None)


HANDLERS: dict[str, Handler] = {"thread": _thread}
