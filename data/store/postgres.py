"""PostgreSQL: a small pool, and one more connection that holds this process's shards."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from typing import Any, Self
from urllib.parse import urlsplit

import asyncpg

from data.store.driver import Row, Session, Shards, T, Work
from data.store.errors import StoreError

_LABEL = "The PostgreSQL database"
_CONNECTIONS = 8
_CONNECT_SECONDS = 5
_LOCK_SECONDS = 0.8
_STATEMENT_SECONDS = 10

# The first halves of advisory lock keys.
_TURN, _CLAIMING, _SHARD_COUNT, _SHARD = range(0x43594300, 0x43594304)

_TYPES = {"INTEGER": "BIGINT", "REAL": "DOUBLE PRECISION", "BLOB": "BYTEA", "WITHOUT ROWID": ""}
_LOST = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)
_LOCKED = f"{_LABEL} is locked by another program. Try again when it has finished."
_BAD_URL = (
    "DATABASE_URL cannot be read. Write it as postgresql://user:password@host:5432/name, "
    "with any @ : / ? # or % in the password percent-encoded."
)


@contextmanager
def _explained() -> Iterator[None]:
    """The library's errors can quote parts of the URL, so they are never chained, and seldom quoted."""
    try:
        yield
    except asyncpg.LockNotAvailableError:
        raise StoreError(_LOCKED) from None
    except asyncpg.InvalidAuthorizationSpecificationError:
        raise StoreError(
            f"{_LABEL} refused the login. Check the user and password in DATABASE_URL."
        ) from None
    except asyncpg.InvalidCatalogNameError:
        raise StoreError(
            f"{_LABEL} named in DATABASE_URL does not exist. Create it with `createdb`."
        ) from None
    except asyncpg.DiskFullError:
        raise StoreError(
            f"{_LABEL} cannot grow: the disk is full. Free some space, then try again."
        ) from None
    except asyncpg.DataError:
        raise StoreError(f"{_LABEL} refused a value that does not fit its column.") from None
    except _LOST as error:
        raise StoreError(
            f"{_LABEL} cannot be reached ({type(error).__name__}). Check DATABASE_URL, and that it is up."
        ) from None
    except asyncpg.PostgresError as error:
        raise StoreError(f"{_LABEL} failed: {error.args[0]}.") from None


@cache
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


class _Session:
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

    async def define(self, sql: str) -> None:
        translated = re.sub(rf"\b({'|'.join(_TYPES)})\b", lambda word: _TYPES[word[0]], sql)
        await self._db.execute(translated, timeout=3600)

    async def table_names(self) -> set[str]:
        rows = await self._db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        return {row[0] for row in rows}

    async def take_turn(self) -> None:
        await self._db.execute(f"SELECT pg_advisory_xact_lock({_TURN}, 0)")

    async def scrub(self, table: str) -> None:
        """Deleted rows are left to the server's own vacuum."""


async def _no_reset(connection: "asyncpg.Connection[Any]") -> None:
    """Transactions leave nothing on a connection, so the pool's usual round trip is saved."""


class PostgresDriver:
    label = _LABEL

    def __init__(self, url: str, pool: "asyncpg.Pool[Any]", shards: Shards | None) -> None:
        self._url = url
        self._pool = pool
        self._shards = shards
        self._guard: asyncpg.Connection[Any] | None = None
        self._claiming: asyncio.Task[None] | None = None
        self._found_locked_at = float("-inf")

    @classmethod
    async def open(cls, url: str, shards: Shards | None) -> Self:
        """With shards, hold them against every other process."""
        with _explained():
            try:
                parts = urlsplit(url)
                # An unescaped password would be taken for the host or the name, and be sent there.
                stray = parts.path + parts.fragment + ("" if parts.path else parts.query)
                if "@" in stray or parts.netloc.count("@") > 1:
                    raise ValueError
                pool = await asyncpg.create_pool(
                    url,
                    min_size=0,
                    max_size=_CONNECTIONS,
                    timeout=_CONNECT_SECONDS,
                    command_timeout=_STATEMENT_SECONDS,
                    reset=_no_reset,
                )
                await pool.release(await pool.acquire())
            except (ValueError, OverflowError, IndexError):
                raise StoreError(_BAD_URL) from None
        driver = cls(url, pool, shards)
        try:
            await driver._hold_shards()
        except BaseException:
            await driver.close()
            raise
        return driver

    async def read(self, work: Work[T]) -> T:
        return await self._transact("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", work)

    async def write(self, work: Work[T]) -> T:
        async def with_shards_held(db: Session) -> T:
            # Only now, since beginning the transaction may be what reveals a restart.
            await self._hold_shards()
            return await work(db)

        return await self._transact("BEGIN ISOLATION LEVEL READ COMMITTED", with_shards_held)

    async def _transact(self, begin: str, work: Work[T]) -> T:
        now = asyncio.get_running_loop().time
        asked_at = now()
        with _explained():
            connection = await self._begin(begin)
            try:
                # Without this, everyone in the queue for the pool would wait for the lock in turn.
                if self._found_locked_at > asked_at:
                    raise StoreError(_LOCKED)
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
                    f"{begin}; SET LOCAL lock_timeout = '{_LOCK_SECONDS}s'", timeout=_CONNECT_SECONDS
                )
            except BaseException as error:
                with suppress(*_LOST):
                    connection.terminate()
                await self._pool.release(connection)
                if retried or not isinstance(error, _LOST):
                    raise
                retried = True
                await self._pool.expire_connections()
                if self._guard is not None:
                    self._guard.terminate()
            else:
                return connection

    @staticmethod
    async def _abandon(connection: "asyncpg.pool.PoolConnectionProxy[Any]") -> None:
        try:
            async with asyncio.timeout(_LOCK_SECONDS):
                await connection.execute("ROLLBACK")
        except (*_LOST, asyncpg.PostgresError):
            with suppress(*_LOST):
                connection.terminate()

    async def _hold_shards(self) -> None:
        """Claim the shards at the start, and again after the server has restarted."""
        if self._shards is None or (self._guard is not None and not self._guard.is_closed()):
            return
        if self._claiming is None or self._claiming.done():
            self._claiming = asyncio.create_task(self._claim(self._shards))
        await self._claiming

    async def _claim(self, shards: Shards) -> None:
        with _explained():
            guard = await asyncpg.connect(
                self._url, timeout=_CONNECT_SECONDS, command_timeout=_STATEMENT_SECONDS
            )
            try:
                await _lock_shards(guard, shards)
            except BaseException:
                guard.terminate()
                raise
        self._guard = guard

    async def close(self) -> None:
        with suppress(*_LOST):
            async with asyncio.timeout(_CONNECT_SECONDS):
                await self._pool.close()
                if self._guard is not None:
                    await self._guard.close()
        self._pool.terminate()
        if self._guard is not None:
            self._guard.terminate()


async def _lock_shards(guard: "asyncpg.Connection[Any]", shards: Shards) -> None:
    await guard.execute(
        # Keepalives free the locks of a machine that vanished, in about a minute.
        "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;"
        f"SELECT pg_advisory_lock({_CLAIMING}, 0);"
        # A killed process's locks take a moment to go, so each is given that long.
        f"SET lock_timeout = '{_LOCK_SECONDS}s'"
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
            raise StoreError(
                f"{_LABEL} is in use by another cyclemental process with SHARD_COUNT={other}, not "
                f"{shards.count}. Stop every process before changing the count."
            ) from None
    for shard in sorted(shards.ids):
        try:
            await guard.execute(f"SELECT pg_advisory_lock({_SHARD}, {shard})")
        except asyncpg.LockNotAvailableError:
            raise StoreError(
                f"{_LABEL} is in use by another cyclemental process that runs shard {shard}. "
                "Stop that one first, or give each process its own SHARD_IDS."
            ) from None
    await guard.execute(
        f"SELECT pg_advisory_lock_shared({_SHARD_COUNT}, {shards.count}), pg_advisory_unlock({_CLAIMING}, 0)"
    )
