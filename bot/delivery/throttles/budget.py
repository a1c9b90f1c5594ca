"""One budget for all channel requests, below Discord's global limit."""

import asyncio
import heapq
import itertools
from collections.abc import Callable
from typing import NamedTuple

from engine.runtime.clock import Clock

# The ranks of requests, the most urgent first. Each waits as if it had come this many seconds later, so a
# busy hour can delay any of them, but cannot hold one back for ever. A COMMAND's user is waiting for it.
PING, COMMAND, BOARD, DELETION = -60.0, -30.0, 0.0, 30.0

_BURST = 1 / 8  # of a second's requests
_CROWDED = 2  # seconds that it would take to send all that is waiting


class _Waiting(NamedTuple):
    place: tuple[float, int]  # in the queue
    rank: float
    turn: asyncio.Future[bool]
    wanted: Callable[[], bool]


class Budget:
    """A token bucket with a priority queue. Whoever makes a request as the bot first awaits `turn`.

    A board or a deletion costs `slowdown()` tokens, so that a bot which is behind spends its time on clicks.
    """

    def __init__(self, clock: Clock, per_second: float, slowdown: Callable[[], float] = lambda: 1) -> None:
        self._clock, self._slowdown = clock, slowdown
        self._rate = per_second
        self._most = max(per_second * _BURST, 1)
        self._tokens = self._most
        self._counted_at = clock.monotonic()
        self._waiting: list[_Waiting] = []
        self._order = itertools.count()
        self._armed = False

    @property
    def is_crowded(self) -> bool:
        return len(self._waiting) > _CROWDED * self._rate

    async def turn(self, rank: float, wanted: Callable[[], bool] = lambda: True) -> bool:
        """Wait until one request may be made. One that is no longer wanted by then spends nothing."""
        self._refill()
        if self._tokens >= 1 and not self._waiting:
            self._spend(rank)
            return True
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        place = self._clock.monotonic() + rank, next(self._order)
        heapq.heappush(self._waiting, _Waiting(place, rank, turn, wanted))
        self._arm()
        return await turn and wanted()

    def give_back(self) -> None:
        """For a turn that has just been given, and on which no request was made."""
        self._tokens += 1

    def _spend(self, rank: float) -> None:
        self._tokens -= self._slowdown() if rank >= BOARD else 1

    def _refill(self) -> None:
        now = self._clock.monotonic()
        self._tokens = min(self._most, self._tokens + (now - self._counted_at) * self._rate)
        self._counted_at = now

    def _arm(self) -> None:
        if self._waiting and not self._armed:
            self._armed = True
            self._clock.call_later(max((1 - self._tokens) / self._rate, 0.001), self._release)

    def _release(self) -> None:
        self._armed = False
        self._refill()
        while self._waiting and self._tokens >= 1:
            _, rank, turn, wanted = heapq.heappop(self._waiting)
            if not turn.done():
                turn.set_result(wanted())
                if turn.result():
                    self._spend(rank)
        self._arm()
