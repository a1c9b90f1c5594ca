"""A process that is full takes no new table, and goes on with those that it has."""

import pytest

from data.errors import Refusal
from engine.table.draft import Draft
from engine.table.info import User
from engine.table.time_limits import HOUR
from tests.engine.table.room import BEN, CLEO, play


async def test_at_the_ceiling_a_new_table_is_refused_until_one_goes_to_sleep(room):
    room.most_tables = 2
    await room.restart()
    dealt, _ = await room.game("fire", "wood", pace="slow"), await room.lobby(BEN, pace="slow")
    with pytest.raises(Refusal, match="full"):
        await room.lobby(CLEO)
    await play(dealt, "0 end")
    await room.wait(HOUR)
    assert (await room.lobby(CLEO)).info.is_open


async def test_an_overloaded_process_is_full_unless_it_has_only_a_few_tables(room):
    room.strain = "overloaded"
    for number in range(21):
        await room.lobby(User(100 + number, "Host"))
    with pytest.raises(Refusal, match="full"):
        await room.lobby(CLEO)
    room.strain = "easy"
    assert (await room.lobby(CLEO)).info.is_open


async def test_a_busy_process_takes_new_tables_but_not_in_a_rush(room):
    room.strain = "busy"
    for number in range(21):
        await room.lobby(User(100 + number, "Host"))
    with pytest.raises(Refusal, match="full"):
        await room.lobby(CLEO)
    await room.wait(21)
    assert (await room.lobby(CLEO)).info.is_open


async def test_tables_that_replace_others_are_no_growth(room):
    for number in range(30):
        await room.lobby(User(100 + number, "Host"))
    await room.wait(21)
    room.strain = "busy"
    for _ in range(30):
        table = await room.lobby(CLEO)
        await table.change(Draft.close, "gone")
    assert room.registry.open_count == 30
