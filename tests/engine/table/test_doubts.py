"""Tables that turn out not to be as the registry thought."""

import pytest

from data.errors import Refusal
from data.store import ChannelTaken, StoreError
from engine.table import history
from engine.table.draft import Draft
from engine.table.time_limits import DAY, HOUR, MINUTE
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


@pytest.mark.parametrize("down", [5, 75, 10 * MINUTE])
async def test_nobody_is_timed_out_for_a_move_that_could_not_be_saved(room, down):
    table = await room.game("fire", "wood")
    await room.wait(10)
    room.break_commits()
    with pytest.raises(StoreError):
        await play(table, "0 attack fire @1")
    await room.wait(down)
    room.mend_commits()
    await room.wait(89)
    assert await room.moves(table) == []
    await room.wait(30)
    assert await room.moves(table) == [("0 end", "clock")]


def break_loads(room, error):
    async def failing(table_id):
        raise error

    room.store.load = failing


@pytest.mark.parametrize("error", [StoreError("The database is down."), MemoryError(), OSError()], ids=repr)
async def test_a_passing_fault_in_loading_costs_neither_the_game_nor_the_turn(room, faults, error):
    table = await room.game("fire", "wood", pace="slow")
    await room.wait(2 * DAY - MINUTE)
    break_loads(room, error)
    with pytest.raises(Refusal):
        await room.again(table)
    await room.wait(3 * MINUTE)
    del room.store.load
    await room.wait(89)
    await play(await room.again(table), "0 attack fire @1")
    assert len(faults.take()) == (not isinstance(error, StoreError))


async def test_a_fault_that_does_not_pass_frees_the_channel_and_the_next_start_restores_the_game(
    room, faults
):
    table = await room.game("fire", "wood", pace="slow")
    await room.wait(2 * DAY - MINUTE)
    break_loads(room, TypeError())
    await room.wait(12 * MINUTE)
    del room.store.load
    assert await room.status(table) == "set-aside"
    assert len(faults.take()) == 2
    await room.restart()
    await play(await room.registry.in_channel(table.info.channel_id), "0 attack fire @1")


@pytest.mark.parametrize("status", ["lobby", "playing", "finished", "closed"])
async def test_a_set_aside_table_comes_back_as_it_was(room, status):
    table = await (
        room.lobby() if status == "lobby" else room.game("energy", "water", game="spellcraft", hp=[9, 1])
    )
    if status == "finished":
        await play(table, "0 play energy @1")
    elif status == "closed":
        await table.change(Draft.close, "moderator")
    await room.store.set_aside(table.id)
    await room.restart()
    assert (await room.again(table)).info == table.info


async def test_a_set_aside_game_waits_while_another_table_has_its_channel(room):
    table = await room.game("fire", "wood")
    await room.store.set_aside(table.id)
    room.registry._channels.clear()
    newer = await room.lobby(BEN, channel=table.info.channel_id)
    await room.restart()
    assert await room.status(table) == "set-aside"
    await (await room.again(newer)).change(Draft.close, "moderator")
    await room.restart()
    assert await room.status(table) == "playing"


async def test_forgetting_replays_no_game_that_is_in_memory(room, monkeypatch):
    table = await room.game("qi", "qi", "qi")
    await play(table, "0 end")
    monkeypatch.delattr(history, "replay")
    await room.registry.forget(ANA.id)
    assert not table.info.knows(ANA.id)
