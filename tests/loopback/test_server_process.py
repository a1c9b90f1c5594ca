import os
import signal
import sys

import psutil
import pytest

from benchmarks.loopback import BotProcess, Loopback
from benchmarks.loopback.launcher import loopback_address

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")

WITH_A_POOL = """
import multiprocessing, os, pathlib, signal, sys, time
from concurrent.futures import ProcessPoolExecutor

def main(arguments):
    signal.signal(signal.SIGTERM, lambda *_: os._exit(7))
    pool = ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn"))
    print("worker", pool.submit(os.getpid).result(), os.environ.get("GIVEN"), os.environ.get("DATABASE_URL"))
    time.sleep(60)
"""


def gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_the_bare_bot_answers_clicks_across_a_kill():
    async with Loopback() as server, BotProcess(server, entry="benchmarks.bare_bot:main") as bot:
        channel, user = server.channel(server.guild()), server.user("Player 1")
        await bot.wait_ready()
        panel = (await server.slash(user, channel, "button")).message
        assert (await server.click(user, panel, "Click")).type == 6
        assert bot.cpu_seconds() > 0
        assert bot.rss_mb() > 10
        first = psutil.Process(bot.pid)
        await bot.restart()
        assert gone(first)
        assert (await server.click(user, panel, "Click")).type == 6
        second = psutil.Process(bot.pid)
    assert gone(second)
    assert not bot.directory.exists()
    assert not server.stats.errors


async def test_a_bot_that_dies_at_start_is_reported_with_its_output():
    env = {"DISCORD_TOKEN": "another.bot.token"}
    async with Loopback() as server, BotProcess(server, env, entry="benchmarks.bare_bot:main") as bot:
        with pytest.raises(RuntimeError, match="LoginFailure"):
            await bot.wait_ready()
        assert bot.returncode == 1
    assert "LoginFailure" in bot.output()


@posix
@pytest.mark.parametrize("ending", ["kill", "terminate", "harness dies"])
async def test_no_worker_outlives_the_bot(ending, tmp_path, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "the developer's own")
    (tmp_path / "pooled.py").write_text(WITH_A_POOL)
    env = {"PYTHONPATH": os.fspath(tmp_path), "GIVEN": "yes"}
    async with Loopback() as server, BotProcess(server, env, directory=tmp_path, entry="pooled:main") as bot:
        await server.until(lambda: "None\n" in bot.output(), 30)
        _, pid, given, _ = bot.output().split()
        worker = psutil.Process(int(pid))
        assert given == "yes"
        assert bot.rss_mb() > bot.rss_mb(workers=False)
        if ending == "harness dies":
            bot._child.stdin.close()
        else:
            await getattr(bot, ending)()
        await server.until(lambda: gone(worker))
        assert await bot.wait() == (7 if ending == "terminate" else -signal.SIGKILL)


def test_only_a_literal_loopback_address_is_accepted():
    assert loopback_address("http://127.0.0.1:8000") == "127.0.0.1:8000"
    for url in [
        "http://example.invalid:80",
        "http://127.0.0.1:80@example.invalid",
        "http://192.0.2.1:80",
        "",
    ]:
        with pytest.raises(ValueError, match="not a loopback address"):
            loopback_address(url)
