from pathlib import Path

import pytest

from bot.process.backoff import Backoff
from bot.settings import Settings
from data.store import open_store


class Host:
    """Restarts the bot at once, on a clock that moves only while the bot waits."""

    def __init__(self, store):
        self.store = store
        self.now = 1e9

    async def start(self, *steps, token="first", shards=1, lasts=0):
        settings = Settings(discord_token=token, shard_count=shards)
        backoff = await Backoff.load(self.store, settings, lambda: self.now)
        wait = backoff.seconds_to_wait()
        self.now += wait
        await backoff.logging_in(self.store)
        for step in steps:
            await getattr(backoff, step)(self.store)
            self.now += lasts
        return wait


@pytest.fixture
async def host():
    store = await open_store(Path("bot.db"))
    yield Host(store)
    await store.close()


@pytest.mark.parametrize("steps", [(), ("failed",), ("logged_in", "failed")])
async def test_failures_are_free_five_times_then_wait_ever_longer(host, steps):
    waits = [await host.start(*steps) for _ in range(15)]
    assert waits == [0, 0, 0, 0, 0, 5, 10, 20, 40, 80, 160, 320, 640, 900, 900]
    assert await host.start(token="second") == 0


async def test_outages_and_failures_after_a_steady_run_do_not_add_up(host):
    assert [await host.start("excused") for _ in range(8)] == [0] * 8
    for _ in range(8):
        await host.start("logged_in", "failed", lasts=3600)
    host.now -= 3600
    assert await host.start() == 0


async def test_two_hundred_kills_of_a_working_bot_cost_no_wait(host):
    assert sum([await host.start("logged_in") for _ in range(200)]) == 0


async def test_endless_restarts_stay_under_a_thousand_sessions_a_day(host):
    began, sessions = host.now, 0
    while host.now < began + 86_400:
        await host.start("logged_in", shards=16)
        sessions += 16
    assert 800 < sessions < 1000


async def test_a_damaged_note_or_a_clock_set_back_does_not_strand_the_bot(host):
    for _ in range(6):
        await host.start()
    host.now -= 1e6
    assert await host.start() == 10
    await host.store.set_meta("starts:0", "{")
    assert await host.start() == 0
