"""Clicks at a table: sitting down, moving, leaving and ending."""

from functools import partial

from bot._looks import controls
from bot._looks.board import log
from bot._looks.lines import end_vote
from bot._looks.panel import options
from bot._looks.parts import note
from bot._looks.steps import BadControl, Step
from cogs._visit import Handler, Visit
from data._errors import Refusal
from engine._table import lobby, seating


async def hand(visit: Visit) -> None:
    await visit.on_panel()


async def _move(visit: Visit) -> None:
    table, seat = visit.table, visit.require_seat()
    ticket, _, detail = visit.detail.partition(":")

    async def advance() -> Step | None:
        if table.public is None:
            raise BadControl
        view = table.view(seat)
        # Only a single move can outlive its ticket, and the table is the judge of that.
        outdated = ticket != view.ticket and (view.awaited or not view.legal)
        try:
            meant = controls.understand(view, visit.action, detail, visit.values)
        except Refusal:
            if not outdated and view.legal:
                raise
            raise table.outdated(seat, ticket) from None
        if not isinstance(meant, Step):
            await table.play(visit.reply.guest, ticket, meant)
            return None
        if outdated:
            raise table.outdated(seat, ticket)
        return meant

    await visit.on_panel(advance)


async def _join(visit: Visit) -> None:
    await visit.on_panel(partial(visit.table.change, seating.join, visit.reply.guest))


async def _computer(visit: Visit) -> None:
    await visit.on_board_or_panel(partial(visit.table.change, lobby.add_computer, visit.reply.guest))


async def _start(visit: Visit) -> None:
    await visit.on_board_or_panel(partial(visit.table.change, lobby.start, visit.reply.guest))


async def _back(visit: Visit) -> None:
    await visit.on_panel(partial(visit.table.change, seating.come_back, visit.reply.guest))


async def leave(visit: Visit) -> None:
    table = visit.table
    dealt, out = table.public is not None, visit.seat in table.out
    # A lobby's Leave that is pressed just after the deal must not cost a game.
    await table.change(seating.leave, visit.reply.guest, visit.detail == "dealt")
    if dealt and not out:
        ending = "A computer has taken your seat" if table.sheet.is_open else "The table has closed"
        await visit.reply.show(note(f"You have left, which counts as a loss. {ending}."))
    else:
        await visit.reply.show(note("You have left the table."))


async def end(visit: Visit) -> None:
    await visit.table.change(seating.ask_to_end, visit.reply.guest)
    await _tell_ending(visit)


async def _agree(visit: Visit) -> None:
    await visit.table.change(seating.agree_to_end, visit.reply.guest)
    await _tell_ending(visit)


async def _tell_ending(visit: Visit) -> None:
    vote, _ = end_vote(visit.scene())
    await visit.reply.note(f"{vote} The others can answer on the board." if vote else "The table is closed.")


async def _play_on(visit: Visit) -> None:
    await visit.on_board_or_panel(partial(visit.table.change, seating.play_on, visit.reply.guest))


def _require_play(visit: Visit) -> None:
    visit.require_seat()
    if visit.table.sheet.status != "playing":
        raise Refusal("This game is not being played, so there is nothing to set.")


async def _options(visit: Visit) -> None:
    _require_play(visit)
    await visit.reply.open(options(visit.scene()))


async def _auto_pass(visit: Visit) -> None:
    _require_play(visit)
    await visit.table.change(seating.set_auto_pass, visit.reply.guest, visit.detail == "1")
    await visit.reply.show(options(visit.scene()))


async def _log(visit: Visit) -> None:
    if visit.table.public is None:
        raise Refusal("The cards have not been dealt yet.")
    if visit.detail.isdecimal():
        await visit.reply.show(log(visit.scene(events=None), int(visit.detail)))
    else:
        await visit.reply.open(log(visit.scene(events=None), None))


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(controls.ACTIONS, _move),
    "hand": hand,
    "join": _join,
    "computer": _computer,
    "start": _start,
    "back": _back,
    "leave": leave,
    "agree": _agree,
    "play-on": _play_on,
    "options": _options,
    "auto-pass": _auto_pass,
    "log": _log,
}
