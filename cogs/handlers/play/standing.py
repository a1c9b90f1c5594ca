"""Clicks on the screen of standing answers."""

from bot.screens.play.standing import standing_answers
from cogs.context import Context, Handler
from engine.table.actions import standing


async def _open(context: Context) -> None:
    context.require_seat()
    standing.require_possible(context.table.info)
    await context.show_page(standing_answers(context.scene()))


async def _switch(context: Context) -> None:
    """Turning them on may answer the open question at once, so the panel is what to show."""
    async with context.answering_with_panel():
        await context.table.change(standing.switch, context.reply.user, context.detail == "1")


async def _allow(context: Context) -> None:
    defence, _, allowed = context.detail.rpartition(":")
    await context.table.change(standing.allow_defence, context.reply.user, defence, allowed == "1")
    await _open(context)


async def _keep(context: Context) -> None:
    await context.table.change(standing.keep_for_last, context.reply.user, context.values)
    await _open(context)


HANDLERS: dict[str, Handler] = {
    "standing": _open,
    "standing-on": _switch,
    "standing-allow": _allow,
    "standing-keep": _keep,
}
