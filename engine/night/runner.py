"""Runs one night. Each pass compares it with its tables and does what is missing, so a kill loses nothing."""

import logging
from contextlib import suppress

from data.naming import table_name
from data.store import StoreError
from engine.clock import Clock, Timer
from engine.faults import log_fault
from engine.night import actions, schedule, scoring
from engine.night.ledger import Ledger
from engine.night.rooms import RoomAllocator
from engine.night.state import Match, Night, Outcome, new_id
from engine.table.actions import refereeing
from engine.table.draft import Draft
from engine.table.info import Pause, TableRefusal, User
from engine.table.loading import SetAside
from engine.table.registry import Registry
from engine.table.results.outcome import has_forgotten_moderator, is_absent
from engine.table.table import Table
from engine.table.time_limits import PACES

log = logging.getLogger(__name__)

_LONGEST_RETRY = 60
# How many turns' time a table may stand still before it is scored, so that it cannot use up the round.
_PATIENCE: dict[Pause, int] = {"away": 1, "permission": 3, "error": 3}
_LATE = 0.01  # timers and the wall clock differ by a hair


class Runner:
    """An idle night costs one timer."""

    def __init__(self, ledger: Ledger, allocator: RoomAllocator, registry: Registry, clock: Clock) -> None:
        self.ledger, self.allocator = ledger, allocator
        self._registry, self._clock = registry, clock
        self._timer: Timer | None = None
        self._online = self._running = self._again = False
        self._owes_grace = False
        self._failures = 0
        self._pauses: dict[int, tuple[Pause, float]] = {}  # by table: why, and since when

    @property
    def night(self) -> Night:
        return self.ledger.night

    def set_online(self, online: bool) -> None:
        self._owes_grace |= online and not self._online
        self._online = online
        self.schedule()

    def table_changed(self, table: Table) -> None:
        paused, _ = self._pauses.get(table.id, (None, 0))
        if not table.info.is_open or table.info.paused != paused:
            self.schedule()

    async def drop(self, user: User, number: int) -> None:
        """As at any table, nobody hands a loss to a rival who is playing."""
        match = self.night.game_of(number)
        user_id = match and self.night.players[number].user_id
        if match and user_id and user_id != user.id:
            table = await self._registry.get(match.table_id, self.night.guild_id)
            if (
                table
                and (seat := table.info.seat_of(user_id)) is not None
                and not is_absent(table.info, seat)
            ):
                refereeing.require_impartial(table.info, table.out, user)
        await self.ledger.change(actions.set_removed, user, number, True)

    def schedule(self) -> None:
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
            self._arm(min(2**self._failures, _LONGEST_RETRY))
            self._failures = min(self._failures + 1, 10)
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
            await self.ledger.change(schedule.grace)
            self._owes_grace = False
            self._pauses.clear()
        for table_id in [match.table_id for match in self.night.current if match.channel_id]:
            await self._look_at(table_id)
        await self.allocator.seat()
        await self.ledger.change(schedule.advance)

    async def _look_at(self, table_id: int) -> None:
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
            await self.ledger.change(schedule.note_result, table_id, "lost", [0] * len(match.seats))
        if table is None:
            return
        if not match.dealt:
            await self.ledger.change(schedule.note_dealt, table_id)
        if _is_in_play(table):
            with suppress(TableRefusal):  # it has ended meanwhile, which brings another pass
                await self._steer(table, match)
        if not _is_in_play(table):
            await self._score(table)

    async def _steer(self, table: Table, match: Match) -> None:
        night = self.night
        for player in (night.players[number] for number in match.seats):
            if (
                player.presence == "removed"
                and player.user_id
                and table.info.seat_of(player.user_id) is not None
            ):
                await table.change(refereeing.replace, player.user_id)
        is_shut_out = self._note_pause(table) and table.info.paused == "permission"
        # Such a table makes no requests, so it would never learn of a deletion while the bot was down.
        if is_shut_out and await self.allocator.rooms.is_gone(table.info.channel_id):
            await table.change(Draft.close, "gone")
            return
        now, given_up_at = self._clock.now(), self._given_up_at(table.id)
        if _outlasts(table, match, night):
            await table.change(refereeing.release)
            return
        if schedule.is_time_up(night, now) or (given_up_at is not None and now >= given_up_at):
            await table.change(Draft.close, "time")
            return
        if (night.paused_at is not None) != (table.info.paused == "night"):
            await table.change(refereeing.hold, night.paused_at is not None)
            self._note_pause(table)
        await self.ledger.change(_note_stalled, table.id, table.info.paused in ("error", "permission"))

    def _note_pause(self, table: Table) -> bool:
        """Whether it has just paused."""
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
            await self.ledger.change(schedule.note_gone, info.channel_id)
        if not view.turns and not view.result and (info.ending == "gone" or self.night.ending):
            await self.ledger.change(_take_back, table.id)
            return
        played = info.status == "finished" or table.winner is not None
        outcome: Outcome = "played" if played else "time" if info.ending == "time" else "stopped"
        quitters = table.quitters()
        absent = [seat for seat in quitters if info.seats[seat].holder != "present"]
        places = scoring.places_from(table.game.standing(view), quitters)
        await self.ledger.change(schedule.note_result, table.id, outcome, places, absent)


def _is_in_play(table: Table) -> bool:
    return table.info.is_open and table.info.night_id is not None


def _outlasts(table: Table, match: Match, night: Night) -> bool:
    """Whoever stops the night cannot void a rated game of their own by that, so it plays on."""
    info, turns = table.info, table.public.turns if table.public else 0
    is_theirs = night.stopped_by in match.seats or has_forgotten_moderator(info)
    return night.ending in ("director", "paused") and is_theirs and info.rated and turns >= len(info.seats)


def _note_stalled(night: Night, now: float, table_id: int, stalled: bool) -> None:
    if match := night.match(table_id):
        match.stalled = stalled


def _take_back(night: Night, now: float, table_id: int) -> None:
    """A game that was stopped in its first turn is not scored. If the night goes on, it is dealt afresh."""
    if match := night.match(table_id):
        match.table_id, match.channel_id, match.dealt = new_id(), None, False
