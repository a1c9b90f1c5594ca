"""Everything that a table does unasked: computers' moves, timeouts and closing."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from data.store import StoreError
from engine.computers import REMEMBERS
from engine.core.moves import Move
from engine.table import playing
from engine.table.clock import Timer
from engine.table.draft import Draft
from engine.table.faults import log_fault
from engine.table.info import TableRefusal

if TYPE_CHECKING:
    from engine.table.table import Table

log = logging.getLogger(__name__)

_RETRY_DELAYS = (1, 4, 10)
_CLOSING_RETRY = 60
_QUICK_ANSWER = 0.6  # of a computer's usual delay
_EARLY = 0.005  # timers and the wall clock differ by a hair


class Autopilot:
    """An idle table costs one timer. Computers and retries add theirs only while they are at work."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._clock = table.services.clock
        self._timer: Timer | None = None
        self._due: float | None = None
        self._thinking: set[tuple[int, int]] = set()  # question and seat
        self._ringing = False
        self._stopped = False

    @property
    def is_busy(self) -> bool:
        return bool(self._thinking) or self._ringing

    @property
    def due(self) -> float | None:
        moments = (self._table.countdown.lapses_at, self._table.closes_at)
        return min((moment for moment in moments if moment is not None), default=None)

    def steer(self) -> None:
        """Set timers and computers going for the table as it now stands."""
        table, info = self._table, self._table.info
        if self._stopped:
            return
        if not self._ringing and (self.due != self._due or self._timer is None):
            self._set_timer(self.due)
        if info.status != "playing" or info.paused or table.public is None:
            return
        for seat in table.awaited():
            job = (table.public.question, seat)
            if info.seats[seat].holder != "present" and job not in self._thinking:
                self._thinking.add(job)
                self._clock.run(self._think(job))

    def stop(self) -> None:
        self._stopped = True
        self._set_timer(None)

    def _set_timer(self, due: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._due = due
        self._timer = None if due is None else self._clock.run_later(due - self._clock.now(), self._ring)

    async def _ring(self, failures: int = 0) -> None:
        table = self._table
        self._timer, self._ringing = None, True
        online = table.services.is_online(table.info.guild_id)
        if online and not await self._tried(partial(table.change, self._when_due)):
            if failures == len(_RETRY_DELAYS):
                await table.pause("error")
            if failures < len(_RETRY_DELAYS) or (self.due or 0) <= self._clock.now():
                delay = _RETRY_DELAYS[failures] if failures < len(_RETRY_DELAYS) else _CLOSING_RETRY
                self._clock.run_later(delay, partial(self._ring, failures + 1))
                return
        self._ringing = False
        # Offline, the timer stays unset until the reprieve that comes with the gateway.
        if table.services.is_online(table.info.guild_id):
            self.steer()

    def _when_due(self, draft: Draft) -> None:
        """Under the lock, since a click may have come first."""
        lapses_at, closes_at = self._table.countdown.lapses_at, self._table.closes_at
        if closes_at is not None and draft.now >= closes_at - _EARLY:
            draft.close("idle")
        elif lapses_at is not None and draft.now >= lapses_at - _EARLY:
            playing.lapse(draft)
            if not draft.moves:
                draft.info.deadline = None  # only computers are left to answer; this starts it afresh

    async def _think(self, job: tuple[int, int], failures: int = 0) -> None:
        table, (question, seat) = self._table, job
        if table.public is None or table.public.question != question:
            self._thinking.discard(job)
            return
        level, ticket = table.info.level, table.public.ticket
        # The wait depends on public facts alone, and thinking happens inside it.
        quick = table.public.phase != "turn" and level != "hard"
        due = self._clock.now() + table.services.computer_delay * (_QUICK_ANSWER if quick else 1)
        moves: list[Move] = []

        async def decide() -> None:
            state, events = table.rehearsal()
            for _ in range(state.view(seat).owed or 1):
                view = state.view(seat, events if level in REMEMBERS else ())
                moves.append(await table.services.thinker.think(view, level))
                events += state.apply(moves[-1])

        if seat not in table.awaited():
            self._thinking.discard(job)
        elif await self._tried(decide):
            self._clock.run_later(due - self._clock.now(), partial(self._move, job, ticket, moves, failures))
        else:
            await self._retry(job, failures)

    async def _move(self, job: tuple[int, int], ticket: str, moves: list[Move], failures: int) -> None:
        def enter(draft: Draft) -> None:
            if not draft.info.paused:
                playing.enter(draft, ticket, moves, "computer")

        if await self._tried(partial(self._table.change, enter)):
            self._thinking.discard(job)
            self.steer()
        else:
            await self._retry(job, failures)

    async def _retry(self, job: tuple[int, int], failures: int) -> None:
        if failures < len(_RETRY_DELAYS):
            self._clock.run_later(_RETRY_DELAYS[failures], partial(self._think, job, failures + 1))
        else:
            await self._table.pause("error")
            self._thinking.discard(job)

    async def _tried(self, work: Callable[[], Awaitable[None]]) -> bool:
        """Whether an automatic step is done with: it was made, or the table has moved on."""
        try:
            await work()
        except TableRefusal:
            pass
        except StoreError as error:
            log.warning("Table %s: an automatic move was not saved: %s", self._table.id, error)
            return False
        except Exception as error:
            log_fault(self._table.id, "an automatic move failed", error)
            return False
        return True
