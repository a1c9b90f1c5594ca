"""A queue for work that can wait, so that clicks and the next player's panel never queue behind it."""

from collections import deque
from collections.abc import Callable

from engine.table.clock import Clock

# One table alone never makes a backlog: that takes both of these.
_BEHIND_SECONDS, _BEHIND_JOBS = 0.25, 12


class Backlog:
    """Starts one job in each pass of the event loop. The busier the loop, the fewer passes it makes."""

    def __init__(self, clock: Clock, delay: float) -> None:
        self._clock, self._delay = clock, delay
        self._jobs: deque[tuple[float, Callable[[], None]]] = deque()

    @property
    def is_behind(self) -> bool:
        jobs = self._jobs
        return len(jobs) > _BEHIND_JOBS and jobs[_BEHIND_JOBS][0] < self._clock.now() - _BEHIND_SECONDS

    def add(self, job: Callable[[], None]) -> None:
        self._jobs.append((self._clock.now() + self._delay, job))
        if len(self._jobs) == 1:
            self._arm()

    def _arm(self) -> None:
        # No longer than the delay, even if the wall clock has been set back.
        self._clock.call_later(min(self._jobs[0][0] - self._clock.now(), self._delay), self._start_one)

    def _start_one(self) -> None:
        _, job = self._jobs.popleft()
        if self._jobs:
            self._arm()
        job()
