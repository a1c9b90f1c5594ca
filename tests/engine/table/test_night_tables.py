"""A table that a game night opens, holds and closes."""

import pytest

from data.errors import Refusal
from engine.rules.resolved import standard_rules
from engine.table.actions import refereeing, seating, votes
from engine.table.draft import Draft
from engine.table.time_limits import HOUR
from tests.engine.table.room import ANA, BEN, CLEO, DEV, GUILD, holders, play


def seated(room, table_id=1):
    rules = standard_rules("cyclemental")
    return room.registry.open_dealt(table_id, GUILD, table_id, rules, "live", [CLEO, ANA, BEN], 9)


async def test_it_is_dealt_in_the_given_order_and_never_twice(room):
    table = await seated(room)
    await play(table, "0 end")
    await room.restart()
    again = await seated(room)
    assert [seat.name for seat in again.info.seats] == ["Cleo", "Ana", "Ben"]
    assert again.public.turn == 1


async def test_it_counts_toward_nobodys_hosting(room):
    for table_id in range(100, 104):
        await seated(room, table_id)
    assert (await room.lobby(CLEO)).info.is_open


async def test_it_takes_no_vote_and_no_latecomer(room):
    table = await seated(room)
    await table.change(refereeing.unseat, BEN.id)
    for edit, guest in ((votes.ask_to_end, ANA), (seating.join, DEV)):
        with pytest.raises(Refusal):
            await table.change(edit, guest)


async def test_a_no_show_gets_a_stand_in_after_one_timeout(room):
    table = await seated(room)
    await room.wait(90)
    assert holders(table) == ["away", "present", "present"]
    assert table.quitters() == {0}


async def test_no_click_lifts_its_hold_and_its_clock_starts_again_after_it(room):
    table = await seated(room)
    await table.change(refereeing.hold, True)
    await table.change(seating.resume, ANA)
    await room.wait(2 * HOUR)
    table = await room.again(table)
    await table.change(refereeing.hold, False)
    assert await room.moves(table) == []
    assert table.deadline == room.now + 90


async def test_closed_at_the_time_limit_it_is_unrated_and_its_watcher_is_told(room):
    heard = []
    room.registry.watch(lambda table: heard.append(table.info.ending))
    table = await seated(room)
    await table.change(seating.leave, BEN)
    await table.change(Draft.close, "time")
    await room.restart()
    table = await room.again(table)
    assert heard[-1] == "time"
    assert table.winner is None
    assert table.quitters() == {2}
    assert table.public.players == 3
    assert await room.store.rating_changes(table.id) == []
