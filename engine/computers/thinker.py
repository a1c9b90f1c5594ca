"""Runs hard's searches and the reviews in worker processes, so that they never hold up the event loop."""

import asyncio
import logging
import os
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import TypeVar

from data.errors import Refusal
from engine.computers.levels import Level, choose
from engine.computers.search import BUDGET
from engine.core.game import View
from engine.core.moves import Move
from engine.language import tr
from engine.runtime.workers import ctrl_c_held, worker_pool

log = logging.getLogger(__name__)

PATIENCE = 1.2  # seconds that hard may always take before normal moves instead
RETRY_AFTER = 30.0  # seconds without a pool after one broke, so that a lasting fault cannot spawn in a loop

_LEAST_BUDGET = BUDGET // 40  # about one deal for each move that is tried
_FIRST_GUESS = 0.2  # seconds for a whole search
_HEADROOM = 0.5  # of a search's share of time, since searches vary and more will join the queue
_SMOOTHING = 0.15

T = TypeVar("T")


class Thinker:
    """Chooses the computers' moves for every table, and owns the pool of workers.

    When many tables want a search they queue, and each searches less. If a search would still be late, or
    the pool has broken, the normal level moves instead.
    """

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

    async def in_spare_time(self, step: Callable[[], T]) -> T:
        """Run a short step of other work, once every search that is waiting now has had its turn."""
        if not self._workers:
            return await asyncio.to_thread(step)
        pool = None
        try:
            if pool := self._open():
                await self._free.acquire()
                return await asyncio.shield(self._start(pool, step))
        except (OSError, RuntimeError) as error:  # a broken pool, or one that has been shut down
            self._discard(pool, error)
        raise Refusal(tr("I cannot work that out just now. Try again in a minute."))

    def close(self) -> None:
        """Let the workers go, without waiting for them. Normal makes any later move."""
        self._closed = True
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    async def _search(self, view: View, patience: float) -> Move | None:
        pool = None
        try:
            if not (pool := self._open()):
                return None
            loop = asyncio.get_running_loop()
            deadline = loop.time() + patience
            async with asyncio.timeout_at(deadline):
                await self._wait_for_worker(deadline)
                budget, began = self._budget(deadline), loop.time()
                job = self._start(pool, partial(_think_hard, view, self._rng.getrandbits(64), budget))
                job.add_done_callback(partial(self._measure_speed, began, budget))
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

    def _start(self, pool: ProcessPoolExecutor, work: Callable[[], T]) -> asyncio.Future[T]:
        """Give work to the worker that the caller has claimed, which is free again when the work ends."""
        try:
            with ctrl_c_held():
                job = asyncio.wrap_future(pool.submit(work))
        except Exception:
            self._free.release()
            raise
        job.add_done_callback(lambda _: self._free.release())
        return job

    def _measure_speed(self, began: float, budget: int, job: asyncio.Future[Move]) -> None:
        if not job.cancelled() and not job.exception():
            # Times are averaged, not speeds, so that one slow search counts for more than a quick one.
            cost = (asyncio.get_running_loop().time() - began) / budget
            self._speed = 1 / ((1 - _SMOOTHING) / self._speed + _SMOOTHING * cost)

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
