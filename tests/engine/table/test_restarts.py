"""Outages, restarts, and tables that sleep in the database."""

import asyncio
import json
import logging
import sqlite3
from contextlib import closing

import pytest

from data.errors import Refusal
from data.naming import table_name
from engine.table.actions import lobby, seating
from engine.table.time_limits import DAY, HOUR, MINUTE
from tests.engine.table.room import ANA, BEN, CLEO, COMPUTER_DELAY, PEOPLE, holders, play, play_all


async def test_a_lobby_outlasts_a_restart(room):
    table = await room.lobby(ANA, BEN, pace="relaxed", rules={"qi_to_win": 4}, computers=1, friends=[CLEO])
    await table.change(lobby.set_level, ANA, "easy")
    await room.restart()
    assert (await room.again(table)).info == table.info


async def test_a_game_resumes_in_mid_chain_and_takes_the_old_controls(room):
    table = await room.game("fire fire nullify", "nullify wood")
    await table.change(seating.set_auto_pass, BEN, True)
    await play_all(table, "0 ignite fire fire @1", "1 nullify")
    await room.restart(after=HOUR)
    resumed = await room.again(table)
    assert resumed.info == table.info
    assert [resumed.view(seat, None) for seat in (0, 1)] == [table.view(seat, None) for seat in (0, 1)]
    await play(resumed, "0 nullify", ticket=table.view(0).ticket)
    assert resumed.view(0).hand == ("wood",)


async def test_who_is_away_and_the_pause_outlast_a_restart(room):
    table = await room.game("qi", "qi", deck="nullify " * 20)
    await room.wait(4 * 90)
    await room.restart()
    table = await room.again(table)
    assert holders(table) == ["away", "away"]
    assert table.info.paused == "away"


@pytest.mark.parametrize("down", [1, HOUR])
async def test_after_a_restart_a_deadline_is_90_seconds_away_and_times_out_unasked(room, down):
    table = await room.game("fire", "wood")
    await play(table, "0 attack fire @1")
    await room.restart(after=down)
    await room.wait(89)
    assert len(await room.moves(table)) == 1
    await room.wait(2)
    assert (await room.moves(table))[1] == ("1 pass", "clock")


async def test_a_restart_neither_shortens_nor_renews_a_far_deadline(room):
    table = await room.game("fire", "wood", pace="slow")
    await room.restart(after=HOUR)
    await room.wait(2 * DAY - HOUR - 1)
    assert await room.moves(table) == []
    await room.wait(2)
    assert await room.moves(table) == [("0 end", "clock")]


async def test_a_turns_budget_outlasts_a_restart_during_a_window(room):
    table = await room.game("fire", "wood", pace="relaxed")
    await room.wait(100)
    await play(table, "0 attack fire @1")
    await room.restart()
    table = await room.again(table)
    await play(table, "1 pass")
    assert table.times_out_at == room.now + 300 - 100 + 15


async def test_a_computer_moves_after_a_restart_without_being_asked(room):
    table = await room.game("qi", "qi", computers=1)
    await play(table, "0 end")
    await room.restart()
    await room.wait(COMPUTER_DELAY + 1)
    assert (await room.moves(table))[-1] == ("1 end", "computer")


@pytest.mark.parametrize(("pace", "down"), [("live", HOUR), ("live", 80), ("slow", 2 * DAY)])
async def test_nothing_times_out_while_the_gateway_is_down_nor_for_90_seconds_after(room, pace, down):
    table = await room.game("fire", "wood", pace=pace)
    room.registry.disconnected(0)
    await room.wait(down)
    room.registry.connected(0)
    await room.wait(89)
    assert await room.moves(table) == []
    await room.wait(2)
    assert await room.moves(table) == [("0 end", "clock")]


async def test_a_sleeping_table_that_falls_due_just_after_an_outage_gets_90_seconds_too(room):
    table = await room.game("fire", "wood", pace="slow")
    await room.wait(2 * DAY - HOUR)
    room.registry.disconnected(0)
    await room.wait(HOUR - 10)
    room.registry.connected(0)
    await room.wait(89)
    assert await room.moves(table) == []
    await room.wait(2)
    assert len(await room.moves(table)) == 1


async def test_a_lobby_does_not_close_during_an_outage(room):
    table = await room.lobby(ANA)
    room.registry.disconnected(0)
    await room.wait(DAY)
    room.registry.connected(0)
    await room.wait(89)
    assert await room.status(table) == "lobby"
    await room.wait(2)
    assert await room.status(table) == "closed"


async def test_redraws_after_a_restart_or_an_outage_are_staggered(room):
    tables = [await room.lobby(host) for host in PEOPLE[:4]]

    async def outage():
        room.registry.disconnected(0)
        room.registry.connected(0)

    for upset in (room.restart, outage):
        room.shown = []
        await upset()
        await room.wait(10)
        drawn_at = dict(room.shown)
        assert set(drawn_at) == {table.id for table in tables}
        assert len(set(drawn_at.values())) == len(tables)


async def test_an_idle_table_leaves_memory_and_a_click_wakes_it_once(room):
    table = await room.game("fire", "wood", pace="slow")
    await room.wait(HOUR)
    assert room.loaded == {}
    first, second = await asyncio.gather(room.again(table), room.registry.in_channel(table.info.channel_id))
    assert first is second
    await play(first, "0 end", ticket=table.view(0).ticket)
    assert first.public.turn == 1


async def test_a_table_stays_in_memory_while_something_is_undelivered(room):
    table = await room.lobby(ANA)
    room.has_mail = True
    await table.change(seating.leave, ANA)
    await room.wait(HOUR)
    assert table.id in room.loaded
    room.has_mail = False
    await room.wait(MINUTE)
    assert room.loaded == {}
    assert room.clock.next_due == float("inf")


@pytest.mark.parametrize("gone", ["channel", "server"])
async def test_a_table_closes_when_its_place_is_gone(room, gone):
    here, there = await room.game("qi", "qi", pace="slow"), await room.lobby(CLEO, pace="slow")
    await room.wait(HOUR)
    await room.registry.close_where(here.info.guild_id, here.info.channel_id if gone == "channel" else None)
    assert await room.status(here) == "closed"
    assert await room.status(there) == ("lobby" if gone == "channel" else "closed")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET text = '0 attack metal-salvage @1' WHERE table_id = ?",
        "UPDATE moves SET text = 'metal-salvage?' WHERE table_id = ?",
        "UPDATE tables SET sheet = '{' WHERE id = ?",
    ],
)
async def test_a_game_that_will_not_replay_is_set_aside_kept_and_logged(room, faults, damage):
    bad, good = await room.game("fire", "wood"), await room.game("fire", "wood")
    await play(bad, "0 end")
    await room.stop()
    with closing(sqlite3.connect(room.path)) as db, db:
        assert db.execute(damage, (bad.id,)).rowcount == 1
    await room.start()
    await room.wait(1)
    (logged,) = faults.take()
    assert table_name(bad.id) in logged
    assert "metal-salvage" not in logged
    with pytest.raises(Refusal, match="set aside"):
        await room.again(bad)
    assert await room.status(bad) == "set-aside"
    assert len(await room.moves(bad)) == 1
    await play(await room.again(good), "0 end")
    assert (await room.lobby(CLEO, channel=bad.info.channel_id)).info.is_open


async def test_the_log_holds_no_seed_hand_or_move(room, caplog):
    caplog.set_level(logging.DEBUG, "engine")
    table = await room.game("fire-ember", "wood-absorb")
    await play(table, "0 attack fire-ember @1")
    room.break_commits(1)
    await room.wait(HOUR)
    assert f"Table {table.id % 0x10000:04X}:" in caplog.text
    assert not [word for word in ("ember", "absorb", "attack", str(table.info.seed)) if word in caplog.text]


async def test_a_running_game_of_the_first_release_gets_its_tallies_from_its_moves(room):
    table = await room.game("qi", "qi", deck="nullify " * 20)
    await room.wait(90)
    await play(table, "1 end")
    await room.stop()
    with closing(sqlite3.connect(room.path)) as db, db:
        db.execute(
            "UPDATE tables SET sheet = json_set(json_remove(sheet, '$.tallies', '$.dealt_at'),"
            " '$.seats[1].wants_end', json('true'))"
        )
    await room.start()
    table = await room.again(table)
    assert table.info.tallies == ((0, 1), (1, 0))
    assert table.info.motion is None
    assert table.info.rated
    await play(table, "0 end")


async def test_timeouts_are_stored_under_the_keys_that_earlier_releases_used(room):
    table = await room.game("fire", "wood")
    await room.wait(91)
    sheet = json.loads((await room.store.load(table.id)).table.sheet)
    assert sheet["seats"][0]["lapses"] == 1
    assert sheet["last_lapse"] == table.info.last_timeout
    await room.restart()
    assert (await room.again(table)).info.seats[0].timeouts == 1
