"""What Discord's answers say about its rate limits, kept as times before which nothing is sent."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import TLRUCache

log = logging.getLogger(__name__)

_MOST_BUCKETS = 100_000  # that are empty at one time
_UNSTATED_WAIT, _LONGEST_WAIT = 60, 24 * 3600
_BAN = (
    "Discord has banned this machine's IP address for %d min. It does so after too many refused requests "
    "from one address, which may be another program's if the address is shared. Until then the bot sends "
    "nothing, ignores clicks and lets nobody's time run out. Restarting does not help."
)


class Target(NamedTuple):
    """What a request counts against."""

    route: str  # its method and its path without the ids
    resource: str  # the channel, server or token, each of which has buckets of its own
    by_token: bool  # an interaction's, and not the bot's


class RateLimits:
    """The "not before" times of a ban, of the global limit and of each bucket. `HttpTransport` obeys them.

    Every request that Discord answers with 429 counts toward a ban, so a wait is kept however long it is.
    """

    def __init__(self, on_ban: Callable[[float], None]) -> None:
        self._on_ban = on_ban
        self._ban_ends = 0.0
        # Interactions' tokens are outside the bot's global limit.
        self._global_ends = {False: 0.0, True: 0.0}
        self._bucket_ends: TLRUCache[tuple[str, str], float] = TLRUCache(
            _MOST_BUCKETS, lambda _, ends, now: ends
        )
        # Several routes may share a bucket, and only an answer says which. A bucket's key is the first route
        # that was seen in it, so that route's requests use the same lock before and after the answer.
        self._key_of_bucket: dict[str, str] = {}  # by the name in Discord's header
        self._key_of_route: dict[str, str] = {}
        self._locks = WeakValueDictionary[tuple[str, str], asyncio.Lock]()
        self._sizes: dict[str, tuple[str, float]] = {}

    @property
    def seen(self) -> dict[str, str]:
        """The size of each route's bucket, which Discord does not publish. The self-test reports them."""
        return {route: f"{size} in {period:.0f} s" for route, (size, period) in self._sizes.items()}

    def lock(self, target: Target) -> asyncio.Lock:
        """A bucket has one request under way at a time, so each knows what the one before left."""
        return self._locks.setdefault(self._bucket(target), asyncio.Lock())

    def global_wait(self, target: Target) -> float:
        return max(self._ban_ends, self._global_ends[target.by_token]) - time.monotonic()

    def bucket_wait(self, target: Target) -> float:
        return self._bucket_ends.get(self._bucket(target), 0) - time.monotonic()

    def note_headers(self, target: Target, headers: Mapping[str, str]) -> None:
        """Call this for every answer."""
        if name := headers.get("X-RateLimit-Bucket"):
            self._key_of_route[target.route] = self._key_of_bucket.setdefault(name, target.route)
        if (remaining := headers.get("X-RateLimit-Remaining")) is None:
            return
        resets_in = _seconds(headers.get("X-RateLimit-Reset-After")) or 0
        if remaining == "0":
            self._hold_bucket(target, resets_in)
        if resets_in > self._sizes.get(target.route, ("", 0))[1]:
            self._sizes[target.route] = headers.get("X-RateLimit-Limit", "?"), resets_in

    def note_429(self, target: Target, headers: Mapping[str, str], body: Mapping[str, object]) -> None:
        wait = _seconds(body.get("retry_after")) or _seconds(headers.get("Retry-After")) or _UNSTATED_WAIT
        now = time.monotonic()
        if "Via" not in headers or not body:
            # Cloudflare has answered, and the request never reached Discord.
            is_news, self._ban_ends = now >= self._ban_ends, max(self._ban_ends, now + wait)
            if is_news:
                log.error(_BAN, math.ceil(wait / 60), extra={"kind": "ban"})
            self._on_ban(self._ban_ends - now)
        elif body.get("global") or "X-RateLimit-Global" in headers:
            log.warning("Discord's global rate limit holds requests back for %.1f s", wait)
            self._global_ends[target.by_token] = max(self._global_ends[target.by_token], now + wait)
        else:
            log.warning("Discord's rate limit holds %s back for %.1f s", target.route, wait)
            self._hold_bucket(target, wait)

    def _hold_bucket(self, target: Target, seconds: float) -> None:
        if seconds > max(self.bucket_wait(target), 0):
            self._bucket_ends[self._bucket(target)] = time.monotonic() + seconds

    def _bucket(self, target: Target) -> tuple[str, str]:
        """All of a token's routes are taken to share one, which also keeps its requests in order."""
        key = "token" if target.by_token else self._key_of_route.get(target.route, target.route)
        return key, target.resource


def _seconds(stated: object) -> float | None:
    try:
        seconds = float(str(stated))
    except ValueError:
        return None
    return min(seconds, _LONGEST_WAIT) if seconds >= 0 else None
