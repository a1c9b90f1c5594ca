"""One table. Every change is drafted under its lock, committed, and only then shown."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Concatenate, ParamSpec

from data.store import Conflict, Maker, Store, StoredGame, StoreError
from engine.computers import Thinker
from engine.core.events import Event
from engine.core.game import State, View
from engine.core.moves import Move
from engine.games import GAMES
from engine.records import stored_record
from engine.table import playing
from engine.table.autopilot import Autopilot
from engine.table.clock import Clock
from engine.table.countdown import Countdown
from engine.table.draft import Draft
from engine.table.info import Guest, Pause, TableInfo, TableRefusal
from engine.table.ratings import reckon
from engine.table.stored import from_stored, to_stored
from engine.table.upkeep import settle, wake_at

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")


@dataclass(frozen=True, slots=True)
class Services:
    """What all the tables of a process share."""

    store: Store
    clock: Clock
    thinker: Thinker
    computer_delay: float
    is_online: Callable[[int], bool]  # by server id
    changed: Callable[["Table"], None]


class Table:
    def __init__(self, services: Services, info: TableInfo) -> None:
        self.services = services
        self.info = info
        self.game = GAMES[info.rules.game]
        self.public: View | None = None
        self.countdown = Countdown(None, 0, ())
        self.closes_not_before = 0.0
        self.autopilot = Autopilot(self)
        self._state: State | None = None
        self._events: list[Event[str]] = []
        self._answers: deque[tuple[str, int, Maker]] = deque(maxlen=12)
        self._lock = asyncio.Lock()

    @classmethod
    def resumed(cls, services: Services, stored: StoredGame) -> "Table":
        table = cls(services, from_stored(stored.table))
        table._replay(stored)
        return table

    @property
    def id(self) -> int:
        return self.info.id

    @property
    def out(self) -> tuple[int, ...]:
        return self.public.out if self.public else ()

    @property
    def closes_at(self) -> float | None:
        return self.info.closes_at and max(self.info.closes_at, self.closes_not_before)

    @property
    def is_busy(self) -> bool:
        return self._lock.locked() or self.autopilot.is_busy

    def view(self, seat: int | None, events: int | None = 0) -> View:
        """What a seat may see, with that many of the latest events, or with None all of them."""
        assert self._state
        recent = (
            self._events
            if events is None
            else self._events[len(self._events) - min(events, len(self._events)) :]
        )
        return self._state.view(seat, recent)

    def awaited(self) -> tuple[int, ...]:
        return self._state.awaited() if self._state else ()

    def rehearsal(self) -> tuple[State, list[Event[str]]]:
        """A copy of the game, on which a computer can pick several cards in a row."""
        assert self._state
        return self._state.clone(), self._events[:]

    async def change(
        self,
        edit: Callable[Concatenate[Draft, Arguments], None],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Make one change, or raise a Refusal and leave the table as it was."""
        async with self._lock:
            for last_try in (False, True):
                draft = self._draft()
                edit(draft, *args, **kwargs)
                settle(draft, bool(self.info.paused))
                if not draft.moves and draft.info == self.info:
                    return
                try:
                    await self._commit(draft)
                    return
                except Conflict:
                    # Someone was forgotten, or a commit that seemed to fail went through.
                    await self._reload()
                    if last_try:
                        raise

    async def play(self, guest: Guest, ticket: str, moves: Sequence[Move]) -> None:
        try:
            await self.change(playing.play, guest, ticket, moves)
        except playing.OldQuestion:
            raise self.outdated(self.info.seat_of(guest.id), ticket) from None

    def outdated(self, seat: int | None, ticket: str) -> playing.OldQuestion:
        """Why that seat's click on an old question changed nothing."""
        answers = [(who, by) for question, who, by in self._answers if question == ticket]
        if seat is not None and self.info.seats[seat].holder == "away":
            why = "A computer is playing your seat. Press I’m back to take it again."
        elif (seat, "player") in answers:
            why = "Your first click counted, so that one changed nothing."
        elif (seat, "clock") in answers:
            why = "Time ran out before that click, so the clock moved for you."
        elif answers and (seat, "computer") not in answers:
            why = "Another player got in first. You keep your cards."
        else:
            why = "The game has moved on since that was offered, so nothing was played."
        return playing.OldQuestion(why)

    async def pause(self, reason: Pause) -> None:
        """Stop the clocks because of a fault, even if the fault is that nothing can be saved."""

        def stop(draft: Draft) -> None:
            draft.info.paused = draft.info.paused or reason

        try:
            await self.change(stop)
        except TableRefusal:
            pass  # it has ended meanwhile
        except StoreError:
            async with self._lock:
                if self.info.is_open and not self.info.paused:
                    self.info.paused, self.info.deadline = reason, None
                    self.info.closes_at = self.services.clock.now() + self.info.pace.closing
                    self._show(new_question=False)

    async def reload(self) -> None:
        async with self._lock:
            await self._reload()

    def reached(self, seat: int, question: int) -> None:
        """A panel or a ping has put that question before a seat."""
        shown = self.countdown.shown
        if (
            self.public
            and self.public.question == question
            and self.countdown.reach(seat, self.services.clock.now())
        ):
            self.autopilot.steer()
            if self.countdown.shown != shown:
                self.services.changed(self)

    def reprieve(self, until: float) -> None:
        """Nothing lapses or closes before then."""
        self.countdown.not_before = self.closes_not_before = until
        self.autopilot.steer()

    def _draft(self) -> Draft:
        if not self.info.is_open:
            raise TableRefusal(
                "This game is over." if self.info.status == "finished" else "This table is closed."
            )
        now = self.services.clock.now()
        return Draft(self.info.copy(), now, self._state, self.public, self.countdown.time_left(now))

    async def _commit(self, draft: Draft) -> None:
        info = draft.info
        info.version += 1
        reckoning = None if info.is_open else reckon(info, draft.public.result if draft.public else None)
        await self.services.store.commit(to_stored(info, wake_at(draft), draft.now), draft.moves, reckoning)
        if info.status != self.info.status or info.paused != self.info.paused:
            log.info("Table %s: %s", info.id, f"paused ({info.paused})" if info.paused else info.status)
        new_question = draft.public is not None and (
            not self.public or self.public.question != draft.public.question
        )
        self.info, self._state, self.public = info, draft.state, draft.public
        self._events += draft.events
        self._answers += draft.answers
        self._show(new_question)

    def _show(self, new_question: bool, not_before: float = 0) -> None:
        info = self.info
        if new_question or info.deadline != self.countdown.deadline:
            asked = self.public.asked if self.public else ()
            present = [seat for seat in asked if info.seats[seat].holder == "present"]
            self.countdown = Countdown(info.deadline, self.services.clock.now(), present)
            self.countdown.not_before = not_before
        self.autopilot.steer()
        self.services.changed(self)

    async def _reload(self) -> None:
        stored = await self.services.store.load(self.id)
        not_before = self.countdown.not_before
        if stored is None:
            self.info.status, self.info.ending = "closed", "gone"
        else:
            self.info = from_stored(stored.table)
            self._replay(stored)
        self._show(new_question=True, not_before=not_before)

    def _replay(self, stored: StoredGame) -> None:
        if stored.table.seed is not None:
            self._state, self._events = stored_record(stored).replay()
            self.public = self._state.view(None)
        status, over = self.info.status, bool(self.public and self.public.result)
        if (status == "finished") != over or (status == "playing" and not self.public):
            raise ValueError("The moves do not lead to the stored status.")
        # Its question was put before the table was last unloaded, so there is no delivery to wait for.
        self.countdown = Countdown(self.info.deadline, self.services.clock.now(), ())
