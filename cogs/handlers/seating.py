"""Clicks at a table: sitting down, leaving and ending."""

from functools import partial

from bot.screens.lines import end_vote
from bot.screens.options import options
from bot.screens.parts import note
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.table import lobby, seating, votes


async def _join(context: Context) -> None:
    await context.on_panel(partial(context.table.change, seating.join, context.reply.guest))


async def _computer(context: Context) -> None:
    await context.on_board_or_panel(partial(context.table.change, lobby.add_computer, context.reply.guest))


async def _start(context: Context) -> None:
    await context.on_board_or_panel(partial(context.table.change, lobby.start, context.reply.guest))


async def _back(context: Context) -> None:
    await context.on_panel(partial(context.table.change, seating.come_back, context.reply.guest))


async def leave(context: Context) -> None:
    table = context.table
    dealt, out = table.public is not None, context.seat in table.out
    # A lobby's Leave that is pressed just after the deal must not cost a game.
    await table.change(seating.leave, context.reply.guest, context.detail == "dealt")
    if dealt and not out:
        ending = "A computer has taken your seat" if table.info.is_open else "The table has closed"
        await context.reply.show(note(f"You have left, which counts as a loss. {ending}."))
    else:
        await context.reply.show(note("You have left the table."))


async def end(context: Context) -> None:
    await context.table.change(votes.ask_to_end, context.reply.guest)
    await _tell_ending(context)


async def _agree(context: Context) -> None:
    await context.table.change(votes.vote, context.reply.guest, "end")
    await _tell_ending(context)


async def _tell_ending(context: Context) -> None:
    vote, _ = end_vote(context.scene())
    await context.reply.note(
        f"{vote} The others can answer on the board." if vote else "The table is closed."
    )


async def _play_on(context: Context) -> None:
    await context.on_board_or_panel(partial(context.table.change, votes.decline, context.reply.guest))


def _require_play(context: Context) -> None:
    context.require_seat()
    if context.table.info.status != "playing":
        raise Refusal("This game is not being played, so there is nothing to set.")


async def _options(context: Context) -> None:
    _require_play(context)
    await context.reply.open(options(context.scene()))


async def _auto_pass(context: Context) -> None:
    _require_play(context)
    await context.table.change(seating.set_auto_pass, context.reply.guest, context.detail == "1")
    await context.reply.show(options(context.scene()))


HANDLERS: dict[str, Handler] = {
    "join": _join,
    "computer": _computer,
    "start": _start,
    "back": _back,
    "leave": leave,
    "agree": _agree,
    "play-on": _play_on,
    "options": _options,
    "auto-pass": _auto_pass,
}
