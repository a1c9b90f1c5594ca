"""One table: a lobby, and then a game."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Concatenate, ParamSpec, Self

from data.naming import table_name
from data.store import Maker, StoredGame, StoreError
from engine.core.events import Event
from engine.core.game import State, View
from engine.core.moves import Move
from engine.games import GAMES
from engine.language import tr
from engine.runtime.committer import Committer
from engine.table import history
from engine.table.actions import playing
from engine.table.after_change import settle, wake_at
from engine.table.delays import Delays
from engine.table.draft import Draft
from engine.table.info import Pause, TableClosed, TableInfo, TableRefusal, Tally, User
from engine.table.results import outcome
from engine.table.results.ratings import final_results_of
from engine.table.services import Services
from engine.table.stored import from_stored, to_stored
from engine.table.time_limits import GRACE_PERIOD

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")
# Called with the table, and whether players could see the change or only its timing has moved.
OnChange = Callable[["Table", bool], None]

MOST_RETRIES = 3  # of a failed save or automatic move, before the table pauses

_LONG_GAME = 300  # moves; a longer one is replayed off the event loop
_CLOCK_SLACK = 2  # seconds by which the system's time may fall behind before it counts as set back


class Table(Committer[Draft]):
    """A table as it was last saved. Clicks, timeouts and computers all change it through `change`.

    It runs nothing by itself. It reports each change to the registry, which passes that on to the
    table's timer, its computer players and whatever shows it on Discord.
    """

    def __init__(self, services: Services, info: TableInfo, on_change: OnChange) -> None:
        super().__init__()
        self.info = info
        self.game = GAMES[info.rules.game]
        self.public: View | None = None  # a spectator's view, from the deal on
        self._store, self._clock, self._on_change = services.store, services.clock, on_change
        self._state: State | None = None
        self._log = history.EventLog()
        self._move_count = 0
        self._answers: deque[tuple[str, int, Maker]] = deque(maxlen=12)  # the latest, for `outdated`
        self._delays = Delays(self._clock.now())
        self._closes_not_before = 0.0
        self._clock_offset = self._clock.now() - self._clock.monotonic()

    @classmethod
    async def resumed(cls, services: Services, stored: StoredGame, on_change: OnChange) -> Self:
        table = cls(services, from_stored(stored.table), on_change)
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
        """The open question's deadline, as players are told it."""
        return self.info.deadline and self._delays.shown(self.info.deadline)

    @property
    def times_out_at(self) -> float | None:
        """When the clock really moves. It is later than `deadline` while the question is undelivered."""
        return self.info.deadline and self._delays.enforced(self.info.deadline)

    @property
    def closes_at(self) -> float | None:
        return self.info.closes_at and max(self.info.closes_at, self._closes_not_before)

    @property
    def due_at(self) -> float | None:
        """When its next time limit is up."""
        return self.info.next_due(self.times_out_at, self.closes_at)

    @property
    def is_busy(self) -> bool:
        return self._lock.locked() or self.failed_saves > 0

    def quitters(self) -> set[int]:
        return outcome.quitters(self.info)

    def view(self, seat: int | None, events: int | None = 0) -> View:
        """What a seat may see, with that many of the latest events, or with None all of them."""
        assert self._state
        return self._state.view(seat, self._log.seen_by(seat, events))

    def events_since_move(self, seat: int) -> int:
        """The count to give `view` for the events from the last move that a seat's player clicked."""
        return self._log.count_since_move(seat)

    def awaited(self) -> tuple[int, ...]:
        return self._state.awaited() if self._state else ()

    def game_copy(self) -> tuple[State, list[Event[str]]]:
        """The state and the rules' events, copied so that a computer can pick several cards in a row."""
        assert self._state
        return self._state.clone(), self._log.of_the_rules()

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
        """A panel or a ping has put that question before a seat. Its time starts once all have it."""
        self._follow_system_clock()
        shown = self.deadline
        if self.public and self.public.question == question and self._delays.reach(seat, self._clock.now()):
            self._on_change(self, self.deadline != shown)

    def grace(self, seconds: float) -> None:
        """Let nothing time out or close for that long."""
        self._follow_system_clock()
        self._delays.not_before = self._closes_not_before = self._clock.now() + seconds
        self._on_change(self, False)

    def _is_stored(self) -> bool:
        return self.info.version > 0

    def _draft(self) -> Draft:
        if not self.info.is_open:
            self.failed_saves = 0
            raise TableClosed(
                tr("This game is over.") if self.info.has_result else tr("This table is closed.")
            )
        self._follow_system_clock()
        info = self.info.copy()
        if self.failed_saves and info.paused == "error":
            info.set_pause(None)  # if this draft can be saved, the fault is over
        return Draft(info, self._clock.now(), self._state, self.public, self._time_left())

    def _settle(self, draft: Draft) -> bool:
        settle(draft)
        return bool(draft.moves) or draft.info != self.info

    async def _commit(self, draft: Draft) -> None:
        info, public = draft.info, draft.public
        info.version += 1
        if not info.is_open:
            info.turns = sum(event.kind == "turn" for event in (*self._log.events, *draft.events))
        final_results = (
            None if info.is_open else final_results_of(info, public.result if public else None, draft.out)
        )
        await self._store.commit(to_stored(info, wake_at(draft), draft.now), draft.moves, final_results)
        if info.status != self.info.status or info.paused != self.info.paused:
            state = f"paused ({info.paused})" if info.paused else info.status
            log.info("Table %s: %s", table_name(info.id), state)
        new_question = public is not None and (not self.public or self.public.question != public.question)
        new_deadline = new_question or info.deadline != self.info.deadline
        self.info, self._state, self.public = info, draft.state, public
        self._log.extend(draft.log)
        self._answers += draft.answers
        self._move_count += len(draft.moves)
        if new_deadline:
            self._await_delivery()
        if self.failed_saves:
            self.failed_saves = 0
            self._delays.not_before = self._closes_not_before = self._clock.now() + GRACE_PERIOD
        self._on_change(self, True)

    def _save_failed(self) -> None:
        if self.failed_saves > MOST_RETRIES:
            self._pause_unsaved("error")
        self._on_change(self, False)

    async def _reload(self) -> None:
        stored = await self._store.load(self.id)
        if stored is None or stored.table.status == "set-aside":
            self.info.status, self.info.ending = "closed", "gone"
        else:
            await self._adopt(from_stored(stored.table), stored)
        self._await_delivery(self._delays.not_before)
        self._on_change(self, True)

    def _pause_unsaved(self, reason: Pause) -> None:
        if self.info.is_open and not self.info.paused:
            self.info.set_pause(reason)
            self.info.stop_clock(self._time_left())
            self._on_change(self, True)

    def _time_left(self) -> float | None:
        return self.info.deadline and self._delays.time_left(self.info.deadline, self._clock.now())

    def _await_delivery(self, not_before: float = 0) -> None:
        asked = self.public.asked if self.public else ()
        present = [seat for seat in asked if self.info.seats[seat].holder == "present"]
        self._delays = Delays(self._clock.now(), present, not_before)

    def _follow_system_clock(self) -> None:
        """If the system's clock was set back, move the deadlines back too, or the table would stall."""
        offset = self._clock.now() - self._clock.monotonic()
        shift, self._clock_offset = offset - self._clock_offset, offset
        if shift < -_CLOCK_SLACK:
            self.info = self.info.shifted(shift)
            self._delays.shift(shift)
            self._closes_not_before += shift

    async def _adopt(self, info: TableInfo, stored: StoredGame) -> None:
        """Take on what is stored. Moves are only ever added, so an unchanged count needs no replay."""
        state, events, tallies = self._state, self._log, self.info.tallies
        if info.seed is not None and (state is None or len(stored.moves) != self._move_count):
            is_long = len(stored.moves) > _LONG_GAME
            state, events, tallies = (
                await asyncio.to_thread(history.replay, stored) if is_long else history.replay(stored)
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
        self.info, self._state, self.public, self._log = info, state, public, events
        self._move_count = len(stored.moves)
