"""The `run` command in a process of its own, against a loopback stand-in for logging in."""

import asyncio
import json
import os
import signal
import sys
from pathlib import Path

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.cli import main
from bot.process import runner
from bot.process.backoff import Backoff
from bot.settings import Settings, load_settings
from data.store import open_store
from tests.bot.process.double import Double
from tests.data.samples import Database

pytestmark = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")

TOKEN = "made-up.token_for-tests"
USER = {"id": "42", "username": "bot", "discriminator": "0", "avatar": None}
APPLICATION = {
    "id": "42",
    "name": "bot",
    "description": "",
    "icon": None,
    "owner": USER,
    "verify_key": "",
    "bot_public": True,
    "bot_require_code_grant": False,
}


def reply(body, status=200):
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class Discord:
    def __init__(self):
        self.statuses = []  # of the next logins
        self.logins = 0
        self.close_code = None
        self.app = web.Application()
        self.app.router.add_get("/api/users/@me", self.login)
        self.app.router.add_get("/api/oauth2/applications/@me", self.application)
        self.app.router.add_get("/gateway", self.gateway)

    async def login(self, request):
        self.logins += 1
        if self.statuses == [429]:  # Cloudflare's own page, which is not JSON
            return web.Response(text="error code: 1015", status=429, headers={"Retry-After": "3600"})
        return reply({"message": "no"}, self.statuses.pop(0)) if self.statuses else reply(USER)

    async def application(self, request):
        return reply(APPLICATION)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            if message.json()["op"] != 2:
                continue
            if self.close_code:
                await socket.close(code=self.close_code)
            else:
                ready = {"user": USER, "guilds": [], "session_id": "s", "shard": [0, 1]}
                ready["resume_gateway_url"] = f"ws://{request.host}/gateway"
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        return socket


class Run:
    def __init__(self, process):
        self.process = process
        self.output = ""

    async def says(self, words):
        async with asyncio.timeout(60):
            while words not in self.output:
                line = await self.process.stdout.readline()
                assert line, self.output
                self.output += line.decode()

    async def status(self, signal_number=None):
        if signal_number:
            self.process.send_signal(signal_number)
        rest, _ = await asyncio.wait_for(self.process.communicate(), 60)
        self.output += rest.decode()
        for unwanted in ("Traceback", "Unclosed", TOKEN):
            assert unwanted not in self.output
        return self.process.returncode


@pytest.fixture
def discord():
    return Discord()


@pytest.fixture
async def start(discord, monkeypatch, pytestconfig):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("LOG_LEVEL", "debug")
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    processes = []

    async def start():
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.bot.process.double", str(server.port)),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        processes.append(process)
        return Run(process)

    async with TestServer(discord.app, host="127.0.0.1") as server:
        yield start
        for process in processes:
            if process.returncode is None:
                process.kill()
                await process.wait()


async def healthy():
    return await asyncio.to_thread(main, ["check", "--gateway"]) == 0


async def test_it_outlasts_an_outage_invites_is_healthy_and_stops_on_sigterm(start, discord, command, capsys):
    discord.statuses = [503]
    run = await start()
    await run.says("Trying again in 1 s")
    await run.says("client_id=42&scope=bot+applications.commands&permissions=309237763072")
    async with asyncio.timeout(60):
        while not await healthy():  # noqa: ASYNC110 (the heartbeat is another process's)
            await asyncio.sleep(0.05)
    capsys.readouterr()
    report = json.loads((await command("status", "--json"))[1])
    assert report["connected"]
    assert report["recent_errors"] == {"connection": 1}
    assert report["uptime_seconds"] >= 1
    assert await run.status(signal.SIGTERM) == 0
    assert not await healthy()
    assert "not running; last seen" in (await command("status"))[1]
    assert "DEBUG" not in run.output


async def test_it_warns_of_a_slip_backs_up_and_is_known_to_be_gone_once_killed(start, command, monkeypatch):
    Path(".env").write_text("PICTURE=no")  # noqa: ASYNC240
    monkeypatch.setenv("BACKUP_DIR", "saved")
    run = await start()
    await run.says("Did you mean PICTURES")
    await run.says("Backed up")
    await run.says("Invite")
    assert json.loads((await command("status", "--json"))[1])["running"]
    await run.status(signal.SIGKILL)
    report = json.loads((await command("status", "--json"))[1])
    assert not report["running"]
    assert not report["connected"]
    assert report["uptime_seconds"] is None
    assert Path(report["last_backup"]["path"]).parent == Path("saved")


async def test_ctrl_c_during_a_back_off_stops_it_before_any_login(start, discord):
    settings = load_settings()
    store = await Database(settings.database_path).open()
    for _ in range(12):
        await (await Backoff.load(store, settings)).logging_in(store)
    await store.close()
    run = await start()
    await run.says("before logging in")
    assert await run.status(signal.SIGINT) == 0
    assert discord.logins == 0


async def test_the_last_notes_are_written_only_after_the_bots_own_store_is_closed(monkeypatch):
    stop, steps = asyncio.Event(), []

    class Stopping(Double):
        async def login(self, token):
            stop.set()
            await asyncio.Future()

        async def close(self):
            await super().close()
            steps.append("closed")

    async def open_again(*args, **options):
        steps.append("opened again")
        return await open_store(*args, **options)

    monkeypatch.setattr(runner, "open_store", open_again)
    await runner.serve(Stopping, Settings(discord_token=TOKEN), stop)
    assert steps == ["closed", "opened again"]
    assert Database(Path("cyclemental.db")).sql("SELECT value FROM meta WHERE key LIKE 'heartbeat%'") == [
        ("",)
    ]


async def test_a_ban_at_login_is_named_and_waited_out(start, discord):
    discord.statuses = [429]
    run = await start()
    await run.says("Trying again in 3600 s")
    assert "banned" in run.output
    assert await run.status(signal.SIGTERM) == 0
    assert discord.logins == 1


async def test_a_rejected_token_exits_2_and_is_remembered(start, discord):
    discord.statuses = [401]
    run = await start()
    assert await run.status() == 2
    assert "Reset Token" in run.output
    store = await Database(Path("cyclemental.db")).open()
    assert json.loads(await store.get_meta("starts:0"))["failures"] == 1
    await store.close()


async def test_too_few_shards_exits_2_and_is_remembered(start, discord):
    discord.close_code = 4011
    run = await start()
    assert await run.status() == 2
    assert "SHARD_COUNT" in run.output
    store = await Database(Path("cyclemental.db")).open()
    assert json.loads(await store.get_meta("starts:0"))["failures"] == 1
    await store.close()


async def test_an_unusable_database_exits_2_before_any_login(start, discord, tmp_path):
    (tmp_path / "cyclemental.db").write_text("not a database\n" * 100)
    run = await start()
    assert await run.status() == 2
    assert "not an SQLite file" in run.output
    assert discord.logins == 0


async def test_a_missing_token_exits_2_and_creates_nothing(start, monkeypatch, tmp_path):
    monkeypatch.delenv("DISCORD_TOKEN")
    run = await start()
    assert await run.status() == 2
    assert "cyclemental demo" in run.output
    assert list(tmp_path.iterdir()) == []
