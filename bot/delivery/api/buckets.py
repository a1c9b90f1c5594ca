"""Discord's limit on each route, kept in place of discord.py's own bookkeeping.

Given a longest wait, discord.py refuses a request whenever its bucket resets later than that, even with
quota left. Given none, it sleeps without bound, and sits on the answer that emptied the bucket. Threads
have a bucket of about five minutes, so neither will do.
"""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

import aiohttp
import discord

LONGEST_WAIT = 30  # seconds; the least that discord.py accepts, and it applies that to a 429

_FIRST_SWEEP = 256


class Bucket:
    """One request at a time. It waits before a request, never after, and only when nothing is left."""

    def __init__(self) -> None:
        self.remaining = 1
        self.size, self.period = 0, 0.0  # as far as seen
        self._resets_at = 0.0
        self._lock = asyncio.Lock()
        self._users = 0

    def is_inactive(self) -> bool:
        return not self._users and self._resets_at <= time.monotonic()

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        with suppress(KeyError, ValueError):
            resets_in = float(response.headers["X-RateLimit-Reset-After"])
            self._resets_at = time.monotonic() + resets_in
            self.remaining = int(response.headers["X-RateLimit-Remaining"])
            self.size, self.period = int(response.headers["X-RateLimit-Limit"]), max(self.period, resets_in)

    async def __aenter__(self) -> None:
        self._users += 1
        try:
            await self._lock.acquire()
        except BaseException:
            self._users -= 1
            raise
        try:
            wait = 0 if self.remaining > 0 else self._resets_at - time.monotonic()
            if wait > LONGEST_WAIT:
                raise discord.RateLimited(wait)
            if wait > 0:
                await asyncio.sleep(wait)
        except BaseException:
            await self.__aexit__()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._users -= 1
        self._lock.release()


class Buckets(dict[str, Bucket]):
    def __init__(self) -> None:
        self._sweep_at = _FIRST_SWEEP

    def __missing__(self, key: str) -> Bucket:
        if len(self) >= self._sweep_at:
            for unused in [name for name, bucket in self.items() if bucket.is_inactive()]:
                del self[unused]
            self._sweep_at = max(2 * len(self), _FIRST_SWEEP)
        self[key] = bucket = Bucket()
        return bucket


def keep_limits(client: discord.Client) -> None:
    client.http.max_ratelimit_timeout = LONGEST_WAIT
    client.http._buckets = Buckets()  # type: ignore[assignment]


def limits_seen(client: discord.Client, channel_id: int) -> dict[str, str]:
    """By route. Discord publishes no bucket's size."""
    buckets: Mapping[str, object] = client.http._buckets
    return {
        route: f"{bucket.size} in {bucket.period:.0f} s"
        for route, name in client.http._bucket_hashes.items()
        if isinstance(bucket := buckets.get(f"{name}:{channel_id}"), Bucket)
    }
