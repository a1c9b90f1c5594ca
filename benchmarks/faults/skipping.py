"""The bot with a clock that the audit can put forward, so that days of waiting take seconds.

The audit writes the seconds skipped so far to a file in the bot's folder. The bot's own timers then fire
as they would have by that time, and nothing else about the bot is changed.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from engine.runtime.clock import Clock, Timer

_FILE = "seconds-skipped"
_POLL_SECONDS = 0.02


def skip_to(directory: Path, seconds: float) -> None:
    """Called by the audit."""
    (directory / _FILE).write_text(str(seconds))


class _MovableTimer:
    def __init__(self, delay: float, callback: Callable[[], object]) -> None:
        self._callback, self._is_pending = callback, True
        self._handle = asyncio.get_running_loop().call_later(delay, self._fire)

    def bring_forward(self, seconds: float) -> None:
        if self._is_pending:
            self._handle.cancel()
            self._handle = asyncio.get_running_loop().call_at(self._handle.when() - seconds, self._fire)

    def cancel(self) -> None:
        self._is_pending = False
        self._handle.cancel()

    def _fire(self) -> None:
        self._is_pending = False
        self._callback()


class _Skipper:
    def __init__(self) -> None:
        self.skipped = 0.0
        self.timers = WeakSet[_MovableTimer]()
        self.is_polling = False

    def poll(self) -> None:
        self.is_polling = True
        with suppress(FileNotFoundError, ValueError):  # not written yet, or half written
            if (leap := float(Path(_FILE).read_text()) - self.skipped) > 0:
                self.skipped += leap
                for timer in list(self.timers):
                    timer.bring_forward(leap)
        asyncio.get_running_loop().call_later(_POLL_SECONDS, self.poll)


def install() -> None:
    """Called in the bot's process, before the bot is made."""
    skipper, initialise, call_later = _Skipper(), Clock.__init__, Clock.call_later

    def initialise_skipping(clock: Clock, *sources: Callable[[], float]) -> None:
        initialise(clock, *sources)
        now, monotonic = clock.now, clock.monotonic
        clock.now = lambda: now() + skipper.skipped
        clock.monotonic = lambda: monotonic() + skipper.skipped

    def call_later_movably(clock: Clock, delay: float, callback: Callable[[], object]) -> Timer:
        if not skipper.is_polling:
            skipper.poll()
        if delay <= 0:
            return call_later(clock, delay, callback)
        timer = _MovableTimer(delay, lambda: call_later(clock, 0, callback))
        skipper.timers.add(timer)
        return timer

    Clock.__init__, Clock.call_later = initialise_skipping, call_later_movably
