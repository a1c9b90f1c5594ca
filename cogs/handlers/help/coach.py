"""Clicks that ask for help with playing better: the review of a finished game, and the Hint."""

from bot.delivery.reply import explain
from bot.screens.coach import review
from bot.screens.coach.hint import hint, offers_hint
from bot.screens.scene import Scene
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.language import tr
from engine.replay import require_finished
from engine.table.actions import seating


async def _review(context: Context) -> None:
    """A button with a detail is on a private message, which the review then replaces."""
    table, reply, reviews = context.table, context.reply, context.app.reviews
    require_finished(table.info.status)
    seat = _seat_played(context)
    scene, show = Scene.of(table, seat, 0), reply.show if context.detail else reply.open
    if found := reviews.ready(table.id, seat):
        await show(review.review(scene, found))
        return
    with context.slow_read():
        await show(review.working(scene))
        try:
            screen = review.review(scene, await reviews.of(table.id, seat))
        except Refusal as refusal:
            screen = review.failed(scene, explain(refusal))
        await reply.revise(screen)


def _seat_played(context: Context) -> int | None:
    """Someone who left the game still has the moves that they made before."""
    info, user_id = context.table.info, context.reply.user.id
    held = (index for index, seat in enumerate(info.seats) if seat.user_id == user_id)
    left = (leaver.seat for leaver in info.leavers if leaver.user_id == user_id)
    return next(held, next(left, None))


async def _hint(context: Context) -> None:
    table, seat = context.table, context.require_seat()
    if not offers_hint(asked := context.scene(events=None)):
        await context.show_panel(notice=tr("A hint is for when you play alone and have a choice to make."))
        return
    with context.slow_read():
        move = await context.app.thinker.think(asked.view, "hard")
    # A move made meanwhile, by a tap or by the clock, leaves the hint without a question.
    if table.view(seat).legal != asked.view.legal or table.view(seat).ticket != asked.view.ticket:
        await context.show_panel()
        return
    await table.change(seating.take_hint, context.reply.user)
    await context.show_panel(tip=hint(asked, move))


HANDLERS: dict[str, Handler] = {"review": _review, "hint": _hint}
