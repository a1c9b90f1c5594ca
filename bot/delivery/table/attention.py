"""Who is plainly at a table, and so needs no ping.

Whether someone is pinged is public, so it must not depend on their hand. A click made while they share a
question with others is therefore never counted: it would tell that they had answered.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

_JUST_CLICKED = 20
_STILL_IN_THE_LOBBY = 60
_ATTENTIVE_FOR = 5 * 60  # a round at a full table
_LONGEST_GRACE = 100


class Plan(NamedTuple):
    """Whom to ping, if the question is still open after the delay."""

    delay: float
    users: Sequence[int]


class Attention:
    """When each player last clicked at one table. `Pings` asks it whom to ping. Times are monotonic."""

    def __init__(self) -> None:
        self._clicked_at: dict[int, float] = {}
        self._pinged_late_at: dict[int, float] = {}

    def clicked(self, user_id: int, now: float, in_shared_question: bool = False) -> None:
        if not in_shared_question:
            self._clicked_at[user_id] = now

    def needed_ping(self, user_id: int, now: float) -> None:
        """They seemed to be at the table, yet did not answer. For a while they are pinged without a wait."""
        self._pinged_late_at[user_id] = now

    def forget(self, user_id: int) -> None:
        self._clicked_at.pop(user_id, None)
        self._pinged_late_at.pop(user_id, None)

    def is_watching(self, user_id: int, now: float) -> bool:
        """Whether they clicked so lately that they will see a deal or a new thread unaided."""
        return self._idle(user_id, now) <= _STILL_IN_THE_LOBBY

    def busy_for(self, user_id: int, now: float) -> float:
        """For how much longer their latest click counts as recent."""
        return max(_JUST_CLICKED - self._idle(user_id, now), 0)

    def plan(
        self,
        users: Sequence[int],
        now: float,
        seconds_left: float | None,
        has_panel: Callable[[int], bool] = lambda user_id: True,
        crowded: bool = False,
    ) -> Plan:
        """A question gets one ping: at once for those who are elsewhere, or else for all after a grace.

        A lone player has no clock. A ping costs two requests, so in a crowd a live panel is enough.
        """
        absent = [one for one in users if not (has_panel(one) and (crowded or self._is_at_table(one, now)))]
        if absent:
            return Plan(0, absent)
        return Plan(_ATTENTIVE_FOR if seconds_left is None else min(seconds_left / 3, _LONGEST_GRACE), users)

    def _is_at_table(self, user_id: int, now: float) -> bool:
        wanders = now - self._pinged_late_at.get(user_id, -math.inf) < _ATTENTIVE_FOR
        return self._idle(user_id, now) <= (_JUST_CLICKED if wanders else _ATTENTIVE_FOR)

    def _idle(self, user_id: int, now: float) -> float:
        return now - self._clicked_at.get(user_id, -math.inf)
