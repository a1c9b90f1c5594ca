"""Clicks that leave tables as they are: the guide, the log and replays."""

from dataclasses import replace

from bot.delivery.wire import Parcel
from bot.screens import replay
from bot.screens.log import log
from bot.screens.reference import guide
from bot.screens.scene import Scene, seat_names
from bot.screens.steps import BadControl
from cogs.context import Context, Handler
from data.errors import Refusal
from engine.games import GAMES
from engine.records import Record, stored_record, write_record
from engine.review import review_turn


async def _rules(context: Context) -> None:
    if not context.detail:
        await context.reply.open(guide(context.table.info.rules, context.table.id, 0))
        return
    game, page, *_ = [*context.detail.split(":"), ""]
    if game not in GAMES or not page.isdecimal():
        raise BadControl
    table = context.found
    rules = (
        table.info.rules if table else await context.venue.default_rules(context.reply.guild_id, GAMES[game])
    )
    await context.reply.show(guide(rules, table.id if table else 0, int(page)))


async def _finished_record(context: Context) -> Record:
    stored = await context.venue.store.load(context.table.id)
    if stored is None or stored.table.status != "finished":
        raise Refusal("Only a finished game can be replayed, since a replay shows every hand.")
    return stored_record(stored)


async def _replay(context: Context) -> None:
    turn = context.detail.partition(":")[0]
    review = review_turn(await _finished_record(context), int(turn) if turn.isdecimal() else 0)
    screen = replay.replay(Scene.of(context.table, None, 0), review)
    await (context.reply.show(screen) if context.detail or context.values else context.reply.open(screen))


async def _replays(context: Context) -> None:
    if not context.value.isdecimal():
        raise BadControl
    context.found = await context.venue.registry.get(int(context.value), context.reply.guild_id)
    await _replay(context)


async def _record(context: Context) -> None:
    record = replace(await _finished_record(context), names=seat_names(context.table.info)[0])
    if not context.reply.may_attach:
        raise Refusal("I am missing the Attach Files permission here, so I cannot hand you the file.")
    text = write_record(record)
    screen = replay.record_file(Scene.of(context.table, None, 0), text)
    await context.reply.deliver(Parcel(screen, text.encode()), in_place=False)


async def _log(context: Context) -> None:
    if context.table.public is None:
        raise Refusal("The cards have not been dealt yet.")
    if context.detail.isdecimal():
        await context.reply.show(log(context.scene(events=None), int(context.detail)))
    else:
        await context.reply.open(log(context.scene(events=None), None))


HANDLERS: dict[str, Handler] = {
    "log": _log,
    "rules": _rules,
    "replay": _replay,
    "replays": _replays,
    "record": _record,
}
