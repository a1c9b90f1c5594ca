"""Clicks that show a hand or make a move."""

from bot.screens.play import controls
from bot.screens.play.steps import BadControl, Step
from cogs.context import Context, Handler
from data.errors import Refusal


async def hand(context: Context) -> None:
    await context.on_panel()


async def _move(context: Context) -> None:
    table, seat = context.table, context.require_seat()
    ticket, _, detail = context.detail.partition(":")

    async def advance() -> Step | None:
        if table.public is None:
            raise BadControl
        view = table.view(seat)
        # Only a single move can outlive its ticket, and the table is the judge of that.
        outdated = ticket != view.ticket and (view.awaited or not view.legal)
        try:
            meant = controls.understand(view, context.action, detail, context.values)
        except Refusal:
            if not outdated and view.legal:
                raise
            raise table.outdated(seat, ticket) from None
        if not isinstance(meant, Step):
            await table.play(context.reply.user, ticket, [*meant.moves, *meant.then])
            return None
        if outdated:
            raise table.outdated(seat, ticket)
        return meant

    await context.on_panel(advance)


HANDLERS: dict[str, Handler] = {**dict.fromkeys(controls.ACTIONS, _move), "hand": hand}
