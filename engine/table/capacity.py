"""Whether the process can carry another table."""

from collections import deque
from collections.abc import Callable
from typing import Literal

from engine.clock import Clock

# Busy: work that can wait has to. Overloaded: so do clicks.
Strain = Literal["easy", "busy", "overloaded"]

_FEW_TABLES = 20  # so few are not what slows a process down
# A lobby costs little until it is dealt, so a busy process would overshoot unless it grew slowly.
_GROWTH, _LATELY = 20, 20  # more tables, in that many seconds


class Capacity:
    def __init__(self, clock: Clock, most_tables: int, strain: Callable[[], Strain]) -> None:
        """With 0 for `most_tables` there is no ceiling."""
        self._clock, self._most, self._strain = clock, most_tables, strain
        self._counts: deque[tuple[float, int]] = deque()  # of the tables in play, each with its time

    def is_full(self, in_play: int) -> bool:
        strain = self._strain() if in_play > _FEW_TABLES else "easy"
        is_growing = self._growth(in_play) >= _GROWTH
        return 0 < self._most <= in_play or strain == "overloaded" or (strain == "busy" and is_growing)

    def _growth(self, in_play: int) -> int:
        now = self._clock.monotonic()
        self._counts.append((now, in_play))
        while self._counts[0][0] < now - _LATELY:
            self._counts.popleft()
        return in_play - self._counts[0][1]
