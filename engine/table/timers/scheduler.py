"""Everything that a table does unasked: computers' moves, timeouts, closing and saving after an outage."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from data.naming import table_name
from data.store import StoreError
from engine.clock import Timer
from engine.computers import REMEMBERS, Level, interjection
from engine.computers.thinker import PATIENCE
from engine.core.events import Event
from engine.core.game import State, View
from engine.core.moves import Move
from engine.faults import log_fault
from engine.table.actions import playing
from engine.table.after_change import next_chore
from engine.table.draft import Draft
from engine.table.info import Pause, TableInfo, TableRefusal
from engine.table.services import Services
from engine.table.time_limits import EARLY
from engine.table.timers.deadline import Countdown

log = logging.getLogger(__name__)

RETRY_DELAYS = (1, 4, 10)
_LATER_RETRIES = 20
_MOVE_MARGIN = 0.1  # seconds in which normal can cover for a search that is late
_QUICK_ANSWER = 0.6  # of a computer's usual delay


class Steered(Protocol):
    """What an autopilot needs of its table."""

    info: TableInfo
    public: View | None
    countdown: Countdown
    failed_saves: int

    @property
    def closes_at(self) -> float | None: ...

    def awaited(self) -> tuple[int, ...]: ...

    def rehearsal(self) -> tuple[State, list[Event[str]]]: ...

    async def change(self, edit: Callable[[Draft], None], /) -> None: ...

    async def pause(self, reason: Pause) -> None: ...


def _retry_delay(failures: int) -> int:
    return RETRY_DELAYS[failures - 1] if failures <= len(RETRY_DELAYS) else _LATER_RETRIES


def _levels(info: TableInfo) -> list[Level | None]:
    """By seat, for the computers that were dealt in."""
    left = info.left_seats
    return [
        info.level if seat.holder == "computer" and index not in left else None
        for index, seat in enumerate(info.seats)
    ]


class TableScheduler:
    """An idle table costs one timer. Computers add theirs only while they are at work."""

    def __init__(self, table: Steered, services: Services) -> None:
        self._table, self._services, self._clock = table, services, services.clock
        self._timer: Timer | None = None
        self._due: float | None = None
        self._thinking: set[tuple[int, int]] = set()  # question and seat
        self._offered: int | None = None  # the latest question at which computers could cut in
        self._ringing = False
        self._stopped = False

    @property
    def is_busy(self) -> bool:
        return bool(self._thinking or self._ringing or self._table.failed_saves)

    @property
    def due(self) -> float | None:
        return next_chore(self._table.info, self._table.countdown.times_out_at, self._table.closes_at)

    def steer(self) -> None:
        """Set timers and computers going for the table as it now stands."""
        table, info = self._table, self._table.info
        if self._stopped:
            return
        if not self._ringing:
            if table.failed_saves:
                self._set_timer(self._clock.now() + _retry_delay(table.failed_saves))
            elif self.due != self._due or self._timer is None:
                self._set_timer(self.due)
        if info.status != "playing" or info.paused or table.failed_saves or table.public is None:
            return
        if table.public.phase == "turn" and table.public.question != self._offered and any(_levels(info)):
            # Before a computer on turn moves. Nobody waits for it, so it tells nothing if none does.
            self._offered = table.public.question
            self._clock.run_later(self._services.computer_delay / 2, partial(self._cut_in, self._offered))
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

    async def _ring(self, faults: int = 0) -> None:
        table, is_online = self._table, partial(self._services.is_online, self._table.info.guild_id)
        self._timer, self._ringing = None, True
        if is_online() and not await self._tried(partial(table.change, self._when_due)):
            if faults == len(RETRY_DELAYS):
                await table.pause("error")
            if faults < len(RETRY_DELAYS) or (self.due or 0) <= self._clock.now():
                self._clock.run_later(_retry_delay(faults + 1), partial(self._ring, faults + 1))
                return
        self._ringing = False
        # Offline, the timer stays unset until the reprieve that comes with the gateway.
        if is_online():
            self.steer()

    def _when_due(self, draft: Draft) -> None:
        """Under the lock, since a click may have come first."""
        times_out_at, closes_at = self._table.countdown.times_out_at, self._table.closes_at
        if self._table.failed_saves:
            return  # clocks stand still until this empty change has been saved
        if closes_at is not None and draft.now >= closes_at - EARLY:
            draft.close("idle")
        elif times_out_at is not None and draft.now >= times_out_at - EARLY:
            playing.timeout_move(draft)
            if not draft.moves:
                draft.info.deadline = None  # only computers are left to answer; this starts it afresh

    async def _cut_in(self, question: int) -> None:
        """Let a computer make a move out of turn, such as a Freeze."""

        def enter(draft: Draft) -> None:
            is_open = draft.public and draft.public.question == question and not draft.info.paused
            if is_open and draft.state and (move := interjection(draft.state, _levels(draft.info))):
                playing.enter(draft, draft.view(move.seat).ticket, [move], "computer")

        if not self._stopped:
            await self._tried(partial(self._table.change, enter))

    async def _think(self, job: tuple[int, int], faults: int = 0) -> None:
        table, (question, seat) = self._table, job
        if table.public is None or table.public.question != question or seat not in table.awaited():
            self._thinking.discard(job)
            return
        stands_in = table.info.seats[seat].holder == "away"
        level: Level = "normal" if stands_in else table.info.level
        # The wait depends on public facts alone, and thinking happens inside it.
        quick = table.public.phase != "turn" and level != "hard"
        due = self._clock.monotonic() + self._services.computer_delay * (_QUICK_ANSWER if quick else 1)
        ticket, moves = table.public.ticket, list[Move]()

        async def decide() -> None:
            state, events = table.rehearsal()
            until = max(due - _MOVE_MARGIN, self._clock.monotonic() + PATIENCE)
            for cards_left in range(state.view(seat).owed or 1, 0, -1):
                view = state.view(seat, events if level in REMEMBERS else ())
                move = await self._services.thinker.think(
                    view, level, (until - self._clock.monotonic()) / cards_left
                )
                moves.append(playing.stand_in_move(view, move) if stands_in else move)
                events += state.apply(moves[-1])

        if await self._tried(decide):
            wait = due - self._clock.monotonic()
            self._clock.run_later(wait, partial(self._move, job, ticket, moves, faults))
        else:
            await self._retry(job, faults)

    async def _move(self, job: tuple[int, int], ticket: str, moves: list[Move], faults: int) -> None:
        def enter(draft: Draft) -> None:
            if not draft.info.paused:
                playing.enter(draft, ticket, moves, "computer")

        if await self._tried(partial(self._table.change, enter)):
            self._thinking.discard(job)
            self.steer()
        else:
            await self._retry(job, faults)

    async def _retry(self, job: tuple[int, int], faults: int) -> None:
        if faults < len(RETRY_DELAYS):
            self._clock.run_later(RETRY_DELAYS[faults], partial(self._think, job, faults + 1))
        else:
            await self._table.pause("error")
            self._thinking.discard(job)

    async def _tried(self, work: Callable[[], Awaitable[None]]) -> bool:
        """False for a fault of our own. A step that could not be saved is made again once saving works."""
        table = self._table
        try:
            await work()
        except TableRefusal:
            pass
        except StoreError as error:
            if table.failed_saves <= len(RETRY_DELAYS):
                log.warning("Table %s: an automatic move was not saved: %s", table_name(table.info.id), error)
        except Exception as error:
            log_fault(table.info.id, "an automatic move failed", error)
            return False
        return True
