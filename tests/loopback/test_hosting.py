"""What a host does to the real process while games are in play."""

import asyncio
import socket

import aiohttp
import pytest

from benchmarks.loopback import HURRIED, BotProcess, Config, Loopback
from benchmarks.people import Crowd, audit
from tests.loopback.rig import BRISK, PATIENCE, command, play_a_little, play_out, posix, running, seat, stored
from tests.postgres import postgres_url  # noqa: F401


async def scrape(port):
    async with (
        aiohttp.ClientSession() as session,
        session.get(f"http://127.0.0.1:{port}/metrics") as response,
    ):
        lines = (await response.text()).splitlines()
    return dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def test_a_rejected_token_exits_2_with_what_to_do():
    async with Loopback() as discord, BotProcess(discord, {"DISCORD_TOKEN": "another.bot.token"}) as bot:
        assert await bot.wait(PATIENCE) == 2
        assert "Reset Token" in bot.output()
        assert "Traceback" not in bot.output()
        assert "another.bot.token" not in bot.output()
        assert discord.stats.invalid_requests == 1


@posix
async def test_a_running_bot_is_healthy_reports_metrics_refuses_a_rival_and_stops_cleanly_in_mid_click():
    pytest.importorskip("prometheus_client")
    port = free_port()
    async with running({"METRICS_PORT": str(port)}) as (crowd, bot):
        for _ in range(3):
            seat(crowd)
        await play_a_little(crowd)
        metrics = await scrape(port)
        assert float(metrics["cyclemental_tables"]) == 3
        assert float(metrics["cyclemental_click_seconds_count"]) >= 6
        assert float(metrics['cyclemental_delivery_lag_seconds_count{kind="board"}']) >= 3

        (status, said), health = await asyncio.gather(
            command(crowd, bot, "run"), command(crowd, bot, "check", "--gateway")
        )
        assert status == 2
        assert "in use by another cyclemental process" in said
        assert crowd.discord.stats.identifies == 1
        assert health[0] == 0

        async with crowd.playing():
            moves = crowd.evidence.counts["moves"]
            await crowd.discord.until(lambda: crowd.evidence.counts["moves"] > moves + 10, PATIENCE)
            assert await bot.terminate() == 0
        assert "Traceback" not in bot.output()
        assert (await audit(crowd, bot)).breaches() == {}
        assert (await command(crowd, bot, "check", "--gateway"))[0] == 2


async def test_a_backup_taken_during_play_restores_and_its_games_are_played_out():
    async with running() as (crowd, bot):
        resting = seat(crowd, "spellcraft")
        await play_a_little(crowd)
        busy = Crowd(crowd.discord, habits=BRISK)
        playing = seat(busy, "spellcraft")
        playing.people = [crowd.discord.user(f"Busy {number}") for number in range(2)]
        async with busy.playing():
            assert (await command(crowd, bot, "backup", "saved.db"))[0] == 0
        assert playing.moves
        before = await stored(bot, resting.table)
        await bot.kill()
        for file in bot.directory.glob("cyclemental.db*"):
            file.unlink()
        (bot.directory / "saved.db").rename(bot.directory / "cyclemental.db")
        await bot.restart()
        assert (await stored(bot, resting.table)).moves == before.moves
        await play_out(crowd, bot)


@posix
async def test_games_move_from_sqlite_to_two_processes_on_postgres_and_then_to_three_shards(postgres_url):  # noqa: F811
    pytest.importorskip("prometheus_client")
    async with Loopback(Config.unlimited()) as discord, BotProcess(discord, HURRIED) as bot:
        crowd = Crowd(discord, habits=BRISK)
        for shard, game in ((0, "cyclemental"), (1, "spellcraft"), (1, "spellcraft")):
            seat(crowd, game, channel=discord.channel(discord.guild(shard=shard, shard_count=2)))
        await bot.wait_ready()
        await play_a_little(crowd, moves=1)
        tables = [party.table for party in crowd.parties]
        assert await bot.terminate() == 0

        bot.env["DATABASE_URL"] = postgres_url
        assert (await command(crowd, bot, "copy"))[0] == 0
        (bot.directory / "cyclemental.db").unlink()
        ports = [free_port(), free_port()]
        shares = [{"SHARD_COUNT": "2", "SHARD_IDS": str(n), "METRICS_PORT": str(ports[n])} for n in range(2)]
        async with (
            BotProcess(discord, bot.env | shares[0]) as one,
            BotProcess(discord, bot.env | shares[1]) as two,
        ):
            await one.wait_ready()
            await two.wait_ready()
            assert [float((await scrape(port))["cyclemental_tables"]) for port in ports] == [1, 2]
            await play_a_little(crowd, moves=1)
            assert (await command(crowd, bot, "run", env={"SHARD_COUNT": "3"}))[0] == 2
            assert await one.terminate() == 0
            assert await two.terminate() == 0
            assert not (await audit(crowd, one)).breaches()
            assert not (await audit(crowd, two)).breaches()

        bot.env["SHARD_COUNT"] = "3"
        await bot.restart()
        assert discord.shards == [(0, 3), (1, 3), (2, 3)]
        assert [party.table for party in crowd.parties] == tables
        await play_out(crowd, bot)
