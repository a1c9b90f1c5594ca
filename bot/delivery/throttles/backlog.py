"""A queue for work that can wait, so that clicks and the next player's panel never queue behind it."""

import math
from collections import OrderedDict
from collections.abc import Callable
from functools import partial

from engine.clock import Clock

_FEW_JOBS = 12  # one table alone never makes a backlog
_EASY_LAG = 0.003  # seconds by which a timer is late on a loop with time to spare
_PAUSE_PER_LAG = 10
_LONGEST_PAUSE = 0.2
_SMOOTHING = 0.1
_LATELY = 5  # seconds


class Backlog:
    """Starts its jobs in order, and the more slowly the later the event loop runs.

    A job that is waiting is not added again, so in a crowd an onlooker gets one edit for many moves.
    """

    def __init__(self, clock: Clock, delay: float) -> None:
        self._clock, self._delay = clock, delay
        self._jobs: OrderedDict[Callable[[], None], float] = OrderedDict()  # with when each is due
        self._armed = False
        self._lag = 0.0
        self._behind_at = -math.inf

    def __contains__(self, job: Callable[[], None]) -> bool:
        return job in self._jobs

    @property
    def is_behind(self) -> bool:
        return self._pause > 0

    @property
    def was_behind(self) -> bool:
        """Lately, since under a steady load `is_behind` comes and goes."""
        return self._clock.monotonic() < self._behind_at + _LATELY

    def add(self, job: Callable[[], None]) -> None:
        if job not in self._jobs:
            self._jobs[job] = self._clock.monotonic() + self._delay
            self._arm()

    def discard(self, job: Callable[[], None]) -> None:
        self._jobs.pop(job, None)

    @property
    def _pause(self) -> float:
        if len(self._jobs) <= _FEW_JOBS:
            return 0
        return min(max(self._lag - _EASY_LAG, 0) * _PAUSE_PER_LAG, _LONGEST_PAUSE)

    @property
    def _first_due(self) -> float:
        return next(iter(self._jobs.values()), math.inf)

    def _arm(self) -> None:
        if self._jobs and not self._armed:
            now = self._clock.monotonic()
            if self.is_behind:
                self._behind_at = now
            self._armed, at = True, max(self._first_due, now + self._pause)
            self._clock.call_later(at - now, partial(self._start_one, at))

    def _start_one(self, meant_for: float) -> None:
        self._lag += _SMOOTHING * (self._clock.monotonic() - meant_for - self._lag)
        job = self._jobs.popitem(last=False)[0] if self._first_due <= meant_for else None
        self._armed = False
        self._arm()
        if job:
            job()
