"""Time, timers and background work, behind one object so that tests can supply their own."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Protocol

from engine.runtime.faults import log_fault


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """The bot's source of time, and the owner of its timers and background tasks, so that all stop together.

    `now` is for what is stored or shown. The system can set it back, so waits use `monotonic`.
    """

    def __init__(self, now: Callable[[], float], monotonic: Callable[[], float] | None = None) -> None:
        self.now, self.monotonic = now, monotonic or asyncio.get_running_loop().time
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer:
        loop = asyncio.get_running_loop()
        if delay <= 0:
            return loop.call_soon(self._fire, callback)
        return loop.call_later(delay, self._fire, callback)

    def run_later(self, delay: float, work: Callable[[], Coroutine[object, None, None]]) -> Timer:
        return self.call_later(delay, lambda: self.run(work()))

    def run(self, work: Coroutine[object, None, None]) -> None:
        """Start a short-lived task. What it raises is logged."""
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    @contextmanager
    def under_way(self) -> Iterator[None]:
        """Count the running task among the work that a stop waits for."""
        task = asyncio.current_task()
        assert task
        self._tasks.add(task)
        try:
            yield
        finally:
            self._tasks.discard(task)

    async def stop(self, patience: float) -> None:
        """Start nothing more, give work under way a moment, and cancel the rest."""
        self._stopped = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _fire(self, callback: Callable[[], object]) -> None:
        if not self._stopped:
            callback()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log_fault(None, "background work failed", error)
