"""Tables that turn out not to be as the registry thought."""

import pytest

from data.store import ChannelTaken, StoreError
from engine.table.paces import HOUR
from tests.engine.table.room import ANA, BEN, play


async def test_a_table_that_was_saved_although_its_opening_failed_does_not_block_its_channel(room):
    room.break_commits(times=1, after_writing=True)
    with pytest.raises(StoreError):
        await room.lobby(ANA, channel=5)
    with pytest.raises(ChannelTaken):
        await room.lobby(BEN, channel=5)
    table = await room.registry.in_channel(5)
    assert table.info.host_id == ANA.id
    await room.wait(HOUR)
    assert await room.status(table) == "closed"


async def test_reloading_a_table_keeps_the_time_that_a_restart_gave_it(room):
    table = await room.game("fire", "wood")
    await play(table, "0 attack fire @1")
    await room.restart(after=HOUR)
    await (await room.again(table)).reload()
    await room.wait(89)
    assert len(await room.moves(table)) == 1
    await room.wait(2)
    assert len(await room.moves(table)) > 1
