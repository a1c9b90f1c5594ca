"""Clicks at a table: sitting down, options, votes, leaving and ending."""

from collections.abc import Callable
from functools import partial

from bot.screens import lines
from bot.screens.components.builders import note
from bot.screens.play.options import leave_question, options
from bot.screens.play.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.language import tr
from engine.table.actions import lobby, more_time, seating, votes
from engine.table.draft import Draft
from engine.table.info import Motion, User
from engine.table.results.outcome import last_player


async def _change(edit: Callable[[Draft, User], None], context: Context) -> None:
    """For a button that both the board and the panel have. On the board it opens no second panel."""
    reply = context.reply
    sees_it_anyway = not reply.on_private_message and context.presenter.has_live_panel(reply.user.id)
    if sees_it_anyway or context.seat is None:
        await context.table.change(edit, reply.user)
        await reply.done()
    else:
        async with context.answering_with_panel():
            await context.table.change(edit, reply.user)


async def _back(context: Context) -> None:
    async with context.answering_with_panel():
        await context.table.change(seating.come_back, context.reply.user)


async def _leave_button(context: Context) -> None:
    """A button can be brushed, so it asks before it costs a game."""
    table, seat = context.table, context.seat
    free = seat is None or seat in table.out or seat == last_player(table.info, table.out)
    if context.detail == "dealt" and table.info.status == "playing" and not free:
        await context.show_page(leave_question(context.scene()))
    else:
        await leave(context)


async def leave(context: Context) -> None:
    table, user = context.table, context.reply.user
    # A lobby's Leave that is pressed just after the deal must not cost a game.
    await table.change(seating.leave, user, context.detail in ("dealt", "sure"))
    if not any(leaver.user_id == user.id for leaver in table.info.leavers):
        words = _ending(context) if table.info.is_walkover else tr("You have left the table.")
    elif table.info.is_open:
        words = tr("You have left, which counts as a loss. A computer has taken your seat.")
    else:
        words = tr("You have left, which counts as a loss. The table has closed.")
    await context.reply.show(note(words))


async def end(context: Context) -> None:
    await context.table.change(votes.ask_to_end, context.reply.user)
    await _tell_vote(context)


async def _vote(motion: Motion, context: Context) -> None:
    """On a panel, the panel itself shows the vote, and later the pause's beginning and end."""
    if context.reply.on_private_message and context.seat is not None:
        async with context.answering_with_panel():
            await context.table.change(votes.vote, context.reply.user, motion)
    else:
        await context.table.change(votes.vote, context.reply.user, motion)
        await _tell_vote(context)


async def _tell_vote(context: Context) -> None:
    info, scene = context.table.info, context.scene()
    if not info.is_open:
        await context.reply.note(_ending(context))
    elif info.motion:
        await context.reply.note(f"{lines.end_vote(scene)[0]} {tr('The others can answer on the board.')}")
    else:
        await context.reply.note(lines.halt(scene) or tr("The game goes on."))


def _ending(context: Context) -> str:
    halted = lines.halt(context.scene()) if context.table.info.is_walkover else None
    return halted or tr("The table is closed.")


def _require_play(context: Context) -> None:
    context.require_seat()
    if context.table.info.status != "playing":
        raise Refusal(tr("This game is not being played, so there is nothing to set."))


async def _options(context: Context) -> None:
    _require_play(context)
    await context.show_page(options(context.scene()))


async def _auto_pass(context: Context) -> None:
    _require_play(context)
    table, user, on = context.table, context.reply.user, context.detail == "1"
    await table.change(seating.set_auto_pass, user, on)
    await context.app.registry.preferences.set_auto_pass(table.info.guild_id, user.id, user.name, on)
    await context.show_page(options(context.scene()))


async def _more_time(context: Context) -> None:
    _require_play(context)
    if not context.detail.isdecimal():
        raise BadControl
    await context.table.change(more_time.extend, context.reply.user, int(context.detail))
    scene = context.scene()
    notice = tr("Your time now ends {when}.", when=lines.moment(scene.deadline)) if scene.deadline else None
    await context.show_page(options(scene, notice))


HANDLERS: dict[str, Handler] = {
    "computer": partial(_change, lobby.add_computer),
    "start": partial(_change, lobby.start),
    "back": _back,
    "leave": _leave_button,
    "agree": partial(_vote, "end"),
    "pause": partial(_vote, "pause"),
    "resume": partial(_vote, "resume"),
    "play-on": partial(_change, votes.decline),
    "claim": partial(_change, votes.take_win),
    "options": _options,
    "auto-pass": _auto_pass,
    "more-time": _more_time,
}
