"""PostgreSQL: a small pool, and one more connection that holds this process's shards."""

import asyncio
import re
import ssl
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import count
from typing import Any, Self
from urllib.parse import urlsplit

import asyncpg

from data.store.drivers.base import Row, Session, Shards, T, Unmatched, Work, seen_through
from data.store.drivers.postgres_errors import BAD_URL, LABEL, LOCKED, LOST, explained
from data.store.drivers.shard_lock import LOCK_SECONDS, TURN, ShardLock
from data.store.errors import StoreError

_CONNECTIONS = 8
_CONNECT_SECONDS = 5
_BEGIN_SECONDS = 5
_STATEMENT_SECONDS = 10

_TYPES = {"INTEGER": "BIGINT", "REAL": "DOUBLE PRECISION", "BLOB": "BYTEA", "WITHOUT ROWID": ""}


@cache
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


class _Session:
    """The `Session` that queries are given. It translates their SQLite dialect."""

    def __init__(self, connection: "asyncpg.pool.PoolConnectionProxy[Any]") -> None:
        self._db = connection

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        return await self._db.fetch(_numbered(sql), *values)

    async def execute(self, sql: str, *values: object) -> int:
        changed = (await self._db.execute(_numbered(sql), *values)).rpartition(" ")[2]
        return int(changed)

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            await self._db.executemany(_numbered(sql), rows)

    async def change_each(self, sql: str, rows: Sequence[Row]) -> None:
        for row in rows:
            if await self.execute(sql, *row) != 1:
                raise Unmatched

    async def define(self, sql: str) -> None:
        translated = re.sub(rf"\b({'|'.join(_TYPES)})\b", lambda word: _TYPES[word[0]], sql)
        await self._db.execute(translated, timeout=3600)

    async def table_names(self) -> set[str]:
        rows = await self._db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {row[0] for row in rows}

    async def take_turn(self) -> None:
        await self._db.execute(f"SELECT pg_advisory_xact_lock({TURN}, 0)")

    async def scrub(self) -> None:
        """Deleted rows are left to the server's own vacuum."""


async def _no_reset(connection: "asyncpg.Connection[Any]") -> None:
    """Transactions leave nothing on a connection, so the pool's usual round trip is saved."""


def _refuse_unescaped_password(url: str) -> None:
    """Part of such a password would be taken for the host or the database's name, and be sent there."""
    parts = urlsplit(url)
    after_the_host = parts.path + parts.fragment + ("" if parts.path else parts.query)
    if "@" in after_the_host or parts.netloc.count("@") > 1:
        raise ValueError("an unescaped password")


class PostgresDriver:
    """The `Driver` for PostgreSQL, used by `Store`. Transactions run side by side on pooled connections."""

    label = LABEL

    def __init__(self, pool: "asyncpg.Pool[Any]", lock: ShardLock | None) -> None:
        self._pool = pool
        self._lock = lock
        self._found_locked_at = float("-inf")

    @classmethod
    async def open(cls, url: str, shards: Shards | None) -> Self:
        """With shards, hold them against every other process."""
        options: dict[str, Any] = {"timeout": _CONNECT_SECONDS, "command_timeout": _STATEMENT_SECONDS}
        if re.search(r"[?&]sslrootcert=system(&|$)", url):
            # asyncpg takes `system` for a file name, and unless sslmode says otherwise verifies nothing.
            options["ssl"] = True
        with explained():
            try:
                _refuse_unescaped_password(url)
                pool = await asyncpg.create_pool(
                    url, min_size=0, max_size=_CONNECTIONS, reset=_no_reset, **options
                )
                await pool.release(await pool.acquire())
            except (asyncpg.ClientConfigurationError, ssl.SSLError):
                raise
            except (ValueError, OverflowError, IndexError):
                raise StoreError(BAD_URL) from None
        lock = ShardLock(partial(asyncpg.connect, url, **options), shards) if shards else None
        driver = cls(pool, lock)
        try:
            if lock:
                await lock.hold()
        except BaseException:
            await driver.close()
            raise
        return driver

    async def read(self, work: Work[T]) -> T:
        return await self._transact("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", work)

    look_up = read

    async def write(self, work: Work[T]) -> T:
        async def with_shards_held(db: Session) -> T:
            # Only now, since beginning the transaction may be what reveals a restart.
            if self._lock:
                await self._lock.hold()
            return await work(db)

        transaction = self._transact("BEGIN ISOLATION LEVEL READ COMMITTED", with_shards_held)
        return await seen_through(asyncio.create_task(transaction))

    async def _transact(self, begin: str, work: Work[T]) -> T:
        now = asyncio.get_running_loop().time
        asked_at = now()
        with explained():
            connection = await self._begin(begin)
            try:
                # Without this, everyone in the queue for the pool would wait for the lock in turn.
                if self._found_locked_at > asked_at:
                    raise StoreError(LOCKED)
                result = await work(_Session(connection))
                await connection.execute("COMMIT")
            except BaseException as error:
                if isinstance(error, asyncpg.LockNotAvailableError):
                    self._found_locked_at = now()
                await self._abandon(connection)
                raise
            finally:
                await self._pool.release(connection)
        return result

    async def _begin(self, begin: str) -> "asyncpg.pool.PoolConnectionProxy[Any]":
        """A pooled connection may have died unnoticed, with the others: then try once on a new one."""
        retried = False
        while True:
            connection = await self._pool.acquire(timeout=_STATEMENT_SECONDS)
            try:
                await connection.execute(
                    f"{begin}; SET LOCAL lock_timeout = '{LOCK_SECONDS}s'", timeout=_BEGIN_SECONDS
                )
            except BaseException as error:
                with suppress(*LOST):
                    connection.terminate()
                await self._pool.release(connection)
                if retried or not isinstance(error, LOST):
                    raise
                retried = True
                await self._pool.expire_connections()
                if self._lock:
                    self._lock.reconnect()
            else:
                return connection

    @staticmethod
    async def _abandon(connection: "asyncpg.pool.PoolConnectionProxy[Any]") -> None:
        try:
            async with asyncio.timeout(LOCK_SECONDS):
                await connection.execute("ROLLBACK")
        except (*LOST, asyncpg.PostgresError):
            with suppress(*LOST):
                connection.terminate()

    async def keep_lock(self) -> None:
        if self._lock:
            await self._lock.until_replaced()

    async def close(self) -> None:
        with suppress(*LOST):
            async with asyncio.timeout(_BEGIN_SECONDS):
                await self._pool.close()
        self._pool.terminate()
        if self._lock:
            await self._lock.close()
