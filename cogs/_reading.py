"""Clicks that leave tables as they are: the guide, replays, and being forgotten."""

from dataclasses import replace

from bot._delivery.wire import Parcel
from bot._looks import after
from bot._looks.parts import note
from bot._looks.reference import guide
from bot._looks.scene import Scene, seat_names
from bot._looks.steps import BadControl
from cogs._visit import Handler, Visit
from data._errors import Refusal
from engine._games import GAMES
from engine._records import Record, stored_record, write_record
from engine._review import review_turn


async def _rules(visit: Visit) -> None:
    if not visit.detail:
        await visit.reply.open(guide(visit.table.sheet.rules, visit.table.id, 0))
        return
    game, page, *_ = [*visit.detail.split(":"), ""]
    if game not in GAMES or not page.isdecimal():
        raise BadControl
    table = visit.found
    rules = table.sheet.rules if table else await visit.venue.default_rules(visit.reply.guild_id, GAMES[game])
    await visit.reply.show(guide(rules, table.id if table else 0, int(page)))


async def _finished_record(visit: Visit) -> Record:
    stored = await visit.venue.store.load(visit.table.id)
    if stored is None or stored.table.status != "finished":
        raise Refusal("Only a finished game can be replayed, since a replay shows every hand.")
    return stored_record(stored)


async def _replay(visit: Visit) -> None:
    turn = visit.detail.partition(":")[0]
    review = review_turn(await _finished_record(visit), int(turn) if turn.isdecimal() else 0)
    screen = after.replay(Scene.of(visit.table, None, 0), review)
    await (visit.reply.show(screen) if visit.detail or visit.values else visit.reply.open(screen))


async def _replays(visit: Visit) -> None:
    if not visit.value.isdecimal():
        raise BadControl
    visit.found = await visit.venue.hall.get(int(visit.value), visit.reply.guild_id)
    await _replay(visit)


async def _record(visit: Visit) -> None:
    record = replace(await _finished_record(visit), names=seat_names(visit.table.sheet)[0])
    if not visit.reply.may_attach:
        raise Refusal("I am missing the Attach Files permission here, so I cannot hand you the file.")
    text = write_record(record)
    screen = after.record_file(Scene.of(visit.table, None, 0), text)
    await visit.reply.deliver(Parcel(screen, text.encode()), in_place=False)


async def _forget(visit: Visit) -> None:
    await visit.venue.hall.forget(visit.reply.guest.id)
    await visit.reply.show(note("Done. I no longer have your id, your name or your figures."))


async def _keep(visit: Visit) -> None:
    await visit.reply.show(note("Nothing was removed."))


HANDLERS: dict[str, Handler] = {
    "rules": _rules,
    "replay": _replay,
    "replays": _replays,
    "record": _record,
    "forget": _forget,
    "keep": _keep,
}
