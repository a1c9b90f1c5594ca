"""One budget for all channel requests, below Discord's global limit."""

import asyncio
import heapq
import itertools

from engine._table.clock import Clock

# A request waits as if it had come this many seconds later. So pings go first, then the boards that
# have waited longest, then deletions, which a busy hour can delay but never starve.
PING, BOARD, DELETION = -3600.0, 0.0, 30.0

_BURST = 1 / 8  # of a second's requests


class Budget:
    def __init__(self, clock: Clock, per_second: float) -> None:
        self._clock = clock
        self._rate = per_second
        self._most = max(per_second * _BURST, 1)
        self._tokens = self._most
        self._counted_at = clock.now()
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._order = itertools.count()
        self._armed = False

    async def turn(self, rank: float) -> None:
        """Wait until one request may be made."""
        self._refill()
        if self._tokens >= 1 and not self._waiting:
            self._tokens -= 1
            return
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (self._clock.now() + rank, next(self._order), turn))
        self._arm()
        await turn

    def _refill(self) -> None:
        now = self._clock.now()
        self._tokens = min(self._most, self._tokens + max(now - self._counted_at, 0) * self._rate)
        self._counted_at = now

    def _arm(self) -> None:
        if self._waiting and not self._armed:
            self._armed = True
            self._clock.call_later(max((1 - self._tokens) / self._rate, 0.001), self._release)

    def _release(self) -> None:
        self._armed = False
        self._refill()
        while self._waiting and self._tokens >= 1:
            turn = heapq.heappop(self._waiting)[2]
            if not turn.done():
                self._tokens -= 1
                turn.set_result(None)
        self._arm()
