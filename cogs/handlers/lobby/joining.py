"""Taking a seat: joining a lobby, answering an invitation, and asking a lone player for a computer's seat."""

from functools import partial

from bot import limits
from bot.screens.announcement import Announcement
from bot.screens.lobby.tables import invitation_declined
from bot.screens.play import ping
from bot.screens.play.steps import BadControl
from bot.screens.scene import Scene
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.language import tr
from engine.table.actions import latecomers, lobby, seating


async def take_seat(context: Context) -> None:
    """At a lone player's game this only asks for one."""
    table, user, app = context.table, context.reply.user, context.app
    if context.seat is not None:
        return
    info = table.info
    await app.require_welcome(info.guild_id, user.id)
    if (
        latecomers.needs_consent(info, table.out)
        and latecomers.free_seats(info, table.out)
        and info.applicant is None
    ):
        app.limits.spend(limits.SEAT_REQUESTS, user.id)
    await table.change(seating.join, user, await app.registry.preferences.of(user.id, table.game.name))
    if info.host_id and user.id in info.invited:
        app.limits.reset(limits.UNANSWERED_INVITATIONS, info.host_id, user.id)


async def join(context: Context) -> None:
    await take_seat(context)
    if context.seat is None:
        await context.reply.note(
            tr("I have asked the player. If they agree, you get a seat, and a ping when it is your move.")
        )
    else:
        await context.show_panel()


async def _decline(context: Context) -> None:
    table, user = context.table, context.reply.user
    await table.change(lobby.decline, user)
    info = table.info
    if info.status == "lobby" and info.host_id:
        draw = partial(ping.declined, Scene.of(table, None, 0), [info.host_id], user.name)
        context.presenter.channel.announce([Announcement(f"declined {info.version}", info.channel_id, draw)])
    await context.reply.show(invitation_declined())


async def _let_in(context: Context) -> None:
    applicant_id, _, answer = context.detail.partition(":")
    if not applicant_id.isdecimal():
        raise BadControl
    if context.seat is None:
        raise Refusal(tr("Only the player at this table decides that."))
    agreed = answer == "1" and not await context.app.referee.is_barred(
        context.reply.guild_id, int(applicant_id)
    )
    await context.table.change(latecomers.decide, context.reply.user, int(applicant_id), agreed)
    await context.show_panel()


HANDLERS: dict[str, Handler] = {"join": join, "decline": _decline, "let-in": _let_in}
