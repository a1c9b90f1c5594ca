"""How often one member may make the bot post, ping or open something."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import TTLCache
from discord.app_commands import Cooldown

from data.errors import Refusal
from engine.language import marked, tr, trn
from engine.runtime.clock import Clock
from engine.table.time_limits import HOUR, MINUTE


class Limit(NamedTuple):
    """A member may do something `most` times in `seconds`, which is an hour at most."""

    most: int
    seconds: int
    refusal: str  # a sentence for `tr`; the time to wait is added to it


TABLES = Limit(8, 10 * MINUTE, marked("You have opened many tables in a short time."))
THREADS = Limit(5, HOUR, marked("You have opened many threads in a short time."))
INVITATIONS = Limit(10, HOUR, marked("You have sent many invitations in a short time."))
UNANSWERED_INVITATIONS = Limit(2, HOUR, marked("{name} has not accepted your latest invitations."))
SEAT_REQUESTS = Limit(3, HOUR, marked("You have asked to join several games in a short time."))
POSTS = Limit(5, 10 * MINUTE, marked("You have had me post several messages in a short time."))

_MOST_COUNTS = 100_000


class Use(NamedTuple):
    """One use of a limit. Uses that are aimed at different people are counted apart."""

    limit: Limit
    target_id: int = 0
    name: str = ""  # the target's, for the refusal


class LimitReached(Refusal):
    """The member must wait before doing that again."""


class Limits:
    """Counts what each member does, in all servers together. Handlers call `spend` before they act.

    The counts are kept in memory for an hour, and `forget` does not reset them.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._counts: TTLCache[tuple[Limit, int, int], Cooldown] = TTLCache(
            _MOST_COUNTS, HOUR, clock.monotonic
        )

    def spend(self, limit: Limit, user_id: int, target_id: int = 0) -> None:
        """Count one use, or raise LimitReached."""
        self.spend_together(user_id, [Use(limit, target_id)])

    def spend_together(self, user_id: int, uses: Sequence[Use]) -> None:
        """Count all of these uses, or raise LimitReached and count none."""
        now, counts = self._clock.now(), {}
        for limit, target_id, name in uses:
            key = (limit, user_id, target_id)
            counts[key] = self._counts.get(key) or Cooldown(limit.most, limit.seconds)
            if wait := counts[key].get_retry_after(now):
                minutes = math.ceil(wait / MINUTE)
                again = trn("Try again in {n} minute.", "Try again in {n} minutes.", minutes)
                raise LimitReached(f"{tr(limit.refusal, name=name)} {again}")
        for key, count in counts.items():
            count.update_rate_limit(now)
            self._counts[key] = count

    def reset(self, limit: Limit, user_id: int, target_id: int = 0) -> None:
        self._counts.pop((limit, user_id, target_id), None)
