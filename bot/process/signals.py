"""SIGTERM and Ctrl-C as a request to stop, from before the slow imports until the exit."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable

log = logging.getLogger(__name__)

_GRACE_SECONDS = 25
_SIGNALS = [signal.SIGINT, signal.SIGTERM]
if sys.platform == "win32":
    _SIGNALS.append(signal.SIGBREAK)


def _give_up() -> None:
    log.error("Still not stopped after %d s, so exiting now. Every accepted move is saved.", _GRACE_SECONDS)
    os._exit(1)


class StopSignal:
    """Turns a signal into an event, for `run` and `demo`.

    A second signal does nothing, since `make` and other wrappers pass the first one on again.
    """

    def __init__(self) -> None:
        self._received = False
        self._notify: Callable[[], object] = lambda: None
        for number in _SIGNALS:
            signal.signal(number, self._receive)

    def _receive(self, *_: object) -> None:
        self._received = True
        self._notify()

    def event(self) -> asyncio.Event:
        """An event of the running loop, set if a signal has come or when one does."""
        stop = asyncio.Event()
        loop = asyncio.get_running_loop()

        def begin_stopping() -> None:
            stop.set()
            loop.call_later(_GRACE_SECONDS, _give_up)

        self._notify = lambda: loop.is_closed() or loop.call_soon_threadsafe(begin_stopping)
        if sys.platform != "win32":
            # Only this wakes the loop when the signal lands on another thread. Windows' loop always wakes.
            for number in _SIGNALS:
                loop.add_signal_handler(number, begin_stopping)
        if self._received:
            stop.set()
        return stop

    @staticmethod
    def ignore() -> None:
        """The work is done, so a repeated signal must not change the exit status."""
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_IGN)
