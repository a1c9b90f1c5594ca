"""One table. Every change is drafted under its lock, committed, and only then shown."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Concatenate, ParamSpec, Self

from data.naming import table_name
from data.store import Maker, StoredGame, StoreError
from engine.committer import Committer
from engine.core.events import Event
from engine.core.game import State, View
from engine.core.moves import Move
from engine.games import GAMES
from engine.language import tr
from engine.narration import TIMEOUT
from engine.records import stored_record
from engine.table import history
from engine.table.actions import playing
from engine.table.after_change import settle, wake_at
from engine.table.draft import Draft
from engine.table.info import Pause, TableClosed, TableInfo, TableRefusal, Tally, User
from engine.table.results import outcome
from engine.table.results.ratings import reckon
from engine.table.services import Services
from engine.table.stored import from_stored, to_stored
from engine.table.time_limits import GRACE_PERIOD
from engine.table.timers.deadline import Countdown
from engine.table.timers.scheduler import RETRY_DELAYS, TableScheduler

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")

_LONG_GAME = 300  # moves; a longer one is replayed off the event loop
_CLOCK_SLACK = 2  # seconds by which the system's time may fall behind before it counts as set back


class Table(Committer[Draft]):
    def __init__(self, services: Services, info: TableInfo, changed: Callable[["Table"], None]) -> None:
        super().__init__()
        self.services = services
        self.info = info
        self.game = GAMES[info.rules.game]
        self.public: View | None = None
        self.countdown = Countdown(None, 0, ())
        self.closes_not_before = 0.0
        self.scheduler = TableScheduler(self, services)
        self._changed = changed
        self._state: State | None = None
        self._events: list[Event[str]] = []
        self._move_count = 0
        self._answers: deque[tuple[str, int, Maker]] = deque(maxlen=12)
        self._clock_offset = services.clock.now() - services.clock.monotonic()

    @classmethod
    async def resumed(
        cls, services: Services, stored: StoredGame, changed: Callable[["Table"], None]
    ) -> Self:
        table = cls(services, from_stored(stored.table), changed)
        await table._adopt(table.info, stored)
        return table

    @property
    def id(self) -> int:
        return self.info.id

    @property
    def guild_id(self) -> int:
        return self.info.guild_id

    @property
    def out(self) -> tuple[int, ...]:
        return self.public.out if self.public else ()

    @property
    def winner(self) -> int | None:
        """The seat that won, in play or because every rival had left."""
        return self.info.winner

    @property
    def deadline(self) -> float | None:
        return self.countdown.shown

    @property
    def times_out_at(self) -> float | None:
        return self.countdown.times_out_at

    @property
    def closes_at(self) -> float | None:
        return self.info.closes_at and max(self.info.closes_at, self.closes_not_before)

    @property
    def is_busy(self) -> bool:
        return self._lock.locked() or self.scheduler.is_busy

    def quitters(self) -> set[int]:
        return outcome.quitters(self.info)

    def view(self, seat: int | None, events: int | None = 0) -> View:
        """What a seat may see, with that many of the latest events, or with None all of them."""
        assert self._state
        return self._state.view(
            seat, self._events if events is None else history.latest(self._events, events)
        )

    def awaited(self) -> tuple[int, ...]:
        return self._state.awaited() if self._state else ()

    def rehearsal(self) -> tuple[State, list[Event[str]]]:
        """A copy of the game, on which a computer can pick several cards in a row."""
        assert self._state
        return self._state.clone(), [event for event in self._events if event.kind != TIMEOUT]

    async def change(
        self,
        edit: Callable[Concatenate[Draft, Arguments], None],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Make one change, or raise a Refusal and leave the table as it was."""
        await self._change(lambda draft: edit(draft, *args, **kwargs))

    async def play(self, user: User, ticket: str, moves: Sequence[Move]) -> None:
        try:
            await self.change(playing.play, user, ticket, moves)
        except playing.OldQuestion:
            raise self.outdated(self.info.seat_of(user.id), ticket) from None

    def outdated(self, seat: int | None, ticket: str) -> playing.OldQuestion:
        """Why that seat's click on an old question changed nothing."""
        answers = [(who, by) for question, who, by in self._answers if question == ticket]
        if seat is not None and self.info.seats[seat].holder == "away":
            why = tr("A computer is playing your seat. Press I’m back to take it again.")
        elif (seat, "player") in answers:
            why = tr("Your first click counted, so that one changed nothing.")
        elif (seat, "clock") in answers:
            why = tr("Time ran out before that click, so the clock moved for you.")
        elif answers and (seat, "computer") not in answers:
            why = tr("Another player got in first. You keep your cards.")
        else:
            why = tr("The game has moved on since that was offered, so nothing was played.")
        return playing.OldQuestion(why)

    async def pause(self, reason: Pause) -> None:
        """Stop the clocks because of a fault, even if the fault is that nothing can be saved."""

        def stop(draft: Draft) -> None:
            draft.info.set_pause(draft.info.paused or reason)

        with suppress(TableRefusal):  # it has ended meanwhile
            try:
                await self.change(stop)
            except StoreError:
                async with self._lock:
                    self._pause_unsaved(reason)

    def reached(self, seat: int, question: int) -> None:
        """A panel or a ping has put that question before a seat."""
        self._follow_system_clock()
        shown = self.countdown.shown
        if (
            self.public
            and self.public.question == question
            and self.countdown.reach(seat, self.services.clock.now())
        ):
            self.scheduler.steer()
            if self.countdown.shown != shown:
                self._changed(self)

    def grace(self, seconds: float) -> None:
        """Nothing lapses or closes for that long."""
        self._follow_system_clock()
        self.countdown.not_before = self.closes_not_before = self.services.clock.now() + seconds
        self.scheduler.steer()

    def _is_stored(self) -> bool:
        return self.info.version > 0

    def _settle(self, draft: Draft) -> bool:
        settle(draft)
        return bool(draft.moves) or draft.info != self.info

    def _draft(self) -> Draft:
        if not self.info.is_open:
            self.failed_saves = 0
            raise TableClosed(
                tr("This game is over.") if self.info.has_result else tr("This table is closed.")
            )
        self._follow_system_clock()
        info, now = self.info.copy(), self.services.clock.now()
        if self.failed_saves and info.paused == "error":
            info.set_pause(None)  # if this can be saved, the fault is over
        return Draft(info, now, self._state, self.public, self.countdown.time_left(now))

    def _follow_system_clock(self) -> None:
        """Deadlines are times of day, so they go back with it, or the table would stand still meanwhile."""
        offset = self.services.clock.now() - self.services.clock.monotonic()
        shift, self._clock_offset = offset - self._clock_offset, offset
        if shift < -_CLOCK_SLACK:
            self.info = self.info.shifted(shift)
            self.countdown.shift(shift)
            self.closes_not_before += shift

    async def _commit(self, draft: Draft) -> None:
        info, public = draft.info, draft.public
        info.version += 1
        if not info.is_open:
            info.turns = sum(event.kind == "turn" for event in self._events + draft.events)
        reckoning = None if info.is_open else reckon(info, public.result if public else None, draft.out)
        await self.services.store.commit(to_stored(info, wake_at(draft), draft.now), draft.moves, reckoning)
        if info.status != self.info.status or info.paused != self.info.paused:
            state = f"paused ({info.paused})" if info.paused else info.status
            log.info("Table %s: %s", table_name(info.id), state)
        new_question = public is not None and (not self.public or self.public.question != public.question)
        self.info, self._state, self.public = info, draft.state, public
        self._events += draft.events
        self._answers += draft.answers
        self._move_count += len(draft.moves)
        if self.failed_saves:
            self.failed_saves, self.closes_not_before = 0, self.services.clock.now() + GRACE_PERIOD
            self._show(new_question, not_before=self.closes_not_before)
        else:
            self._show(new_question)

    def _save_failed(self) -> None:
        """Stop the clocks, so that nobody is timed out for a move that could not be saved."""
        if self.failed_saves > len(RETRY_DELAYS):
            self._pause_unsaved("error")
        self.scheduler.steer()

    def _pause_unsaved(self, reason: Pause) -> None:
        if self.info.is_open and not self.info.paused:
            self.info.set_pause(reason)
            self.info.deadline = None
            self._show(new_question=False)

    def _show(self, new_question: bool, not_before: float = 0) -> None:
        info = self.info
        if new_question or info.deadline != self.countdown.deadline:
            asked = self.public.asked if self.public else ()
            present = [seat for seat in asked if info.seats[seat].holder == "present"]
            self.countdown = Countdown(info.deadline, self.services.clock.now(), present)
        self.countdown.not_before = max(self.countdown.not_before, not_before)
        self.scheduler.steer()
        self._changed(self)

    async def _reload(self) -> None:
        stored = await self.services.store.load(self.id)
        not_before = self.countdown.not_before
        if stored is None or stored.table.status == "set-aside":
            self.info.status, self.info.ending = "closed", "gone"
        else:
            await self._adopt(from_stored(stored.table), stored)
        self._show(new_question=True, not_before=not_before)

    async def _adopt(self, info: TableInfo, stored: StoredGame) -> None:
        """Take on what is stored. Moves are only ever added, so as many as before need no replay."""
        state, events, tallies = self._state, self._events, self.info.tallies
        if info.seed is not None and (state is None or len(stored.moves) != self._move_count):
            record = stored_record(stored)
            is_long = len(stored.moves) > _LONG_GAME
            state, events, tallies = (
                await asyncio.to_thread(history.replay, record) if is_long else history.replay(record)
            )
        public = state.view(None) if state else None
        if (info.status == "finished") != bool(public and public.result) or (
            info.status == "playing" and not public
        ):
            raise ValueError("The moves do not lead to the stored status.")
        if public and not info.tallies:
            # A game of the first release. If it has ended, it stays as it was counted then.
            kept = [index for index in info.humans if info.is_open and index not in info.left_seats]
            info.tallies = tuple(tally if index in kept else Tally() for index, tally in enumerate(tallies))
            info.winner = public.result.winner if public.result else None
        self.info, self._state, self.public, self._events = info, state, public, events
        self._move_count = len(stored.moves)
        # Its question was put before the table was last unloaded, so there is no delivery to wait for.
        self.countdown = Countdown(info.deadline, self.services.clock.now(), ())
