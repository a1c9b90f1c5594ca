"""One PostgreSQL connection that holds this process's shards, and takes them again whenever it is lost."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NoReturn

import asyncpg

from data.store.drivers.base import Shards
from data.store.drivers.postgres_errors import LABEL, LOST, explained
from data.store.errors import InUse, StoreError

LOCK_SECONDS = 0.8
# The first halves of advisory lock keys.
TURN, _CLAIMING, _SHARD_COUNT, _SHARD = range(0x43594300, 0x43594304)

_PING_SECONDS = 10
_RETRY_SECONDS = 0.5


class ShardLock:
    def __init__(self, connect: "Callable[[], Awaitable[asyncpg.Connection[Any]]]", shards: Shards) -> None:
        self._connect, self._shards = connect, shards
        self._guard: asyncpg.Connection[Any] | None = None
        self._session: tuple[object, ...] = ()  # the guard's, as the server names it
        self._claiming: asyncio.Task[None] | None = None
        self._watching: asyncio.Task[None] | None = None
        self._dropped = asyncio.Event()
        self._ousted = asyncio.Event()
        self._rival = ""

    async def hold(self) -> None:
        """Once another process has had the shards, this one's tables are stale, so it never holds again."""
        if self._ousted.is_set():
            raise InUse(self._rival)
        if self._guard is not None and not self._guard.is_closed():
            return
        if self._claiming is None or self._claiming.done():
            self._claiming = asyncio.create_task(self._claim())
        await asyncio.shield(self._claiming)
        self._watching = self._watching or asyncio.create_task(self._watch())

    def doubt(self) -> None:
        """Another connection was found dead, so this one may be too."""
        if self._guard is not None:
            self._guard.terminate()

    async def until_ousted(self) -> NoReturn:
        await self._ousted.wait()
        raise InUse(self._rival)

    async def close(self) -> None:
        if tasks := [task for task in (self._watching, self._claiming) if task]:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if self._guard is not None:
            with suppress(*LOST):
                await self._guard.close(timeout=_PING_SECONDS / 2)
            self._guard.terminate()

    async def _watch(self) -> None:
        """An idle bot writes nothing, and so would not notice a restart."""
        while not self._ousted.is_set():
            try:
                self._dropped.clear()
                await self.hold()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PING_SECONDS):
                        await self._dropped.wait()
                assert self._guard is not None
                await self._guard.execute("SELECT 1")
            except StoreError:
                await asyncio.sleep(_RETRY_SECONDS)
            except (*LOST, asyncpg.PostgresError):
                self.doubt()

    async def _claim(self) -> None:
        with explained():
            guard = await self._connect()
            try:
                await self._end_former_session(guard)
                await _lock_shards(guard, self._shards)
            except BaseException as error:
                guard.terminate()
                if isinstance(error, InUse):
                    self._rival = str(error)
                    self._ousted.set()
                raise
        guard.add_termination_listener(lambda _: self._dropped.set())
        self._guard = guard

    async def _end_former_session(self, guard: "asyncpg.Connection[Any]") -> None:
        """After a network fault the server may still keep it, and its locks would pass for a rival's."""
        sessions = "FROM pg_stat_activity WHERE pid ="
        if self._session:
            await guard.execute(
                f"SELECT pg_terminate_backend(pid) {sessions} $1 AND backend_start = $2", *self._session
            )
        (own,) = await guard.fetch(f"SELECT pid, backend_start {sessions} pg_backend_pid()")
        self._session = tuple(own)


async def _lock_shards(guard: "asyncpg.Connection[Any]", shards: Shards) -> None:
    await guard.execute(
        # Keepalives free the locks of a machine that vanished, in about a minute.
        "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;"
        f"SELECT pg_advisory_lock({_CLAIMING}, 0);"
        # A killed process's locks take a moment to go, so each is given that long.
        f"SET lock_timeout = '{LOCK_SECONDS}s'"
    )
    others = await guard.fetch(
        "SELECT DISTINCT objid::int FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2"
        f" AND classid = {_SHARD_COUNT} AND objid <> {shards.count}"
        " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    )
    for (other,) in others:
        try:
            await guard.execute(f"SELECT pg_advisory_xact_lock({_SHARD_COUNT}, {other})")
        except asyncpg.LockNotAvailableError:
            raise InUse(
                f"{LABEL} is in use by another cyclemental process with SHARD_COUNT={other}, not "
                f"{shards.count}. Stop every process before changing the count."
            ) from None
    for shard in sorted(shards.ids):
        try:
            await guard.execute(f"SELECT pg_advisory_lock({_SHARD}, {shard})")
        except asyncpg.LockNotAvailableError:
            raise InUse(
                f"{LABEL} is in use by another cyclemental process that runs shard {shard}. "
                "Stop that one first, or give each process its own SHARD_IDS."
            ) from None
    await guard.execute(
        f"SELECT pg_advisory_lock_shared({_SHARD_COUNT}, {shards.count}), pg_advisory_unlock({_CLAIMING}, 0)"
    )
