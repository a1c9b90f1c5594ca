"""The checks can fail."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from benchmarks.faults.mishaps import Site
from benchmarks.faults.storm import unsettled
from benchmarks.people import audit, leaks_in_log
from tests.loopback.rig import PATIENCE, play_a_little, play_out, running, seat


def tamper(bot, sql, *values):
    with closing(sqlite3.connect(bot.directory / "cyclemental.db")) as database, database:
        assert database.execute(sql, values).rowcount


async def test_a_bot_that_shows_draws_keeps_old_boards_logs_seeds_and_never_thinks_is_caught():
    async with running(entry="tests.loopback.saboteur:main") as (crowd, bot):
        party = seat(crowd)
        await play_a_little(crowd, moves=30)
        await party.command(party.people[0], "table")
        await crowd.discord.until(lambda: crowd.evidence.second_boards, PATIENCE)
        stalled = seat(crowd, "spellcraft", people=1, computers=1)
        while not any(panel.kind == "panel" and not panel.moves for panel in stalled.panels.values()):
            await stalled.step()
        site = Site(crowd.discord, bot, crowd, Random(0), 0)
        assert f"table {stalled.table} waits for a computer" in await unsettled(site, patience=0.2)
        crowd.parties.remove(party)
        assert await crowd.finish(patience=0.3) == [stalled]
        assert set((await audit(crowd, bot)).breaches()) == {
            "hidden_cards_shown",
            "second_boards",
            "log_leaks",
        }


async def test_a_lost_move_an_unclicked_move_and_a_result_counted_twice_are_caught():
    async with running() as (crowd, bot):
        party = seat(crowd, "spellcraft")
        await play_a_little(crowd)
        await play_out(crowd, bot)
        party.last_game = False
        await play_a_little(crowd)
        await bot.kill()

        click = crowd.evidence.clicks[party.table].pop()
        assert set((await audit(crowd, bot)).breaches()) == {"doubled_moves"}
        crowd.evidence.clicks[party.table].append(click)

        columns = "guild_id, game, name_id, outcome, ended_at"
        again = f"SELECT table_id, place + 9, {columns} FROM results"
        tamper(bot, f"INSERT INTO results (table_id, place, {columns}) {again}")
        assert set((await audit(crowd, bot)).breaches()) == {"miscounted_results"}

        tamper(bot, "DELETE FROM moves WHERE version = (SELECT MAX(version) FROM moves)")
        assert len((await audit(crowd, bot)).lost_moves) == 1


@pytest.mark.parametrize(
    "line", ["moved 1 pass", "holds red-pocket", "drew Fire", "/token-15", "a.bot.token"]
)
def test_a_move_a_card_or_a_token_in_the_log_is_caught(line):
    assert leaks_in_log(f"INFO Table 7: {line}", [], "a.bot.token")
    assert not leaks_in_log("INFO Table 7: finished", [], "a.bot.token")
