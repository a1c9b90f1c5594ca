"""All the nights of one process. An open one stays in memory, and an ended one while it is being shown."""

import asyncio
from functools import partial
from typing import Protocol

from data.errors import Refusal
from data.naming import table_name
from data.store import StoreError
from data.store.nights import NightStore, StoredNight
from engine.language import tr
from engine.night import actions, schedule
from engine.night.committer import NightCommitter
from engine.night.rooms import Barred, RoomAllocator, Rooms
from engine.night.runner import Runner
from engine.night.state import Night, NightRefusal
from engine.night.stored import from_stored, result_of, to_stored
from engine.runtime.clock import Clock
from engine.runtime.faults import log_fault
from engine.runtime.registry import BaseRegistry
from engine.runtime.retry import retry_delay
from engine.table.info import User
from engine.table.registry import Registry
from engine.table.table import Table
from engine.table.time_limits import DAY, MINUTE

MOST_DIRECTED = 2  # open nights in a server, for someone who is no moderator

_UNLOAD_ENDED_AFTER = 5 * MINUTE
_NEXT_WEEK_AFTER = 5  # seconds, so that the champion is posted above the next sign-up


class NightAudience(Protocol):
    """Whatever shows nights to people."""

    def arrived(self, runner: Runner, posts: str) -> None: ...

    def changed(self, night_id: int) -> None: ...

    def release(self, night_id: int) -> bool:
        """Let go of a night, unless something about it is still to be delivered."""


class NightRegistry(BaseRegistry[Runner]):
    """Opens, finds and resumes nights. Handlers get a night's runner from it."""

    def __init__(
        self,
        store: NightStore,
        clock: Clock,
        tables: Registry,
        rooms: Rooms,
        audience: NightAudience,
        barred: Barred,
        shards: int,
    ) -> None:
        super().__init__(clock, shards)
        self._store, self._tables, self._rooms = store, tables, rooms
        self._audience, self._barred = audience, barred
        self._admitting = asyncio.Lock()  # so that a night being opened is not also loaded
        tables.watch(self._table_changed)

    async def resume(self, shard: int) -> None:
        """Load a shard's unfinished nights, and count any that ended before nights had season points."""
        for night_id, guild_id in await self._store.unfinished():
            if self._shard(guild_id) == shard:
                await self.get(night_id, guild_id)
        for night_id, guild_id in await self._store.uncounted():
            stored = await self._store.load(night_id) if self._shard(guild_id) == shard else None
            if stored and (night := _readable(stored)) and (result := result_of(night)):
                await self._store.count(night_id, result)

    def disconnected(self, shard: int) -> None:
        """While its shard is offline, a night takes no step of its own."""
        super().disconnected(shard)
        for runner in self._loaded_on(shard):
            runner.set_online(False)

    async def open(self, night: Night, director: User) -> Runner:
        """Store a new night, or raise ChannelTaken."""
        async with self._admitting:
            self.check_directing(night.guild_id, director)
            night.version = 1
            await self._store.commit(to_stored(night))
            return self._admit(night, "")

    def check_directing(self, guild_id: int, director: User) -> None:
        others = self._open_in(guild_id)
        theirs = [other for other in others if other.night.director.user_id == director.id]
        if len(theirs) >= MOST_DIRECTED and not director.moderator:
            raise NightRefusal(
                tr("You already direct {most} nights in this server. End one first.", most=MOST_DIRECTED)
            )

    async def in_channel(self, guild_id: int, channel_id: int) -> Runner | None:
        """The open night of that channel, or of which it is a thread."""
        for found in self._open_in(guild_id):
            if channel_id in (found.night.channel_id, *(room.id for room in found.night.rooms)):
                return found
        night_id = await self._store.open_in(channel_id)
        runner = None if night_id is None else await self.get(night_id, guild_id)
        if night_id is not None and runner is None:
            await self._store.set_aside(night_id)  # until now it was tried again at each start
        return runner

    async def close_where(self, guild_id: int, channel_id: int | None = None) -> None:
        """For a server, a channel or a thread that is gone."""
        for runner in self._open_in(guild_id):
            await runner.change(schedule.note_gone, channel_id or runner.night.channel_id)

    async def remove_barred(self, guild_id: int) -> None:
        """Apply a new bar to a server's nights at once."""
        for runner in self._open_in(guild_id):
            await runner.allocator.remove_barred()

    async def forget(self, user_id: int) -> None:
        """Call it before the store forgets them, so that no table is dealt under their name afterwards."""
        for runner in list(self._loaded.values()):
            if runner.night.knows(user_id):
                await runner.change(actions.forget, user_id)

    def _open_in(self, guild_id: int) -> list[Runner]:
        return [one for one in self._loaded.values() if one.guild_id == guild_id and one.night.is_open]

    async def _load(self, item_id: int, guild_id: int) -> Runner | None:
        async with self._admitting:
            if item_id in self._loaded:
                return self._loaded[item_id]
            stored = await self._store.load(item_id)
            night = _readable(stored) if stored and stored.guild_id == guild_id else None
            return self._admit(night, stored.posts) if stored and night else None

    def _admit(self, night: Night, posts: str) -> Runner:
        committer = NightCommitter(self._store, self._clock, night, self._changed)
        allocator = RoomAllocator(committer, self._tables, self._rooms, self._barred, self._clock)
        runner = Runner(committer, allocator, self._tables, self._clock)
        self._keep(runner)
        runner.set_online(self.is_online(night.guild_id))
        self._audience.arrived(runner, posts)
        self._changed(night.id)
        return runner

    def _changed(self, night_id: int) -> None:
        if (runner := self._loaded.get(night_id)) is None:
            return
        runner.schedule()
        self._audience.changed(night_id)
        if not runner.night.is_open:
            self._unload_later(runner)
            if runner.night.next_week_at:
                self._clock.run_later(_NEXT_WEEK_AFTER, partial(self._find_next_week, runner.night))

    async def _find_next_week(self, night: Night, failures: int = 0) -> None:
        try:
            await self.in_channel(night.guild_id, night.channel_id)
        except StoreError:
            again = partial(self._find_next_week, night, failures + 1)
            self._clock.run_later(retry_delay(failures + 1), again)

    def _came_online(self, shard: int) -> None:
        for runner in self._loaded_on(shard):
            runner.set_online(True)

    def _idle_limit(self, item: Runner) -> float:
        return DAY if item.night.is_open else _UNLOAD_ENDED_AFTER

    def _release(self, item: Runner) -> bool:
        if item.night.is_open or not self._audience.release(item.id):
            return False
        item.set_online(False)
        return True

    def _table_changed(self, table: Table) -> None:
        if runner := self._loaded.get(table.info.night_id or 0):
            runner.table_changed(table)


def _readable(stored: StoredNight) -> Night | None:
    try:
        return from_stored(stored)
    except (ValueError, LookupError, OSError, Refusal) as error:
        log_fault(None, f"night {table_name(stored.id)} cannot be read, and is kept as it is", error)
        return None
