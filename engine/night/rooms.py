"""Finds each table of a round somewhere to play, and deals it there."""

from collections.abc import Awaitable, Callable, Collection
from itertools import count
from typing import Protocol

from data.store import ChannelTaken
from engine.night import actions, schedule
from engine.night.committer import NightCommitter
from engine.night.state import Hitch, Match, Night, Room
from engine.rules_files import player_counts
from engine.runtime.clock import Clock
from engine.runtime.retry import retry_delay
from engine.table.info import TableRefusal, User
from engine.table.registry import Registry
from engine.table.time_limits import MINUTE

# From a server and some users, those of them who are barred from its tables.
Barred = Callable[[int, Collection[int]], Awaitable[Collection[int]]]

_FIRST_RETRY, _LONGEST_RETRY = 5, 10 * MINUTE
_WORTH_WAITING = 20  # seconds, before a table is put in the night's own channel
_MOST_TRIES = 4  # places for one table in one go


class NoRoom(Exception):
    """Discord will not open a thread, or take a message there, for now."""

    def __init__(self, hitch: Hitch, wait: float = 0) -> None:
        super().__init__(hitch)
        self.hitch, self.wait = hitch, wait
        self.is_brief = hitch == "unreachable" or 0 < wait <= _WORTH_WAITING


class RoomGone(Exception):
    """That thread or channel has been deleted."""


class Rooms(Protocol):
    """What a night needs of Discord's threads.

    `open` and `greet` may be asked twice for the same thing, and raise NoRoom or RoomGone.
    """

    async def open(self, night: Night, number: int, gone: Collection[int]) -> int:
        """A thread beneath the night's channel, other than those that are `gone`."""

    async def greet(self, night: Night, match: Match, channel_id: int) -> None:
        """Post the round's heading there. This also proves that the bot can write in that place."""

    async def is_gone(self, channel_id: int) -> bool: ...


class RoomAllocator:
    """Gives each waiting table of a night a thread, and deals it there. The night's runner calls it.

    With too few threads, tables take turns in those that there are, and in the night's own channel.
    """

    def __init__(
        self, committer: NightCommitter, registry: Registry, rooms: Rooms, barred: Barred, clock: Clock
    ) -> None:
        self._committer, self._registry, self.rooms = committer, registry, rooms
        self._barred, self._clock = barred, clock
        self.retry_at: float | None = None  # until then, nothing that failed is tried again
        self._failures = 0
        self._failed: set[int | None] = set()  # None stands for a new thread
        self._gone: set[int] = set()
        self._use_channel = False

    def try_again(self) -> None:
        self.retry_at, self._use_channel = None, False
        self._failed.clear()

    async def remove_barred(self) -> None:
        night = self._committer.night
        user_ids = [person.user_id for person in (night.director, *night.players.values()) if person.user_id]
        if night.is_open and (barred := await self._barred(night.guild_id, user_ids)):
            await self._committer.change(actions.keep_out, barred)

    async def seat(self) -> None:
        if self.retry_at is not None and self._clock.now() >= self.retry_at:
            self.try_again()
        while match := self._next():
            if not await self._seat(match.table_id):
                return
        self._failures = 0
        self.try_again()

    def _next(self) -> Match | None:
        night = self._committer.night
        if night.ending or night.paused_at is not None:
            return None
        return next((match for match in night.current if match.is_waiting), None)

    async def _seat(self, table_id: int) -> bool:
        for _ in range(_MOST_TRIES + len(self._committer.night.rooms)):
            place = await self._free_place()
            if place is None and None in self._failed:
                return False
            try:
                if place is None:
                    await self._open_room()
                    continue
                await self._deal(table_id, place)
                return True
            except RoomGone:
                self._gone.add(place or self._committer.night.channel_id)
                await self._committer.change(schedule.note_gone, place or self._committer.night.channel_id)
                if self._committer.night.ending:
                    return False
            except NoRoom as refusal:
                await self._refused(place, refusal)
                if refusal.is_brief:
                    return False
            except ChannelTaken:
                self._failed.add(place)
        await self._refused(None, NoRoom("unreachable"))
        return False

    async def _free_place(self) -> int | None:
        night = self._committer.night
        places = [room.id for room in sorted(night.rooms, key=lambda room: room.number)]
        if self._use_channel:
            places.append(night.channel_id)
        busy = {match.channel_id for match in night.current if match.is_playing} | self._failed
        for place in places:
            if place not in busy and not await self._registry.in_channel(place):
                return place
        return None

    async def _open_room(self) -> None:
        night = self._committer.night
        number = next(n for n in count(1) if all(room.number != n for room in night.rooms))
        room = Room(await self.rooms.open(night, number, self._gone), number)
        await self._committer.change(lambda draft, _: draft.rooms.append(room))

    async def _deal(self, table_id: int, place: int) -> None:
        committer = self._committer
        await committer.change(_place, table_id, place)
        if (match := self._next()) and match.table_id == table_id:
            await self.rooms.greet(committer.night, match, place)
            await committer.change(_place, table_id, place)
        night, match = committer.night, self._next()
        if match is None or match.table_id != table_id:
            return
        players = [night.players[number] for number in match.seats]
        users = [User(player.user_id, player.name) for player in players if player.user_id]
        try:
            await self._registry.open_dealt(
                table_id, night.guild_id, place, night.plan.rules, night.plan.pace, users, night.id
            )
        except TableRefusal:
            raise NoRoom("unreachable") from None
        await committer.change(schedule.note_dealt, table_id)

    async def _refused(self, place: int | None, refusal: NoRoom) -> None:
        room = next((room for room in self._committer.night.rooms if room.id == place), None)
        if room and room.used and refusal.hitch == "permission":
            # It may only have been locked. If a new thread is refused too, the permission is missing.
            await self._committer.change(schedule.note_gone, room.id)
            return
        self._failed |= {place, None}
        self._use_channel |= not refusal.is_brief
        if self.retry_at is None:
            self._failures += 1
            wait = refusal.wait or retry_delay(self._failures, _FIRST_RETRY, _LONGEST_RETRY)
            self.retry_at = self._clock.now() + wait
            await self._committer.change(_note_hitch, refusal.hitch)


def _note_hitch(night: Night, now: float, hitch: Hitch) -> None:
    night.hitch = hitch


def _place(night: Night, now: float, table_id: int, place: int) -> None:
    """Whoever has left since the draw gets no seat. If too few remain, they have a bye."""
    match = night.match(table_id)
    if match is None or not match.is_waiting:
        return
    match.seats = [number for number in match.seats if night.players[number].presence == "in"]
    if len(match.seats) in player_counts(night.plan.rules):
        match.channel_id = place
    else:
        match.outcome, match.places = "bye", [0] * len(match.seats)
