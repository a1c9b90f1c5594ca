"""Thinking that never holds up the event loop.

Hard searches in other processes. When many want to, they queue and each searches less. Normal covers for
one that would still be late.
"""

import asyncio
import logging
import os
import secrets
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random

from engine.computers.levels import Level, choose
from engine.computers.search import BUDGET
from engine.core.game import View
from engine.core.moves import Move
from engine.workers import ctrl_c_held, worker_pool

log = logging.getLogger(__name__)

PATIENCE = 1.2  # seconds that hard may always take before normal moves instead
RETRY_AFTER = 30.0  # seconds without a pool after one broke, so that a lasting fault cannot spawn in a loop

_LEAST_BUDGET = BUDGET // 40  # about one deal for each move that is tried
_FIRST_GUESS = 0.2  # seconds for a whole search
_HEADROOM = 0.5  # of a search's share of time, since searches vary and more will join the queue
_SMOOTHING = 0.15


class Thinker:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(workers)
        self._queue: list[float] = []  # the deadlines of the searches that wait for a worker
        self._speed = BUDGET / _FIRST_GUESS  # budget a second, as lately measured
        self.hard_moves = self.searched = 0  # of hard's choices between several moves, since the start
        self._retry_at = 0.0
        self._closed = False
        self._rng = Random(secrets.randbits(128))

    def warm(self) -> None:
        """Start the workers now, so that the first hard move need not wait for them."""
        try:
            if pool := self._open():
                with ctrl_c_held():
                    for _ in range(self._workers):
                        pool.submit(os.getpid)
        except (OSError, RuntimeError) as error:
            self._discard(self._pool, error)

    async def think(self, view: View, level: Level, patience: float | None = None) -> Move:
        """A move for an awaited seat. Only hard ever waits, and for `patience` seconds at most."""
        if level != "hard" or len(view.legal) == 1:
            return choose(view, level, self._rng)
        move = await self._search(view, PATIENCE if patience is None else patience)
        self.hard_moves += 1
        self.searched += move is not None
        return move or choose(view, "normal", self._rng)

    def close(self) -> None:
        """Let the workers go, without waiting for them. Normal makes any later move."""
        self._closed = True
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    async def _search(self, view: View, patience: float) -> Move | None:
        pool = None
        try:
            if not self._open():
                return None
            deadline = asyncio.get_running_loop().time() + patience
            async with asyncio.timeout_at(deadline):
                await self._wait_for_worker(deadline)
                job = None
                try:
                    if not (pool := self._open()):
                        return None
                    job = self._submit(pool, view, self._budget(deadline))
                finally:
                    if job is None:
                        self._free.release()
                # A job that comes too late still holds its worker, so it is left to run.
                return await asyncio.shield(job)
        except TimeoutError:
            return None
        except Exception as error:
            self._discard(pool, error)
            return None

    async def _wait_for_worker(self, deadline: float) -> None:
        self._queue.append(deadline)
        try:
            await self._free.acquire()
        finally:
            self._queue.remove(deadline)

    def _budget(self, deadline: float) -> int:
        """As much as lets this search, and each that is queued behind it, end in time."""
        now = asyncio.get_running_loop().time()
        turns = enumerate([deadline, *self._queue])
        seconds = min((due - now) / (1 + place // self._workers) for place, due in turns)
        return max(_LEAST_BUDGET, min(BUDGET, int(seconds * _HEADROOM * self._speed)))

    def _submit(self, pool: ProcessPoolExecutor, view: View, budget: int) -> asyncio.Future[Move]:
        loop = asyncio.get_running_loop()
        began = loop.time()

        def finished(job: asyncio.Future[Move]) -> None:
            self._free.release()
            if not job.cancelled() and not job.exception():
                # Times are averaged, not speeds, so that one slow search counts for more than a quick one.
                cost = (loop.time() - began) / budget
                self._speed = 1 / ((1 - _SMOOTHING) / self._speed + _SMOOTHING * cost)

        with ctrl_c_held():
            job = asyncio.wrap_future(pool.submit(_think_hard, view, self._rng.getrandbits(64), budget))
        job.add_done_callback(finished)
        return job

    def _open(self) -> ProcessPoolExecutor | None:
        if not self._pool and self._workers > 0 and not self._closed and time.monotonic() >= self._retry_at:
            self._pool = worker_pool(self._workers, gives_way=True)
        return self._pool

    def _discard(self, pool: ProcessPoolExecutor | None, error: Exception) -> None:
        if pool is not self._pool:
            return  # another move has already reported this pool
        # The error's own text could quote a hand.
        log.warning("Hard computers play at normal for %d s: %s.", RETRY_AFTER, type(error).__name__)
        if pool:
            pool.shutdown(wait=False)
        self._pool = None
        self._retry_at = time.monotonic() + RETRY_AFTER


def _think_hard(view: View, seed: int, budget: int) -> Move:
    return choose(view, "hard", Random(seed), budget)
