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
    """Keeps other processes off this one's shards with advisory locks. `PostgresDriver` holds it to write."""

    def __init__(self, connect: "Callable[[], Awaitable[asyncpg.Connection[Any]]]", shards: Shards) -> None:
        self._connect, self._shards = connect, shards
        self._connection: asyncpg.Connection[Any] | None = None
        self._session: tuple[object, ...] = ()  # the connection's, as the server names it
        self._claiming: asyncio.Task[None] | None = None
        self._watching: asyncio.Task[None] | None = None
        self._dropped = asyncio.Event()
        self._replaced = asyncio.Event()
        self._rival = ""

    async def hold(self) -> None:
        """Once another process has had the shards, this one's tables are stale, so it never holds again."""
        if self._replaced.is_set():
            raise InUse(self._rival)
        if self._connection is not None and not self._connection.is_closed():
            return
        if self._claiming is None or self._claiming.done():
            self._claiming = asyncio.create_task(self._claim())
        await asyncio.shield(self._claiming)
        self._watching = self._watching or asyncio.create_task(self._watch())

    def reconnect(self) -> None:
        """Drops the connection, so that the next `hold` takes the locks afresh. For when it may be dead."""
        if self._connection is not None:
            self._connection.terminate()

    async def until_replaced(self) -> NoReturn:
        await self._replaced.wait()
        raise InUse(self._rival)

    async def close(self) -> None:
        if tasks := [task for task in (self._watching, self._claiming) if task]:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        if self._connection is not None:
            with suppress(*LOST):
                await self._connection.close(timeout=_PING_SECONDS / 2)
            self._connection.terminate()

    async def _watch(self) -> None:
        """An idle bot writes nothing, and so would not notice a restart."""
        while not self._replaced.is_set():
            try:
                self._dropped.clear()
                await self.hold()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_PING_SECONDS):
                        await self._dropped.wait()
                assert self._connection is not None
                await self._connection.execute("SELECT 1")
            except StoreError:
                await asyncio.sleep(_RETRY_SECONDS)
            except (*LOST, asyncpg.PostgresError):
                self.reconnect()

    async def _claim(self) -> None:
        with explained():
            connection = await self._connect()
            try:
                await self._refuse_pooler(connection)
                await self._end_former_session(connection)
                await _lock_shards(connection, self._shards)
            except BaseException as error:
                connection.terminate()
                if isinstance(error, InUse):
                    self._rival = str(error)
                    self._replaced.set()
                raise
        connection.add_termination_listener(lambda _: self._dropped.set())
        self._connection = connection

    async def _refuse_pooler(self, connection: "asyncpg.Connection[Any]") -> None:
        """A pooler in transaction mode lends an idle session to the next client, with any lock held on it."""
        other = await self._connect()
        try:
            sessions = {await client.fetchval("SELECT pg_backend_pid()") for client in (connection, other)}
        finally:
            await other.close()
        if len(sessions) == 1:
            raise StoreError(
                "DATABASE_URL names a pooler in transaction mode, which cannot hold the bot's locks. "
                "Use the database's direct address, or a pooler in session mode."
            )

    async def _end_former_session(self, connection: "asyncpg.Connection[Any]") -> None:
        """After a network fault the server may still keep it, and its locks would pass for a rival's."""
        sessions = "FROM pg_stat_activity WHERE pid ="
        if self._session:
            await connection.execute(
                f"SELECT pg_terminate_backend(pid) {sessions} $1 AND backend_start = $2", *self._session
            )
        (own,) = await connection.fetch(f"SELECT pid, backend_start {sessions} pg_backend_pid()")
        self._session = tuple(own)


async def _lock_shards(connection: "asyncpg.Connection[Any]", shards: Shards) -> None:
    await connection.execute(
        # Keepalives free the locks of a machine that vanished, in about a minute.
        "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;"
        f"SELECT pg_advisory_lock({_CLAIMING}, 0);"
        # A killed process's locks take a moment to go, so each is given that long.
        f"SET lock_timeout = '{LOCK_SECONDS}s'"
    )
    others = await connection.fetch(
        "SELECT DISTINCT objid::int FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2"
        f" AND classid = {_SHARD_COUNT} AND objid <> {shards.count}"
        " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    )
    for (other,) in others:
        try:
            await connection.execute(f"SELECT pg_advisory_xact_lock({_SHARD_COUNT}, {other})")
        except asyncpg.LockNotAvailableError:
            raise InUse(
                f"{LABEL} is in use by another cyclemental process with SHARD_COUNT={other}, not "
                f"{shards.count}. Stop every process before changing the count."
            ) from None
    for shard in sorted(shards.ids):
        try:
            await connection.execute(f"SELECT pg_advisory_lock({_SHARD}, {shard})")
        except asyncpg.LockNotAvailableError:
            raise InUse(
                f"{LABEL} is in use by another cyclemental process that runs shard {shard}. "
                "Stop that one first, or give each process its own SHARD_IDS."
            ) from None
    await connection.execute(
        f"SELECT pg_advisory_lock_shared({_SHARD_COUNT}, {shards.count}), pg_advisory_unlock({_CLAIMING}, 0)"
    )
