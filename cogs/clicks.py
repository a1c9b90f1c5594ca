"""Routes every click and form by its `custom_id`, so that controls work across restarts."""

import pkgutil
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Any

import discord
from discord.ext import commands

from bot.app import App
from bot.client import Bot
from bot.delivery.reply import replying
from bot.screens.components.ids import read_control
from bot.screens.play.steps import BadControl
from cogs import handlers
from cogs.context import Context, Handler
from cogs.handlers.rematch import no_dead_end

_KINDS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_REMEMBERED = 4096
_ON_LIVE_BOARDS = ("hand", "join")


def all_handlers() -> dict[str, Handler]:
    """Each module in handlers/ lists its actions in HANDLERS."""
    found: dict[str, Handler] = {}
    for module in pkgutil.iter_modules(handlers.__path__, f"{handlers.__name__}."):
        own = getattr(import_module(module.name), "HANDLERS", {})
        if twice := own.keys() & found.keys():
            raise ValueError(f"{module.name} handles {sorted(twice)}, as another module does.")
        found |= own
    return found


class Clicks(commands.Cog):
    def __init__(self, app: App) -> None:
        self._app = app
        self._handlers = all_handlers()
        self._seen: OrderedDict[int, None] = OrderedDict()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _KINDS or self._is_repeat(interaction.id):
            return
        if not await self._app.delivery.admission.admit(interaction):
            return
        data: dict[str, Any] = dict(interaction.data or {})
        async with replying(self._app.delivery, interaction) as reply:
            control = read_control(str(data.get("custom_id")))
            if control is None or control.action not in self._handlers:
                raise BadControl
            values = [str(value)[:100] for value in data.get("values") or ()]
            fields = dict(_fields(data.get("components") or ()))
            context = Context(self._app, reply, None, control.action, control.detail, values, fields)
            async with no_dead_end(context, control):
                if control.table_id:
                    context.found = await self._app.registry.get(control.table_id, reply.guild_id)
                if context.found:
                    await context.arrive()
                    if control.action in _ON_LIVE_BOARDS and not context.found.info.is_open:
                        context.presenter.show_ending()
                await self._handlers[control.action](context)

    def _is_repeat(self, interaction_id: int) -> bool:
        """The gateway may deliver an event twice."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False


def _fields(components: Iterable[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for part in components:
        if "custom_id" in part:
            yield str(part["custom_id"]), str(part.get("value") or next(iter(part.get("values") or ()), ""))
        yield from _fields([part["component"]] if "component" in part else part.get("components", ()))


async def setup(bot: Bot) -> None:
    await bot.add_cog(Clicks(bot.app))
