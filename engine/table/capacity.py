"""Whether the process can carry another table, by a ceiling and by how late its event loop runs."""

from functools import partial

from engine.table.clock import Clock

_SAMPLE_EVERY = 0.1
_SMOOTHING = 0.05
_LONGEST_SAMPLE = 0.4  # so that one stall is not taken for overload
# Seconds for one pass of the loop. A click takes about ten passes, and Discord waits 3 s.
_OVERLOADED = 0.12
_STALE_AFTER = 5
_FEW_TABLES = 20  # so few are not what slows a process down


class Capacity:
    def __init__(self, clock: Clock, most_tables: int) -> None:
        """With 0 for `most_tables` there is no ceiling."""
        self._clock, self._most = clock, most_tables
        self._lag = 0.0
        self._sampled_at = float("-inf")

    def is_full(self, in_play: int) -> bool:
        is_fresh = self._clock.monotonic() < self._sampled_at + _STALE_AFTER
        overloaded = is_fresh and self._lag > _OVERLOADED and in_play > _FEW_TABLES
        return overloaded or 0 < self._most <= in_play

    def sample(self) -> None:
        """Called as tables change, so that an idle process measures nothing."""
        now = self._clock.monotonic()
        if now >= self._sampled_at + _SAMPLE_EVERY:
            self._sampled_at = now
            self._clock.call_later(0, partial(self._measure, now))

    def _measure(self, since: float) -> None:
        self._lag += _SMOOTHING * (min(self._clock.monotonic() - since, _LONGEST_SAMPLE) - self._lag)
