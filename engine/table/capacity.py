"""Whether the process can carry another table."""

from collections import deque
from collections.abc import Callable
from typing import Literal

from engine.table.clock import Clock

# Busy: work that can wait has to. Overloaded: so do clicks.
Strain = Literal["easy", "busy", "overloaded"]

_FEW_TABLES = 20  # so few are not what slows a process down
# A lobby costs little until it is dealt, so a busy process would overshoot unless it grew slowly.
_GROWTH, _LATELY = 0.1, 20  # the share of its tables that it opens, in that many seconds


class Capacity:
    def __init__(self, clock: Clock, most_tables: int, strain: Callable[[], Strain]) -> None:
        """With 0 for `most_tables` there is no ceiling."""
        self._clock, self._most, self._strain = clock, most_tables, strain
        self._opened_at: deque[float] = deque()

    def is_full(self, in_play: int) -> bool:
        strain = self._strain() if in_play > _FEW_TABLES else "easy"
        is_growing = self._opened_lately() >= max(_GROWTH * in_play, _FEW_TABLES)
        return 0 < self._most <= in_play or strain == "overloaded" or (strain == "busy" and is_growing)

    def opened(self) -> None:
        self._opened_at.append(self._clock.monotonic())

    def _opened_lately(self) -> int:
        while self._opened_at and self._opened_at[0] < self._clock.monotonic() - _LATELY:
            self._opened_at.popleft()
        return len(self._opened_at)
