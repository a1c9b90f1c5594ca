"""A queue for edits that can wait, so that clicks and the next player's panel never queue behind them."""

import math
from collections import OrderedDict
from collections.abc import Callable
from functools import partial

from engine.runtime.clock import Clock

Job = Callable[[], None]

_FEW_JOBS = 12  # a few tables never make a backlog
# The seconds between two jobs of a long queue: at least, at most, and for each second of the loop's lag.
_SHORTEST_PAUSE, _LONGEST_PAUSE, _PAUSE_PER_LAG = 0.05, 0.2, 4
_BEHIND = 0.006  # seconds of lag at which pictures are left out, well before jobs slow down
_SMOOTHING = 0.05
_LATELY = 5  # seconds


class Backlog:
    """Starts the edits of boards and of onlookers' panels, the more slowly the later the event loop runs.

    A job that is waiting is not added again, so on a busy bot an onlooker gets one edit for many moves.
    The lag is how late its own timers fire, which also tells boards and pictures when to give way.
    """

    def __init__(self, clock: Clock, delay: float) -> None:
        self._clock, self._delay = clock, delay
        # Each job with the time at which it is due. A board serves a whole table, so boards go first.
        self._boards: OrderedDict[Job, float] = OrderedDict()
        self._panels: OrderedDict[Job, float] = OrderedDict()
        self._armed = False
        self._lag = 0.0
        self._behind_at = -math.inf

    def __contains__(self, job: Job) -> bool:
        return job in self._boards or job in self._panels

    @property
    def is_behind(self) -> bool:
        return self._is_long and self._lag > _BEHIND

    @property
    def was_behind(self) -> bool:
        """Whether it was behind lately. Under a steady load `is_behind` comes and goes."""
        return self._clock.monotonic() < self._behind_at + _LATELY

    def add(self, job: Job, is_board: bool = False) -> None:
        queue = self._boards if is_board else self._panels
        queue.setdefault(job, self._clock.monotonic() + self._delay)
        self._arm()

    def discard(self, job: Job) -> None:
        self._boards.pop(job, None)
        self._panels.pop(job, None)

    @property
    def _is_long(self) -> bool:
        return len(self._boards) + len(self._panels) > _FEW_JOBS

    @property
    def _pause(self) -> float:
        if not self._is_long:
            return 0
        return min(max(self._lag * _PAUSE_PER_LAG, _SHORTEST_PAUSE), _LONGEST_PAUSE)

    def _arm(self) -> None:
        if not self._armed and (self._boards or self._panels):
            now = self._clock.monotonic()
            if self.is_behind:
                self._behind_at = now
            due = min(_first_due(self._boards), _first_due(self._panels))
            self._armed, at = True, max(due, now + self._pause)
            self._clock.call_later(at - now, partial(self._start_one, at))

    def _start_one(self, meant_for: float) -> None:
        self._lag += _SMOOTHING * (self._clock.monotonic() - meant_for - self._lag)
        ready = [queue for queue in (self._boards, self._panels) if _first_due(queue) <= meant_for]
        job = ready[0].popitem(last=False)[0] if ready else None
        self._armed = False
        self._arm()
        if job:
            job()


def _first_due(queue: OrderedDict[Job, float]) -> float:
    return next(iter(queue.values()), math.inf)
