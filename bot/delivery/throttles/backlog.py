"""A queue for edits that can wait, so that clicks and the next player's panel never queue behind them."""

import math
from collections import OrderedDict
from collections.abc import Callable
from functools import partial

from engine.runtime.clock import Clock

Job = Callable[[], None]

_FEW_JOBS = 12  # a few tables never make a backlog
_PAUSE = 0.05  # seconds between two jobs of a long queue
_BEHIND = 0.004  # seconds of lag at which pictures are left out
_FAR_BEHIND = 0.0125  # and at which jobs and boards begin to slow down
_MOST_SLOWDOWN = 4
_SMOOTHING = 0.05
_LATELY = 5  # seconds


class Backlog:
    """Starts the edits of onlookers' panels, the more slowly the later the event loop runs.

    A job that is waiting is not added again, so on a busy bot an onlooker gets one edit for many moves.
    The lag is how late its own timers fire, which also tells boards and pictures when to give way.
    """

    def __init__(self, clock: Clock, delay: float) -> None:
        self._clock, self._delay = clock, delay
        self._jobs: OrderedDict[Job, float] = OrderedDict()  # each with the time at which it is due
        self._armed = False
        self._lag = 0.0
        self._behind_at = -math.inf

    def __contains__(self, job: Job) -> bool:
        return job in self._jobs

    @property
    def is_behind(self) -> bool:
        return self._is_long and self._lag > _BEHIND

    @property
    def was_behind(self) -> bool:
        """Whether it was behind lately. Under a steady load `is_behind` comes and goes."""
        return self._clock.monotonic() < self._behind_at + _LATELY

    @property
    def slowdown(self) -> float:
        """The factor by which onlookers' panels and boards are slowed: 1, unless the bot is far behind."""
        return min(max(self._lag / _FAR_BEHIND, 1), _MOST_SLOWDOWN) if self._is_long else 1

    def add(self, job: Job) -> None:
        self._jobs.setdefault(job, self._clock.monotonic() + self._delay)
        self._arm()

    def discard(self, job: Job) -> None:
        self._jobs.pop(job, None)

    @property
    def _is_long(self) -> bool:
        return len(self._jobs) > _FEW_JOBS

    @property
    def _first_due(self) -> float:
        return next(iter(self._jobs.values()), math.inf)

    def _arm(self) -> None:
        if not self._armed and self._jobs:
            now = self._clock.monotonic()
            if self.is_behind:
                self._behind_at = now
            pause = _PAUSE * self.slowdown if self._is_long else 0
            self._armed, at = True, max(self._first_due, now + pause)
            self._clock.call_later(at - now, partial(self._start_one, at))

    def _start_one(self, meant_for: float) -> None:
        self._lag += _SMOOTHING * (self._clock.monotonic() - meant_for - self._lag)
        job = self._jobs.popitem(last=False)[0] if self._first_due <= meant_for else None
        self._armed = False
        self._arm()
        if job:
            job()
