"""Clicks of the host: a lobby's settings, and removing a player."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from bot.delivery.reply import explain
from bot.screens import settings as screens
from bot.screens.options import options
from bot.screens.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.computers import LEVELS
from engine.rules_files import playable, presets
from engine.table import lobby, seating
from engine.table.paces import PACES

Name = TypeVar("Name", bound=str)


def _chosen(context: Context, names: Iterable[Name]) -> Name:
    for name in names:
        if name == context.value:
            return name
    raise BadControl


async def _settings(context: Context) -> None:
    # A moderator may look, to save the rules as the default.
    if not (context.reply.guest.moderator and context.table.info.status == "lobby"):
        await context.table.change(lobby.require_host, context.reply.guest)
    await context.reply.open(screens.settings(context.scene()))


async def _adjust(context: Context, change: Callable[[], Awaitable[None]]) -> None:
    """Redraw even after a refusal, or the menu would go on showing what was picked."""
    notice = None
    try:
        await change()
    except Refusal as refusal:
        if context.table.info.status != "lobby":
            raise
        notice = f"⚠️ {explain(refusal)} Nothing has changed."
    await context.reply.show(screens.settings(context.scene(), notice))


async def _set_rules(context: Context, given: Callable[[], Mapping[str, object]]) -> None:
    table = context.table
    await _adjust(
        context, lambda: table.change(lobby.set_rules, context.reply.guest, playable(table.game, given()))
    )


async def _preset(context: Context) -> None:
    known = presets(context.table.game.name)
    await _set_rules(context, known[_chosen(context, known)].rules.changes)


async def _switches(context: Context) -> None:
    rules = context.table.info.rules
    switches = {
        name: name in context.values for name, rule in rules.card_file.house.items() if not rule.range
    }
    await _set_rules(context, lambda: rules.changes() | switches)


async def _numbers(context: Context) -> None:
    await context.reply.form(screens.numbers_form(context.scene()))


async def _cards(context: Context) -> None:
    await context.reply.form(screens.cards_form(context.scene()))


async def _set_numbers(context: Context) -> None:
    await _set_rules(context, partial(screens.with_numbers, context.table.info.rules, context.fields))


async def _set_cards(context: Context) -> None:
    await _set_rules(context, partial(screens.with_cards, context.table.info.rules, context.fields))


async def _pace(context: Context) -> None:
    await _adjust(
        context, partial(context.table.change, lobby.set_pace, context.reply.guest, _chosen(context, PACES))
    )


async def _level(context: Context) -> None:
    await _adjust(
        context, partial(context.table.change, lobby.set_level, context.reply.guest, _chosen(context, LEVELS))
    )
    if context.table.info.level == "hard":
        context.venue.thinker.warm()


async def _default(context: Context) -> None:
    if not context.reply.guest.moderator:
        raise Refusal("Only a moderator (Manage Messages) can save the server’s default.")
    rules = context.table.info.rules
    await context.venue.store.save_default_rules(context.reply.guild_id, rules.game, rules.text)
    await context.reply.show(
        screens.settings(context.scene(), "✅ New tables in this server start with these rules.")
    )


async def _remove(context: Context) -> None:
    index, _, who = context.value.partition(":")
    if not index.isdecimal():
        raise BadControl

    async def remove() -> None:
        await context.table.change(seating.remove, context.reply.guest, int(index), who)

    if context.table.info.status == "lobby":
        await _adjust(context, remove)
    else:
        await remove()
        await context.reply.show(options(context.scene()))


HANDLERS: dict[str, Handler] = {
    "settings": _settings,
    "preset": _preset,
    "switches": _switches,
    "numbers": _numbers,
    "cards": _cards,
    "set-numbers": _set_numbers,
    "set-cards": _set_cards,
    "pace": _pace,
    "level": _level,
    "default": _default,
    "remove": _remove,
}
