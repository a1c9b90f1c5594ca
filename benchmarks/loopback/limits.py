"""Rate limits, and the dictionary that keeps the server's memory flat."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from .model import Rate

V = TypeVar("V")


class Expiring(Generic[V]):
    """Forgets each entry a while after it was put. Putting does the sweeping, so idling is free."""

    def __init__(self, lifetime: Callable[[], float]) -> None:
        self._lifetime = lifetime
        self._entries: OrderedDict[Hashable, tuple[float, V]] = OrderedDict()

    def get(self, key: Hashable) -> V | None:
        entry = self._entries.get(key)
        return entry[1] if entry and time.monotonic() - entry[0] < self._lifetime() else None

    def put(self, key: Hashable, value: V) -> None:
        now, entries = time.monotonic(), self._entries
        oldest = now - self._lifetime()
        while entries and next(iter(entries.values()))[0] <= oldest:
            entries.popitem(last=False)
        entries[key] = (now, value)
        entries.move_to_end(key)

    def discard(self, unwanted: Callable[[V], bool]) -> None:
        for key in [key for key, (_, value) in self._entries.items() if unwanted(value)]:
            del self._entries[key]


class Verdict(NamedTuple):
    allowed: bool
    limit: int
    remaining: int
    reset_after: float

    def headers(self, bucket: str) -> dict[str, str]:
        return {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(self.remaining),
            "X-RateLimit-Reset": f"{time.time() + self.reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{self.reset_after:.3f}",
        }


class _Window:
    __slots__ = ("opened", "used")

    def __init__(self) -> None:
        self.opened = time.monotonic()
        self.used = 0


class Limiter:
    """Fixed windows, each opened by its first request, as Discord's headers describe them."""

    def __init__(self, rate: Callable[[], Rate]) -> None:
        self._rate = rate
        self._windows: Expiring[_Window] = Expiring(lambda: rate().seconds)

    def take(self, key: Hashable) -> Verdict:
        limit, seconds = self._rate()
        window = self._windows.get(key)
        if window is None:
            self._windows.put(key, window := _Window())
        window.used += 1
        # A little long, so that a client which waits exactly this is never early.
        reset_after = round(window.opened + seconds - time.monotonic() + 0.002, 3)
        return Verdict(window.used <= limit, limit, max(0, limit - window.used), reset_after)
