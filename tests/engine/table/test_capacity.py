"""A process that is full takes no new table, and goes on with those that it has."""

import pytest

from data.errors import Refusal
from engine.table.capacity import Capacity
from engine.table.paces import HOUR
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


async def passes(room, capacity, number, seconds):
    for _ in range(number):
        capacity.sample()
        room.now += seconds
        await room.clock.settle()
        room.now += 0.11


async def test_a_loop_that_stays_late_means_full_but_one_stall_does_not(room):
    capacity = Capacity(room.clock, 0)
    await passes(room, capacity, 1, 5)
    assert not capacity.is_full(500)
    await passes(room, capacity, 20, 0.3)
    assert (capacity.is_full(500), capacity.is_full(3)) == (True, False)
    await passes(room, capacity, 20, 0.01)
    assert not capacity.is_full(500)
