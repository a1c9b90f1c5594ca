"""Routes every click and form by its `custom_id`, so that controls work across restarts."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from typing import Any

import discord
from discord.ext import commands

from bot._delivery.reply import replying
from bot._looks.ids import read_control
from bot._looks.steps import BadControl
from bot._venue import Venue
from bot.client import _Bot
from cogs import _hosting, _opening, _playing, _reading
from cogs._visit import Visit

_HANDLERS = _opening.HANDLERS | _playing.HANDLERS | _hosting.HANDLERS | _reading.HANDLERS
_KINDS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_REMEMBERED = 4096
_ON_LIVE_BOARDS = ("hand", "join")


class Clicks(commands.Cog):
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._seen: OrderedDict[int, None] = OrderedDict()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _KINDS or self._is_repeat(interaction.id):
            return
        data: dict[str, Any] = dict(interaction.data or {})
        async with replying(self._venue.outlet, interaction) as reply:
            control = read_control(str(data.get("custom_id")))
            if control is None or control.action not in _HANDLERS:
                raise BadControl
            values = [str(value)[:100] for value in data.get("values") or ()]
            typed = dict(_fields(data.get("components") or ()))
            visit = Visit(self._venue, reply, None, control.action, control.detail, values, typed)
            if control.table_id:
                visit.found = await self._venue.hall.get(control.table_id, reply.guild_id)
            if visit.found:
                await visit.arrive()
                if control.action in _ON_LIVE_BOARDS and not visit.found.sheet.is_open:
                    visit.presenter.show_ending()
            await _HANDLERS[control.action](visit)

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
            yield str(part["custom_id"]), str(part.get("value") or "")
        yield from _fields([part["component"]] if "component" in part else part.get("components", ()))


async def setup(bot: _Bot) -> None:
    await bot.add_cog(Clicks(bot.venue))
