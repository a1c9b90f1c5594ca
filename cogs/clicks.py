"""Routes every click and form by its `custom_id`, so that controls work across restarts."""

import pkgutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from importlib import import_module
from typing import Any

import discord
from cachetools import FIFOCache
from discord.ext import commands

from bot.app import App
from bot.client import Bot
from bot.delivery.reply import Reply, replying
from bot.screens.components.builders import Message
from bot.screens.components.ids import Control, read_control
from bot.screens.play.ended import table_closed, table_gone
from bot.screens.play.steps import BadControl
from cogs import handlers
from cogs.context import Context, Handler
from data.errors import Refusal
from data.store import StoreError
from engine.table.info import TableClosed
from engine.table.loading import NotLoaded, SetAside

_KINDS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_REMEMBERED = 4096
# A click on one of these at a table that has ended shows that its board still looks live.
_ON_LIVE_BOARDS = ("hand", "join")


def all_handlers() -> dict[str, Handler]:
    """Each module under handlers/ lists its actions in HANDLERS."""
    found: dict[str, Handler] = {}
    for module in pkgutil.walk_packages(handlers.__path__, f"{handlers.__name__}."):
        own = getattr(import_module(module.name), "HANDLERS", {})
        if twice := own.keys() & found.keys():
            raise ValueError(f"{module.name} handles {sorted(twice)}, as another module does.")
        found |= own
    return found


class Clicks(commands.Cog):
    """Receives every click and submitted form, finds its table, and calls the handler of its action."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._handlers = all_handlers()
        # The gateway may deliver an event twice.
        self._seen: FIFOCache[int, bool] = FIFOCache(_REMEMBERED)
        self._last_clicks: FIFOCache[int, float] = FIFOCache(_REMEMBERED)  # by user

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _KINDS or interaction.id in self._seen:
            return
        self._seen[interaction.id] = True
        if not await self._app.delivery.admission.admit(interaction):
            return
        # The panel is held beyond `replying`, which answers with any refusal as it exits.
        with ExitStack() as held:
            async with replying(self._app.delivery, interaction) as reply:
                held.enter_context(self._app.presenters.holding_panel(reply))
                await self._handle(reply, dict(interaction.data or {}))

    async def _handle(self, reply: Reply, data: dict[str, Any]) -> None:
        control = read_control(str(data.get("custom_id")))
        if control is None or control.action not in self._handlers:
            raise BadControl
        values = [str(value)[:100] for value in data.get("values") or ()]
        fields = dict(_fields(data.get("components") or ()))
        context = Context(self._app, reply, None, control.action, control.detail, values, fields)
        context.since_last_click = self._note_click(reply.interaction)
        try:
            if control.table_id:
                context.found = await self._app.registry.get(control.table_id, reply.guild_id)
            if context.found:
                await context.arrive()
                if control.action in _ON_LIVE_BOARDS and not context.found.info.is_open:
                    context.presenter.show_ending()
            await self._handlers[control.action](context)
        except Refusal as refusal:
            if (offer := _new_table_offer(context, control, refusal)) is None:
                raise
            await reply.open(offer)

    def _note_click(self, interaction: discord.Interaction) -> float:
        """Returns the seconds since that user's click before. Clicks may arrive out of order."""
        user_id, clicked_at = interaction.user.id, interaction.created_at.timestamp()
        before = self._last_clicks.get(user_id, 0)
        self._last_clicks[user_id] = max(before, clicked_at)
        return abs(clicked_at - before)


def _new_table_offer(context: Context, clicked: Control, refusal: Refusal) -> Message | None:
    """A click that is refused because its table is closed, set aside or gone is offered a new table."""
    if isinstance(refusal, StoreError | NotLoaded) or not clicked.table_id:
        return None
    if context.found is None:
        return table_gone(str(refusal) if isinstance(refusal, SetAside) else None)
    wanted_to_play = isinstance(refusal, TableClosed) or clicked.action in ("hand", "options")
    return table_closed(context.scene()) if context.found.info.status == "closed" and wanted_to_play else None


def _fields(components: Iterable[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "custom_id" in part:
            yield str(part["custom_id"]), str(part.get("value") or next(iter(part.get("values") or ()), ""))
        yield from _fields([part["component"]] if "component" in part else part.get("components", ()))


async def setup(bot: Bot) -> None:
    await bot.add_cog(Clicks(bot.app))
