"""Time that is added to a table's stored deadline, because of slow delivery or an outage."""

from collections.abc import Iterable

from engine.table.time_limits import LONGEST_DELIVERY

_NOTICEABLE = 3  # seconds; a shorter delay is not worth redrawing a countdown for


class Delays:
    """What puts off the open question's deadline. A `Table` makes a new one for each deadline.

    The deadline itself is `TableInfo.deadline`. These delays are not stored, since a restart gives
    everyone a grace period anyway.
    """

    def __init__(self, asked_at: float, unreached: Iterable[int] = (), not_before: float = 0) -> None:
        self.not_before = not_before  # the end of a grace period
        self._asked_at = asked_at
        self._unreached = set(unreached)  # the seats that the question has not been delivered to
        self._delivery = 0.0  # how long it took to deliver it to all of them

    def reach(self, seat: int, now: float) -> bool:
        """Note that the question has reached a seat, and say whether that seat was the last."""
        if seat not in self._unreached:
            return False
        self._unreached.remove(seat)
        if not self._unreached:
            self._delivery = min(now - self._asked_at, LONGEST_DELIVERY)
        return not self._unreached

    def shift(self, seconds: float) -> None:
        """Follow a system clock that has been reset by that much."""
        self._asked_at += seconds
        self.not_before += seconds

    def enforced(self, deadline: float) -> float:
        """When the question times out."""
        return max(deadline + (LONGEST_DELIVERY if self._unreached else self._delivery), self.not_before)

    def shown(self, deadline: float) -> float:
        """What players are told, which is never later than the enforced time."""
        return max(deadline + (self._delivery if self._delivery > _NOTICEABLE else 0), self.not_before)

    def time_left(self, deadline: float, now: float) -> float:
        delivery = min(now - self._asked_at, LONGEST_DELIVERY) if self._unreached else self._delivery
        return max(deadline + delivery, self.not_before, now) - now
