"""Lets clicks and commands in a few at a time, so that a rush cannot make every one of them late."""

import asyncio
import math
from collections import deque

import discord

from bot.process.metrics import Metrics
from engine.runtime.clock import Clock

# An answer takes about ten passes of the event loop, and each pass works on everything that was let in.
_PER_PASS = 4
_LONGEST_WAIT = 1.8  # seconds; any later, an answer could miss Discord's 3 s and be work for nothing
_OVERLOADED = 0.05  # seconds of mean wait
_MEMORY = 2.0  # seconds over which that mean is taken
_WAITED = "waited"


class Admission:
    """The queue that every interaction passes before its handler runs. It also tells of overload."""

    def __init__(self, clock: Clock, metrics: Metrics) -> None:
        self._clock, self._metrics = clock, metrics
        self._queue: deque[tuple[float, asyncio.Future[bool]]] = deque()
        self._let_in = 0  # in this pass of the event loop
        self._mean_wait = self._noted_at = 0.0
        self._closed_until = -math.inf

    @property
    def is_overloaded(self) -> bool:
        return self._mean_wait > _OVERLOADED and self._clock.monotonic() < self._noted_at + _MEMORY

    async def admit(self, interaction: discord.Interaction) -> bool:
        """False if it must be left unanswered. It then changes nothing, and Discord shows it as failed."""
        came = self._clock.monotonic()
        if self._queue or self._let_in == _PER_PASS:
            turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            self._queue.append((came, turn))
            if not await turn:
                self._metrics.error("overload")
                return False
            interaction.extras[_WAITED] = self._clock.monotonic() - came
        else:
            self._count(came, came)
        return self._clock.monotonic() >= self._closed_until

    def close_for(self, seconds: float) -> None:
        """Let nothing in while no answer could be sent."""
        self._closed_until = max(self._closed_until, self._clock.monotonic() + seconds)

    def close(self) -> None:
        """For a bot that is stopping, and could not finish what it began."""
        self.close_for(math.inf)

    def _count(self, came: float, now: float) -> None:
        if not self._let_in:
            asyncio.get_running_loop().call_soon(self._next_pass)
        self._let_in += 1
        # The mean is weighted by time, so that the burst after one stall counts for little.
        self._mean_wait += min((now - self._noted_at) / _MEMORY, 1) * (now - came - self._mean_wait)
        self._noted_at = now

    def _next_pass(self) -> None:
        self._let_in, now = 0, self._clock.monotonic()
        while self._queue and self._let_in < _PER_PASS:
            came, turn = self._queue.popleft()
            if not turn.done():
                turn.set_result(now - came <= _LONGEST_WAIT)
                if turn.result():
                    self._count(came, now)


def waited(interaction: discord.Interaction) -> float:
    """The seconds that it spent waiting to be let in."""
    return float(interaction.extras.get(_WAITED, 0))
