"""All the nights of one process. An open one stays in memory, and an ended one while it is being shown."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Protocol

from data.errors import Refusal
from data.naming import table_name
from data.store import StoreError
from data.store.nights import NightStore
from engine.clock import Clock
from engine.faults import log_fault
from engine.language import tr
from engine.night import actions, schedule
from engine.night.ledger import Ledger
from engine.night.rooms import Barred, RoomAllocator, Rooms
from engine.night.runner import Runner
from engine.night.state import Night, NightRefusal
from engine.night.stored import from_stored, to_stored
from engine.table.info import User
from engine.table.registry import Registry
from engine.table.table import Table
from engine.table.time_limits import MINUTE

MOST_DIRECTED = 2  # open nights in a server, for someone who is no moderator

_UNLOAD_AFTER = 5 * MINUTE
_NEXT_WEEK_AFTER = 5  # seconds, so that the champion is posted above the next sign-up


class NightAudience(Protocol):
    """Whatever shows nights to people."""

    def arrived(self, runner: Runner, posts: str) -> None: ...

    def changed(self, night_id: int) -> None: ...

    def release(self, night_id: int) -> bool:
        """Let go of a night, unless something about it is still to be delivered."""


class Nights:
    def __init__(
        self,
        store: NightStore,
        clock: Clock,
        tables: Registry,
        rooms: Rooms,
        audience: NightAudience,
        barred: Barred,
        shard_of: Callable[[int], int],
    ) -> None:
        self._store, self._clock, self._tables, self._rooms = store, clock, tables, rooms
        self._audience, self._barred, self._shard_of = audience, barred, shard_of
        self._runners: dict[int, Runner] = {}
        self._used_at: dict[int, float] = {}  # of the ended ones
        self._online: set[int] = set()
        self._admitting = asyncio.Lock()
        tables.watch(self._table_changed)

    async def resume(self, shard: int) -> None:
        for night_id, guild_id in await self._store.unfinished():
            if self._shard_of(guild_id) == shard:
                await self.get(night_id, guild_id)

    def set_online(self, shard: int, online: bool) -> None:
        """While its shard is offline, a night takes no step of its own."""
        self._online = self._online | {shard} if online else self._online - {shard}
        for runner in self._runners.values():
            if self._shard_of(runner.night.guild_id) == shard:
                runner.set_online(online)

    async def open(self, night: Night, director: User) -> Runner:
        """Store a new night, or raise ChannelTaken."""
        async with self._admitting:
            theirs = [
                other for other in self._open_in(night.guild_id) if other.director.user_id == director.id
            ]
            if len(theirs) >= MOST_DIRECTED and not director.moderator:
                raise NightRefusal(
                    tr("You already direct {most} nights in this server. End one first.", most=MOST_DIRECTED)
                )
            night.version = 1
            await self._store.commit(to_stored(night))
            return self._admit(night, "")

    async def in_channel(self, guild_id: int, channel_id: int) -> Runner | None:
        """The open night of that channel, or of which it is a thread."""
        for night in self._open_in(guild_id):
            if channel_id in (night.channel_id, *(room.id for room in night.rooms)):
                return self._runners[night.id]
        night_id = await self._store.open_in(channel_id)
        runner = None if night_id is None else await self.get(night_id, guild_id)
        if night_id is not None and runner is None:
            await self._store.set_aside(night_id)  # until now it was tried again at each start
        return runner

    async def get(self, night_id: int, guild_id: int) -> Runner | None:
        """A night of that server, loaded if need be."""
        if night_id not in self._runners:
            async with self._admitting:
                if night_id not in self._runners:
                    await self._load(night_id, guild_id)
        runner = self._runners.get(night_id)
        if night_id in self._used_at:
            self._used_at[night_id] = self._clock.now()
        return runner if runner and runner.night.guild_id == guild_id else None

    async def close_where(self, guild_id: int, channel_id: int | None = None) -> None:
        """For a server, a channel or a thread that is gone."""
        for night in self._open_in(guild_id):
            await self._runners[night.id].ledger.change(schedule.note_gone, channel_id or night.channel_id)

    async def forget(self, user_id: int) -> None:
        """Call it before the store forgets them, so that no table is dealt under their name afterwards."""
        for runner in list(self._runners.values()):
            if runner.night.knows(user_id):
                await runner.ledger.change(actions.forget, user_id)

    def _open_in(self, guild_id: int) -> list[Night]:
        nights = (runner.night for runner in self._runners.values())
        return [night for night in nights if night.guild_id == guild_id and night.is_open]

    async def _load(self, night_id: int, guild_id: int) -> None:
        stored = await self._store.load(night_id)
        if stored is None or stored.guild_id != guild_id:
            return
        try:
            night = from_stored(stored)
        except (ValueError, LookupError, OSError, Refusal) as error:
            log_fault(None, f"night {table_name(night_id)} cannot be read, and is kept as it is", error)
        else:
            self._admit(night, stored.posts)

    def _admit(self, night: Night, posts: str) -> Runner:
        ledger = Ledger(self._store, self._clock, night, self._changed)
        allocator = RoomAllocator(ledger, self._tables, self._rooms, self._barred, self._clock)
        runner = self._runners[night.id] = Runner(ledger, allocator, self._tables, self._clock)
        runner.set_online(self._shard_of(night.guild_id) in self._online)
        self._audience.arrived(runner, posts)
        self._changed(night.id)
        return runner

    def _changed(self, night_id: int) -> None:
        if (runner := self._runners.get(night_id)) is None:
            return
        night = runner.night
        runner.schedule()
        self._audience.changed(night_id)
        if not night.is_open and night_id not in self._used_at:
            self._used_at[night_id] = self._clock.now()
            self._clock.call_later(_UNLOAD_AFTER, partial(self._unload, night_id))
            if night.next_week_at:
                self._clock.run_later(_NEXT_WEEK_AFTER, partial(self._find_next_week, night))

    async def _find_next_week(self, night: Night) -> None:
        try:
            await self.in_channel(night.guild_id, night.channel_id)
        except StoreError:
            self._clock.run_later(MINUTE, partial(self._find_next_week, night))

    def _unload(self, night_id: int) -> None:
        if self._clock.now() >= self._used_at[night_id] + MINUTE and self._audience.release(night_id):
            self._runners.pop(night_id).set_online(False)
            del self._used_at[night_id]
        else:
            self._clock.call_later(_UNLOAD_AFTER, partial(self._unload, night_id))

    def _table_changed(self, table: Table) -> None:
        if runner := self._runners.get(table.info.night_id or 0):
            runner.table_changed(table)
