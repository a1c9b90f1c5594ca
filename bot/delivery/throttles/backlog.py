"""A queue for edits that can wait, so that clicks and the next player's panel never queue behind them."""

import math
from collections import OrderedDict
from collections.abc import Callable
from functools import partial

from engine.clock import Clock

_FEW_JOBS = 12  # a few tables never make a backlog
# The seconds between two jobs of a long queue: at least, at most, and for each second of the loop's lag.
_SHORTEST_PAUSE, _LONGEST_PAUSE, _PAUSE_PER_LAG = 0.05, 0.2, 10
_BEHIND = 0.012  # seconds of lag, at which a click takes a tenth of a second longer
_SMOOTHING = 0.05
_LATELY = 5  # seconds


class Backlog:
    """Starts onlookers' edits in order, and the more slowly the later the event loop runs.

    A job that is waiting is not added again, so on a busy bot an onlooker gets one edit for many moves.
    The lag is how late its own timers fire, which also tells boards and pictures when to give way.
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
        return len(self._jobs) > _FEW_JOBS and self._lag > _BEHIND

    @property
    def was_behind(self) -> bool:
        """Whether it was behind lately. Under a steady load `is_behind` comes and goes."""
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
        return min(max(self._lag * _PAUSE_PER_LAG, _SHORTEST_PAUSE), _LONGEST_PAUSE)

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
