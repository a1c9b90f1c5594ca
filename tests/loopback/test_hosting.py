"""What a host does to the real process while games are in play."""

import asyncio

import aiohttp
import psutil
import pytest
from discord.http import Route

from benchmarks.loopback import HURRIED, BotProcess, Config, Loopback
from benchmarks.people import Crowd, audit
from bot.process.application import inspect_application
from data.store import open_store
from tests.loopback.rig import BRISK, PATIENCE, command, play_a_little, play_out, posix, running, seat, stored
from tests.ports import spare_port
from tests.postgres import postgres_url, run_sql  # noqa: F401


async def scrape(port):
    async with (
        aiohttp.ClientSession() as session,
        session.get(f"http://127.0.0.1:{port}/metrics") as response,
    ):
        lines = (await response.text()).splitlines()
    return dict(line.rsplit(" ", 1) for line in lines if not line.startswith("#"))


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
    port = spare_port()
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


async def test_check_asks_discord_and_gives_each_failure_its_remedy(monkeypatch):
    async def failures(token=None, **application):
        crowd.discord.config.application = application
        inspection = await inspect_application(token or bot.env["DISCORD_TOKEN"])
        return [text for passed, text in inspection.findings if not passed]

    def install(scopes, permissions):
        return {"0": {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}}

    async with running() as (crowd, bot):
        status, said = await command(crowd, bot, "check", "--discord")
        assert status == 0, said
        assert said.count("\nok ") == 4, said
        assert "selftest" in said, said
        monkeypatch.setattr(Route, "BASE", f"{crowd.discord.url}/api/v10")
        both = ["bot", "applications.commands"]
        for application, remedy in [
            ({"token": "another.bot.token"}, "Reset Token"),
            ({"interactions_endpoint_url": "https://example.org/"}, "General Information, empty it"),
            ({"bot_require_code_grant": True}, "Code Grant"),
            ({"integration_types_config": {"1": {}}}, "tick Guild Install"),
            ({"integration_types_config": install(both[1:], 0)}, "lack the scope bot"),
            ({"integration_types_config": install(both, 309237763072 - (1 << 15))}, "add Attach Files."),
        ]:
            (failure,) = await failures(**application)
            assert remedy in failure
        assert await failures(integration_types_config={"0": {}}) == []  # a private bot has no install link

    async with (
        Loopback() as discord,
        BotProcess(discord, args=("check", "--discord")) as never_run,
    ):
        assert await never_run.wait(PATIENCE) == 2
        assert "not registered: /cyclemental, /spellcraft, /referee" in never_run.output()
        assert set(discord.stats.requests) == {"login", "commands"}


@posix
async def test_a_bot_whose_shard_another_process_took_stops(postgres_url):  # noqa: F811
    async with running({"DATABASE_URL": postgres_url}) as (_, bot):
        bot_process = psutil.Process(bot.pid)
        bot_process.suspend()
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        run_sql(postgres_url, f"SELECT pg_terminate_backend(pid, 5000) {others}")
        rival = await open_store(bot.directory, postgres_url)
        try:
            bot_process.resume()
            assert await bot.wait(PATIENCE) == 2
        finally:
            await rival.close()
        assert "lost its lock" in bot.output()
        assert "Traceback" not in bot.output()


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
        assert (await command(crowd, bot, "restore", "saved.db"))[0] == 0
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
        ports = [spare_port(), spare_port()]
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
