"""Clicks that show a hand or make a move."""

from bot.delivery.reply import explain
from bot.screens.play import controls
from bot.screens.play.steps import START, BadControl, Step
from cogs.context import Context, Handler, TooSoon
from data.errors import Refusal
from engine.language import tr


async def hand(context: Context) -> None:
    await context.show_panel()


async def _move(context: Context) -> None:
    with context.panel.clicked(context.reply):
        try:
            step, notice = await _advance(context), None
        except TooSoon as refusal:
            step, notice = context.panel.step, explain(refusal)
        except Refusal as refusal:
            step, notice = START, explain(refusal)
        await context.show_panel(step, notice)


async def _advance(context: Context) -> Step:
    """Play the move that was clicked, or narrow it down. Returns the step that the panel shows next."""
    table, seat = context.table, context.require_seat()
    if table.public is None:
        raise BadControl
    view = table.view(seat)
    ticket, _, detail = context.detail.partition(":")
    # A move out of turn can outlive its ticket, so a whole move is left for the table to judge.
    is_outdated = ticket != view.ticket and (view.awaited or not view.legal)
    try:
        meant = controls.understand(view, context.action, detail, context.values)
    except Refusal:
        if is_outdated or not view.legal:
            raise table.outdated(seat, ticket) from None
        raise
    if isinstance(meant, Step):
        if is_outdated:
            raise table.outdated(seat, ticket)
        return meant
    if context.is_too_soon:
        raise table.outdated(seat, ticket) if is_outdated else TooSoon
    await table.play(context.reply.user, ticket, meant.moves)
    return START


async def _old_menu(context: Context) -> None:
    await context.show_panel(notice=tr("That menu is from an earlier version. Here are your buttons."))


HANDLERS: dict[str, Handler] = {
    "hand": hand,
    **dict.fromkeys(controls.ACTIONS, _move),
    # Panels that earlier releases posted may still be on someone's screen.
    **dict.fromkeys(("menu", "pay", "answer", "page"), _old_menu),
}
