"""A process that is full takes no new table, and goes on with those that it has."""

import pytest

from data.errors import Refusal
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
    room.is_overloaded = True
    for number in range(21):
        await room.lobby(User(100 + number, "Host"))
    with pytest.raises(Refusal, match="full"):
        await room.lobby(CLEO)
    room.is_overloaded = False
    assert (await room.lobby(CLEO)).info.is_open
