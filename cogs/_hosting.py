"""Clicks of the host: a lobby's settings, and removing a player."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from functools import partial
from typing import TypeVar

from bot._delivery.reply import explain
from bot._looks import settings as screens
from bot._looks.panel import options
from bot._looks.steps import BadControl
from cogs._visit import Handler, Visit
from data._errors import Refusal
from engine._computers import LEVELS
from engine._rulesfile import playable, presets
from engine._table import lobby, seating
from engine._table.paces import PACES

Name = TypeVar("Name", bound=str)


def _chosen(visit: Visit, names: Iterable[Name]) -> Name:
    for name in names:
        if name == visit.value:
            return name
    raise BadControl


async def _settings(visit: Visit) -> None:
    # A moderator may look, to save the rules as the default.
    if not (visit.reply.guest.moderator and visit.table.sheet.status == "lobby"):
        await visit.table.change(lobby.require_host, visit.reply.guest)
    await visit.reply.open(screens.settings(visit.scene()))


async def _adjust(visit: Visit, change: Callable[[], Awaitable[None]]) -> None:
    """Redraw even after a refusal, or the menu would go on showing what was picked."""
    notice = None
    try:
        await change()
    except Refusal as refusal:
        if visit.table.sheet.status != "lobby":
            raise
        notice = f"⚠️ {explain(refusal)} Nothing has changed."
    await visit.reply.show(screens.settings(visit.scene(), notice))


async def _set_rules(visit: Visit, given: Callable[[], Mapping[str, object]]) -> None:
    table = visit.table
    await _adjust(
        visit, lambda: table.change(lobby.set_rules, visit.reply.guest, playable(table.game, given()))
    )


async def _preset(visit: Visit) -> None:
    known = presets(visit.table.game.name)
    await _set_rules(visit, known[_chosen(visit, known)].rules.changes)


async def _switches(visit: Visit) -> None:
    rules = visit.table.sheet.rules
    switches = {name: name in visit.values for name, rule in rules.card_file.house.items() if not rule.range}
    await _set_rules(visit, lambda: rules.changes() | switches)


async def _numbers(visit: Visit) -> None:
    await visit.reply.form(screens.numbers_form(visit.scene()))


async def _cards(visit: Visit) -> None:
    await visit.reply.form(screens.cards_form(visit.scene()))


async def _set_numbers(visit: Visit) -> None:
    await _set_rules(visit, partial(screens.with_numbers, visit.table.sheet.rules, visit.typed))


async def _set_cards(visit: Visit) -> None:
    await _set_rules(visit, partial(screens.with_cards, visit.table.sheet.rules, visit.typed))


async def _pace(visit: Visit) -> None:
    await _adjust(
        visit, partial(visit.table.change, lobby.set_pace, visit.reply.guest, _chosen(visit, PACES))
    )


async def _level(visit: Visit) -> None:
    await _adjust(
        visit, partial(visit.table.change, lobby.set_level, visit.reply.guest, _chosen(visit, LEVELS))
    )
    if visit.table.sheet.level == "hard":
        visit.venue.thinker.warm()


async def _default(visit: Visit) -> None:
    if not visit.reply.guest.moderator:
        raise Refusal("Only a moderator (Manage Messages) can save the server’s default.")
    rules = visit.table.sheet.rules
    await visit.venue.store.save_default_rules(visit.reply.guild_id, rules.game, rules.text)
    await visit.reply.show(
        screens.settings(visit.scene(), "✅ New tables in this server start with these rules.")
    )


async def _remove(visit: Visit) -> None:
    index, _, who = visit.value.partition(":")
    if not index.isdecimal():
        raise BadControl

    async def remove() -> None:
        await visit.table.change(seating.remove, visit.reply.guest, int(index), who)

    if visit.table.sheet.status == "lobby":
        await _adjust(visit, remove)
    else:
        await remove()
        await visit.reply.show(options(visit.scene()))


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
