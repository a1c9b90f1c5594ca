"""Runs one night: opens its tables, stops them when time is up, and scores them."""

import logging
from contextlib import suppress

from data.naming import table_name
from data.store import StoreError
from engine.night import schedule, scoring
from engine.night.committer import NightCommitter
from engine.night.rooms import RoomAllocator
from engine.night.state import Match, Night, Outcome, new_id
from engine.runtime.clock import Clock, Timer
from engine.runtime.faults import log_fault
from engine.runtime.retry import retry_delay
from engine.table.actions import refereeing
from engine.table.draft import Draft
from engine.table.info import Pause, TableRefusal
from engine.table.loading import SetAside
from engine.table.registry import Registry
from engine.table.table import Table
from engine.table.time_limits import PACES

log = logging.getLogger(__name__)

# How many turns' time a table may stand still before it is scored, so that it cannot use up the round.
_PATIENCE: dict[Pause, int] = {"away": 1, "permission": 3, "error": 3}
_LATE = 0.01  # seconds; a timer may fire just before the wall clock reaches its time


class Runner:
    """One night in memory. Handlers change the night through it, and presenters read it.

    After every change, and whenever something is due, it makes a pass: it compares the night with its tables
    and does whatever is missing. A pass can be repeated, so a crash in the middle of one loses nothing.
    """

    def __init__(
        self, committer: NightCommitter, allocator: RoomAllocator, registry: Registry, clock: Clock
    ) -> None:
        self._committer, self.allocator = committer, allocator
        self.change = committer.change
        self._registry, self._clock = registry, clock
        self._timer: Timer | None = None
        self._online = self._running = self._again = False
        self._owes_grace = False
        self._failures = 0
        self._pauses: dict[int, tuple[Pause, float]] = {}  # by table: why, and since when

    @property
    def night(self) -> Night:
        return self._committer.night

    @property
    def id(self) -> int:
        return self.night.id

    @property
    def guild_id(self) -> int:
        return self.night.guild_id

    def set_online(self, online: bool) -> None:
        self._owes_grace |= online and not self._online
        self._online = online
        self.schedule()

    def table_changed(self, table: Table) -> None:
        paused, _ = self._pauses.get(table.id, (None, 0))
        if not table.info.is_open or table.info.paused != paused:
            self.schedule()

    def schedule(self) -> None:
        """Make a pass soon."""
        self._again = True
        if not self._running:
            self._arm(0)

    def _arm(self, delay: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = (
            None if delay is None or not self._online else self._clock.call_later(delay, self._start)
        )

    def _start(self) -> None:
        self._running, self._again = True, False
        self._clock.run(self._run())

    async def _run(self) -> None:
        try:
            await self._pass()
        except Exception as error:
            if isinstance(error, StoreError):
                log.warning("Night %s: a step was not saved: %s", table_name(self.night.id), error)
            elif not self._failures:
                log_fault(None, f"a step of night {table_name(self.night.id)} failed", error)
            self._owes_grace |= isinstance(error, StoreError)  # nobody could move meanwhile
            self._failures += 1
            self._arm(retry_delay(self._failures))
        else:
            self._failures, due = 0, self._due()
            self._arm(0 if self._again else due and due - self._clock.now() + _LATE)
        finally:
            self._running = False

    def _due(self) -> float | None:
        moments = [schedule.due(self.night), self.allocator.retry_at if self.night.is_open else None]
        moments += [self._given_up_at(match.table_id) for match in self.night.current if match.is_playing]
        return min((moment for moment in moments if moment is not None), default=None)

    async def _pass(self) -> None:
        if self._owes_grace:
            await self.change(schedule.grace)
            self._owes_grace = False
            self._pauses.clear()
        await self.allocator.remove_barred()
        for table_id in [match.table_id for match in self.night.current if match.channel_id]:
            await self._check_table(table_id)
        await self.allocator.seat()
        await self.change(schedule.advance)

    async def _check_table(self, table_id: int) -> None:
        match = self.night.match(table_id)
        if match is None or match.outcome:
            return
        try:
            table = await self._registry.get(table_id, self.night.guild_id)
        except SetAside:
            table, lost = None, True
        else:
            lost = table is None and match.dealt
        if lost:
            await self.change(schedule.note_result, table_id, "lost", [0] * len(match.seats))
        if table is None:
            return
        if not match.dealt:
            await self.change(schedule.note_dealt, table_id)
        if table.info.is_open:
            with suppress(TableRefusal):  # it has ended meanwhile, which brings another pass
                await self._apply_to(table, match)
        if not table.info.is_open:
            await self._score(table)

    async def _apply_to(self, table: Table, match: Match) -> None:
        """Carry the night's drops, its pause and its time limit over to a table in play."""
        night = self.night
        for player in (night.players[number] for number in match.seats):
            is_seated = player.user_id and table.info.seat_of(player.user_id) is not None
            if player.presence == "removed" and player.user_id and is_seated:
                await table.change(refereeing.unseat, player.user_id)
        is_shut_out = self._note_pause(table) and table.info.paused == "permission"
        # Such a table makes no requests, so it would never learn of a deletion while the bot was down.
        if is_shut_out and await self.allocator.rooms.is_gone(table.info.channel_id):
            await table.change(Draft.close, "gone")
            return
        now, given_up_at = self._clock.now(), self._given_up_at(table.id)
        if schedule.is_time_up(night, now) or (given_up_at is not None and now >= given_up_at):
            await table.change(Draft.close, "time")
            return
        if (night.paused_at is not None) != (table.info.paused == "night"):
            await table.change(refereeing.hold, night.paused_at is not None)
            self._note_pause(table)
        await self.change(_note_stalled, table.id, table.info.paused in ("error", "permission"))

    def _note_pause(self, table: Table) -> bool:
        """Remember why and since when a table is paused, and say whether that is new."""
        paused = table.info.paused
        if paused is None:
            self._pauses.pop(table.id, None)
        elif table.id not in self._pauses or self._pauses[table.id][0] != paused:
            self._pauses[table.id] = paused, self._clock.now()
            return True
        return False

    def _given_up_at(self, table_id: int) -> float | None:
        paused, since = self._pauses.get(table_id, (None, 0))
        if paused not in _PATIENCE or self.night.paused_at is not None:
            return None
        return since + _PATIENCE[paused] * PACES[self.night.plan.pace].turn

    async def _score(self, table: Table) -> None:
        info, view = table.info, table.public
        assert view
        self._pauses.pop(table.id, None)
        if info.ending == "gone":
            await self.change(schedule.note_gone, info.channel_id)
        played = info.status == "finished" or table.winner is not None
        if not view.turns and not played and (info.ending == "gone" or self.night.ending):
            await self.change(_take_back, table.id)
            return
        outcome: Outcome = "played" if played else "time" if info.ending == "time" else "stopped"
        quitters = table.quitters()
        absent = [seat for seat in quitters if info.seats[seat].holder != "present"]
        places = scoring.places_from(table.game.standing(view), quitters)
        await self.change(schedule.note_result, table.id, outcome, places, absent)


def _note_stalled(night: Night, now: float, table_id: int, stalled: bool) -> None:
    if match := night.match(table_id):
        match.stalled = stalled


def _take_back(night: Night, now: float, table_id: int) -> None:
    """A game that was stopped in its first turn is not scored. If the night goes on, it is dealt afresh."""
    if match := night.match(table_id):
        match.table_id, match.channel_id, match.dealt = new_id(), None, False
