import asyncio
import contextlib
import os
import signal
import subprocess
import sys
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool

import pytest

from data.errors import Refusal
from engine.computers import Thinker, thinker
from engine.computers.search import BUDGET
from engine.core.moves import Move
from tests.engine.computers.positions import position

NORMAL = Move(0, "play", ("energy",), (1,))
SEARCHED = Move(0, "discard", ("fire",))

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def view():
    state, events = position("energy fire earth", "fire", game="spellcraft")
    return state.view(0, events)


@pytest.fixture
def pools(monkeypatch):
    """Pools whose jobs end only when the test ends them."""
    made = []

    class Pool:
        def __init__(self, *args, **kwargs):
            self.jobs, self.budgets, self.shut = [], [], False
            made.append(self)

        def submit(self, work):
            self.budgets.append(getattr(work, "args", [None])[-1])
            self.jobs.append(Future())
            self.jobs[-1].set_running_or_notify_cancel()
            return self.jobs[-1]

        def shutdown(self, wait):
            self.shut = True

    monkeypatch.setattr(thinker, "worker_pool", Pool)
    return made


async def begun(coroutine):
    task = asyncio.create_task(coroutine)
    await asyncio.sleep(0)
    return task


def at_once(coroutine):
    with pytest.raises(StopIteration) as done:
        coroutine.send(None)
    return done.value.value


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_easy_and_normal_answer_at_once_and_start_no_pool(view, pools, level):
    assert at_once(Thinker(2).think(view, level)) in view.legal
    assert not pools


async def test_normal_moves_for_hard_without_workers_and_after_closing(view, pools):
    closed = Thinker(1)
    closed.close()
    assert at_once(Thinker(0).think(view, "hard")) == at_once(closed.think(view, "hard")) == NORMAL
    assert not pools


async def test_searches_queue_for_a_busy_worker_and_shrink_so_that_all_end_in_time(view, pools):
    mind = Thinker(1)
    tasks = [await begun(mind.think(view, "hard", 60)) for _ in range(1000)]
    for number in range(3):
        assert len(pools[0].jobs) == number + 1
        pools[0].jobs[number].set_result(SEARCHED)
        assert await tasks[number] == SEARCHED
        await asyncio.sleep(0)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    assert pools[0].budgets[0] == BUDGET > 2 * pools[0].budgets[1] > 0
    assert mind.hard_moves == 3
    assert mind.searched == 3


async def test_normal_moves_when_hard_is_late_and_its_worker_counts_as_busy(view, pools, monkeypatch):
    monkeypatch.setattr(thinker, "PATIENCE", 0.01)
    mind = Thinker(1)
    assert await mind.think(view, "hard") == NORMAL
    assert await mind.think(view, "hard") == NORMAL
    assert len(pools[0].jobs) == 1
    assert mind.hard_moves == 2
    assert mind.searched == 0
    pools[0].jobs[0].set_result(SEARCHED)
    await mind.think(view, "hard", 0.2)
    assert len(pools[0].jobs) == 2


@pytest.mark.parametrize(("pause", "pools_made"), [(0, 2), (1000, 1)])
async def test_a_broken_pool_is_replaced_after_a_pause(view, pools, monkeypatch, caplog, pause, pools_made):
    monkeypatch.setattr(thinker, "RETRY_AFTER", pause)
    mind = Thinker(2)
    tasks = [await begun(mind.think(view, "hard")) for _ in range(2)]
    for job in pools[0].jobs:
        job.set_exception(BrokenProcessPool("a hand"))
    assert await asyncio.gather(*tasks) == [NORMAL, NORMAL]
    assert pools[0].shut
    assert len(caplog.records) == 1
    assert "a hand" not in caplog.text
    mind.warm()
    assert len(pools) == pools_made


async def test_normal_moves_where_no_pool_can_be_made(view, monkeypatch):
    def refuse(*args, **kwargs):
        raise OSError("no semaphores")

    monkeypatch.setattr(thinker, "worker_pool", refuse)
    Thinker(1).warm()
    assert await Thinker(1).think(view, "hard") == NORMAL


@posix_only
async def test_a_real_worker_thinks_ignores_ctrl_c_and_is_replaced_when_killed(monkeypatch):
    monkeypatch.setattr(thinker, "PATIENCE", 60)
    monkeypatch.setattr(thinker, "RETRY_AFTER", 0)
    # Only a memory of the Water given away makes Wood the better attacker; normal prefers the Blocker.
    moves = ["0 ignite fire fire @1", "1 pass", "1 give water", "1 give hotpot", "0 end"]
    state, events = position("fire fire", "water hotpot wood earth-rotproof qi", moves=moves, deck="qi fire")
    view = state.view(1, events)
    with contextlib.closing(Thinker(1)) as mind:
        assert str(await mind.think(view, "hard")) == "1 attack wood @0"
        worker = await asyncio.wrap_future(mind._pool.submit(os.getpid))
        os.kill(worker, signal.SIGINT)
        assert await asyncio.wrap_future(mind._pool.submit(os.getpid)) == worker
        os.kill(worker, signal.SIGKILL)
        assert str(await mind.think(view, "hard")) == "1 attack earth-rotproof @0"
        assert str(await mind.think(view, "hard")) == "1 attack wood @0"


@posix_only
async def test_a_worker_that_is_still_starting_ignores_ctrl_c():
    with contextlib.closing(Thinker(1)) as mind:
        mind.warm()
        (worker,) = mind._pool._processes
        os.kill(worker, signal.SIGINT)
        assert await asyncio.wrap_future(mind._pool.submit(os.getpid)) == worker


@posix_only
def test_workers_die_with_a_killed_parent():
    script = (
        "import os, time; from engine.computers import Thinker; mind = Thinker(1); mind.warm(); "
        "print(mind._pool.submit(os.getpid).result(), flush=True); time.sleep(60)"
    )
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        # The worker holds this pipe too, so it ends only when the worker has.
        assert parent.communicate(timeout=30)[0] == b""


async def test_a_step_of_other_work_waits_for_the_searches_that_came_before_it(view, pools):
    mind = Thinker(1)
    searches = [await begun(mind.think(view, "hard", 60)) for _ in range(2)]
    step = await begun(mind.in_spare_time(os.getpid))
    for number, search in enumerate(searches):
        assert len(pools[0].jobs) == number + 1
        pools[0].jobs[number].set_result(SEARCHED)
        assert await search == SEARCHED
        await asyncio.sleep(0)
    pools[0].jobs[2].set_result("done")
    assert await step == "done"


async def test_a_step_is_refused_when_the_pool_breaks_and_its_worker_is_free_again(view, pools, monkeypatch):
    monkeypatch.setattr(thinker, "RETRY_AFTER", 0)
    mind = Thinker(1)
    step = await begun(mind.in_spare_time(os.getpid))
    pools[0].jobs[0].set_exception(BrokenProcessPool())
    with pytest.raises(Refusal, match="Try again"):
        await step
    search = await begun(mind.think(view, "hard"))
    pools[1].jobs[0].set_result(SEARCHED)
    assert await search == SEARCHED
