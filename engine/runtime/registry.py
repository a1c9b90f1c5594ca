"""Keeps tables or nights in memory while they are in use, and knows which shards are connected."""

import asyncio
from abc import ABC, abstractmethod
from functools import partial
from typing import Generic, Protocol, TypeVar

from data.store import shard_of
from engine.runtime.clock import Clock, Timer

_TIMER_SLACK = 1  # seconds; a shorter wait is not worth another timer


class Registered(Protocol):
    """What a registry needs to know of a table or a night."""

    @property
    def id(self) -> int: ...

    @property
    def guild_id(self) -> int: ...


Item = TypeVar("Item", bound=Registered)


class BaseRegistry(ABC, Generic[Item]):
    """The base of the tables' and the nights' registries.

    It holds at most one object for each id, so that all changes go through one lock. An object is loaded
    when it is first asked for, and unloaded once nobody has used it for a while.
    """

    def __init__(self, clock: Clock, shards: int) -> None:
        self._clock, self._shards = clock, shards
        self._loaded: dict[int, Item] = {}
        self._loading: dict[int, asyncio.Task[Item | None]] = {}
        self._used_at: dict[int, float] = {}
        self._unload_timers: dict[int, Timer] = {}
        self._online_since: dict[int, float] = {}  # by shard

    async def get(self, item_id: int, guild_id: int) -> Item | None:
        """The one with that id, loaded if need be. Another server's is never returned."""
        item = self._loaded.get(item_id)
        if item is None:
            if item_id not in self._loading:
                task = self._loading[item_id] = asyncio.create_task(self._load(item_id, guild_id))
                task.add_done_callback(lambda _: self._loading.pop(item_id))
            item = await asyncio.shield(self._loading[item_id])
        if item is None or item.guild_id != guild_id:
            return None
        self._note_use(item)
        return item

    def connected(self, shard: int) -> None:
        if shard not in self._online_since:
            self._online_since[shard] = self._clock.monotonic()
            self._came_online(shard)

    def disconnected(self, shard: int) -> None:
        self._online_since.pop(shard, None)

    def is_online(self, guild_id: int) -> bool:
        return self._shard(guild_id) in self._online_since

    def _shard(self, guild_id: int) -> int:
        return shard_of(guild_id, self._shards)

    def _loaded_on(self, shard: int) -> list[Item]:
        return [item for item in self._loaded.values() if self._shard(item.guild_id) == shard]

    def _keep(self, item: Item) -> None:
        """Hold one that was just created or loaded."""
        self._loaded[item.id] = item
        self._note_use(item)
        self._unload_later(item)

    def _note_use(self, item: Item) -> None:
        self._used_at[item.id] = self._clock.monotonic()

    def _unload_later(self, item: Item, delay: float | None = None) -> None:
        """Restart its timer. A subclass calls this when `_idle_limit` has become shorter."""
        if timer := self._unload_timers.get(item.id):
            timer.cancel()
        self._unload_timers[item.id] = self._clock.call_later(
            delay or self._idle_limit(item), partial(self._unload_if_idle, item)
        )

    def _unload_if_idle(self, item: Item) -> None:
        left = self._used_at[item.id] + self._idle_limit(item) - self._clock.monotonic()
        if left > _TIMER_SLACK:
            self._unload_later(item, left)
        elif self._release(item):
            del self._loaded[item.id], self._used_at[item.id], self._unload_timers[item.id]
        else:
            self._unload_later(item)

    @abstractmethod
    async def _load(self, item_id: int, guild_id: int) -> Item | None:
        """Read it from the store and `_keep` it, or return None if that server has no such one."""

    @abstractmethod
    def _idle_limit(self, item: Item) -> float:
        """For how many seconds it stays in memory after its last use."""

    @abstractmethod
    def _release(self, item: Item) -> bool:
        """Stop its timers so that it can be unloaded, or return False if it still has work to do."""

    @abstractmethod
    def _came_online(self, shard: int) -> None:
        """Resume the work that waited for that shard."""
