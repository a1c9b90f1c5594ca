"""When the open question really lapses: its stored deadline, put off by slow delivery or an outage."""

from collections.abc import Iterable

from engine.table.time_limits import LONGEST_DELIVERY

# A countdown is redrawn only for a delay that a player would notice.
_NOTICEABLE = 3


class Countdown:
    def __init__(self, deadline: float | None, asked_at: float, unreached: Iterable[int]) -> None:
        self.deadline = deadline
        self.asked_at = asked_at
        self.not_before = 0.0
        self._unreached = set(unreached)
        self._delay = 0.0

    def reach(self, seat: int, now: float) -> bool:
        """Note that the question has reached a seat, and say whether that started the time."""
        if seat not in self._unreached:
            return False
        self._unreached.remove(seat)
        if not self._unreached:
            self._delay = min(now - self.asked_at, LONGEST_DELIVERY)
        return not self._unreached

    def shift(self, seconds: float) -> None:
        """The system clock has been reset by that much."""
        self.deadline = self.deadline and self.deadline + seconds
        self.asked_at += seconds
        self.not_before += seconds

    @property
    def times_out_at(self) -> float | None:
        return self._put_off(LONGEST_DELIVERY if self._unreached else self._delay)

    @property
    def shown(self) -> float | None:
        """What players are told, which is never later than the truth."""
        return self._put_off(self._delay if self._delay > _NOTICEABLE else 0)

    def time_left(self, now: float) -> float | None:
        if self.deadline is None:
            return None
        started = self._put_off(
            min(now - self.asked_at, LONGEST_DELIVERY) if self._unreached else self._delay
        )
        return max((started or now) - now, 0)

    def _put_off(self, delay: float) -> float | None:
        return None if self.deadline is None else max(self.deadline + delay, self.not_before)
