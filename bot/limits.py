"""How often one member may make the bot post, ping or open something."""

import math
from typing import NamedTuple

from cachetools import TTLCache
from discord.app_commands import Cooldown

from data.errors import Refusal
from engine.clock import Clock
from engine.language import marked, tr, trn
from engine.table.time_limits import HOUR, MINUTE


class Limit(NamedTuple):
    """A member may do something `most` times in `seconds`, which is an hour at most."""

    most: int
    seconds: int
    refusal: str  # a sentence for `tr`; the time to wait is added to it


TABLES = Limit(8, 10 * MINUTE, marked("You have opened many tables in a short time."))
THREADS = Limit(5, HOUR, marked("You have opened many threads in a short time."))
INVITATIONS = Limit(30, HOUR, marked("You have invited many people in a short time."))
UNANSWERED_INVITATIONS = Limit(2, HOUR, marked("{name} has not accepted your latest invitations."))
SEAT_REQUESTS = Limit(3, HOUR, marked("You have asked to join several games in a short time."))
POSTS = Limit(5, 10 * MINUTE, marked("You have had me post several messages in a short time."))

_MOST_COUNTS = 100_000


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

    def spend(self, limit: Limit, user_id: int, target_id: int = 0, **words: str) -> None:
        """Count one use, or raise LimitReached. Uses with different targets are counted apart."""
        key = (limit, user_id, target_id)
        count = self._counts.get(key) or Cooldown(limit.most, limit.seconds)
        if wait := count.get_retry_after(self._clock.now()):
            again = trn("Try again in {n} minute.", "Try again in {n} minutes.", math.ceil(wait / MINUTE))
            raise LimitReached(f"{tr(limit.refusal, **words)} {again}")
        count.update_rate_limit(self._clock.now())
        self._counts[key] = count

    def reset(self, limit: Limit, user_id: int, target_id: int = 0) -> None:
        self._counts.pop((limit, user_id, target_id), None)
