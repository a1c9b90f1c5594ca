"""Runs playtest work inside the bot without delaying anyone's move."""

import asyncio
import multiprocessing
from collections.abc import Callable
from typing import TypeVar

from engine.runtime.workers import ctrl_c_held, worker_pool

Done = TypeVar("Done")


class Background:
    """Runs the lobby's length estimates and moderators' reports, one job at a time.

    Each job gets a low-priority process of its own, because a thread would share the event loop's GIL.
    The process ends with the job, which also frees its memory.
    """

    def __init__(self, may_spawn: bool) -> None:
        """If the host allows no worker processes, jobs run in a thread."""
        self._may_spawn = may_spawn
        self._lock = asyncio.Lock()

    async def run(self, job: Callable[[], Done]) -> Done:
        async with self._lock:
            return await (_in_a_process(job) if self._may_spawn else asyncio.to_thread(job))


async def _in_a_process(job: Callable[[], Done]) -> Done:
    others, pool = set(multiprocessing.active_children()), worker_pool(1, gives_way=True)
    try:
        with ctrl_c_held():
            done = pool.submit(job)
        workers = set(multiprocessing.active_children()) - others
        try:
            return await asyncio.wrap_future(done)
        except asyncio.CancelledError:
            for worker in workers:
                worker.terminate()
            raise
    finally:
        pool.shutdown(wait=False)
