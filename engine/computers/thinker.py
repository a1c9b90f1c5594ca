"""Thinking that never holds up the event loop: hard runs in other processes, and normal covers for it."""

import asyncio
import logging
import os
import secrets
import time
from concurrent.futures import Future, ProcessPoolExecutor
from random import Random

from engine.computers.levels import Level, choose
from engine.core.game import View
from engine.core.moves import Move
from engine.workers import ctrl_c_held, worker_pool

log = logging.getLogger(__name__)

PATIENCE = 1.2  # seconds that hard may take before normal moves instead
RETRY_AFTER = 30.0  # seconds without a pool after one broke, so that a lasting fault cannot spawn in a loop


class Thinker:
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._jobs: list[Future[Move]] = []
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

    async def think(self, view: View, level: Level) -> Move:
        """A move for an awaited seat. Only hard ever waits, and for `PATIENCE` at most."""
        if level != "hard":
            return choose(view, level, self._rng)
        move = await self._search(view) if len(view.legal) > 1 else None
        return move or choose(view, "normal", self._rng)

    def close(self) -> None:
        """Let the workers go, without waiting for them. Normal makes any later move."""
        self._closed = True
        if self._pool:
            self._pool.shutdown(wait=False)
            self._pool = None

    async def _search(self, view: View) -> Move | None:
        # A job that came too late still holds its worker, so it counts until it is done.
        self._jobs = [job for job in self._jobs if not job.done()]
        if len(self._jobs) >= self._workers:
            return None
        deadline = asyncio.get_running_loop().time() + PATIENCE
        pool = None
        try:
            if not (pool := self._open()):
                return None
            with ctrl_c_held():
                job = pool.submit(_think_hard, view, self._rng.getrandbits(64))
            self._jobs.append(job)
            async with asyncio.timeout_at(deadline):
                return await asyncio.wrap_future(job)
        except TimeoutError:
            return None
        except Exception as error:
            self._discard(pool, error)
            return None

    def _open(self) -> ProcessPoolExecutor | None:
        if not self._pool and self._workers > 0 and not self._closed and time.monotonic() >= self._retry_at:
            self._pool = worker_pool(self._workers)
        return self._pool

    def _discard(self, pool: ProcessPoolExecutor | None, error: Exception) -> None:
        if pool is not self._pool:
            return  # another move has already reported this pool
        # The error's own text could quote a hand.
        log.warning("Hard computers play at normal for %d s: %s.", RETRY_AFTER, type(error).__name__)
        if pool:
            pool.shutdown(wait=False)
        self._pool, self._jobs = None, []
        self._retry_at = time.monotonic() + RETRY_AFTER


def _think_hard(view: View, seed: int) -> Move:
    return choose(view, "hard", Random(seed))
