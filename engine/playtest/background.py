"""The lab's work inside the running bot, where it must never be in a move's way."""

import asyncio
import multiprocessing
from collections.abc import Callable
from typing import TypeVar

from engine.workers import ctrl_c_held, worker_pool

Done = TypeVar("Done")


class Background:
    """One job at a time, each in a process of its own: a thread would share the event loop's GIL."""

    def __init__(self, may_spawn: bool) -> None:
        """A host who allows no worker processes gets a thread all the same."""
        self._may_spawn = may_spawn
        self._turn = asyncio.Lock()

    async def run(self, job: Callable[[], Done]) -> Done:
        async with self._turn:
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
