"""Keeps one Discord message up to date."""

import logging
from collections.abc import Awaitable, Callable
from weakref import WeakMethod

from bot.delivery.api.failures import Undelivered
from data.naming import table_name
from data.store import StoreError
from engine.runtime.clock import Clock, Timer
from engine.runtime.faults import log_fault
from engine.runtime.retry import retry_delay

log = logging.getLogger(__name__)


class MessageUpdater:
    """Runs the delivery of one message whenever it is scheduled. Boards, panels, pings and nights use it.

    Only one delivery runs at a time, and the next starts `gap` seconds after it at the soonest. `deliver`
    sends the content as it is when it is called, so a burst of changes becomes one request. If it raises
    `Undelivered` or `StoreError`, it is called again later.

    `deliver` is a method of the updater's owner. It is held weakly, so that the two form no cycle and an
    unloaded table is freed at once.
    """

    def __init__(
        self, clock: Clock, table_id: int, deliver: Callable[[], Awaitable[None]], gap: float = 0
    ) -> None:
        self._clock, self._table_id, self._gap = clock, table_id, gap
        self._deliver = WeakMethod(deliver)
        self._timer: Timer | None = None
        self._due: float | None = None
        self._running = False
        self._not_before = 0.0
        self.failures = 0  # in a row

    @property
    def is_idle(self) -> bool:
        return self._due is None and not self._running

    def schedule(self, delay: float = 0) -> None:
        due = max(self._clock.monotonic() + delay, self._not_before)
        if self._due is None or due < self._due:
            self._due = due
            if not self._running:
                self._arm()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._due = None

    def _arm(self) -> None:
        assert self._due is not None
        if self._timer:
            self._timer.cancel()
        self._timer = self._clock.call_later(self._due - self._clock.monotonic(), self._start)

    def _start(self) -> None:
        self._timer = self._due = None
        self._running = True
        self._clock.run(self._run())

    async def _run(self) -> None:
        try:
            if deliver := self._deliver():
                await deliver()
            self.failures, wait = 0, self._gap
        except (Undelivered, StoreError) as error:
            log.log(
                logging.DEBUG if self.failures else logging.INFO,
                "Table %s: will try again: %s",
                table_name(self._table_id),
                error,
            )
            self.failures += 1
            wait = retry_delay(self.failures)
            if isinstance(error, Undelivered):
                wait = max(wait, error.retry_after)
            self._due = self._clock.monotonic()
        except Exception as error:
            log_fault(self._table_id, "a message could not be drawn", error)
            wait = self._gap
        finally:
            self._running = False
        self._not_before = self._clock.monotonic() + wait
        if self._due is not None:
            self._due = max(self._due, self._not_before)
            self._arm()
