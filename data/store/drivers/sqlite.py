"""SQLite: one thread that writes, a few that read, and one fsync for all the writes that are waiting."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import aiosqlite

from data.store.drivers import schema
from data.store.drivers.base import Row, T, Work
from data.store.errors import NoDatabase, StoreError

# A write may first wait for the batch before its own, so a locked database fails in twice this.
_BUSY_MS = 500
_CHECKPOINT_MS = 40  # moves wait meanwhile
_READERS = 3
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_TROUBLES = {
    **dict.fromkeys(_LOCKED, "is locked by another program. Close that program, then try again"),
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space, then try again",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that the disk is sound and not full",
    sqlite3.SQLITE_READONLY: "is read-only. Let this user write to the file and to its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Let this user write to the file and to its folder",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a backup",
    sqlite3.SQLITE_NOTADB: "is not an SQLite file, or is damaged. Check the path, or restore a backup",
}


def _code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


@contextmanager
def explained(label: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"{label} {_TROUBLES.get(_code(error), f'failed: {error}')}.") from error
    except OSError as error:
        raise StoreError(
            f"{label} cannot be used: {error.strerror or error} ({error.filename}). "
            "Choose a file in a folder that this user can write to."
        ) from error


def _text(raw: bytes) -> str | bytes:
    """Damaged text stays bytes, so that it spoils one row and not the whole query."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


class _Session:
    """Lives on its connection's thread. No method suspends, so whole transactions run in one hop."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._log_holds_secrets = False

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        return self._db.execute(sql, values).fetchall()

    async def execute(self, sql: str, *values: object) -> int:
        return self._db.execute(sql, values).rowcount

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            self._db.executemany(sql, rows)

    async def define(self, sql: str) -> None:
        self._db.execute(sql)

    async def table_names(self) -> set[str]:
        return {name for (name,) in self._db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}

    async def take_turn(self) -> None:
        """SQLite has one writer at a time anyway."""

    async def scrub(self) -> None:
        # secure_delete zeroes the pages, but their earlier versions are still in the log.
        self._log_holds_secrets = True

    def read(self, work: Work[T]) -> T:
        with self._transaction("BEGIN"):
            return self._run(work)

    def write(self, batch: Sequence[Work[Any]]) -> list[Any]:
        """Return each work's result, or its exception."""
        first_try = not self._log_holds_secrets
        outcomes = self._write(batch)
        if self._log_holds_secrets:
            self._empty_log(_CHECKPOINT_MS if first_try else 0)
        return outcomes

    def _write(self, batch: Sequence[Work[Any]]) -> list[Any]:
        try:
            with self._transaction("BEGIN IMMEDIATE"):
                return [self._run(work) for work in batch]
        except Exception as error:
            if len(batch) == 1 or _code(error) in _LOCKED:
                return [error] * len(batch)
        # Failures are rare, so halving to find one is cheaper than a savepoint around every write.
        middle = len(batch) // 2
        return self._write(batch[:middle]) + self._write(batch[middle:])

    def _empty_log(self, wait_ms: int) -> None:
        """A long reader, such as a backup, can hold this up. The next write then tries again."""
        self._db.execute(f"PRAGMA busy_timeout = {wait_ms}")
        with suppress(sqlite3.Error):
            blocked, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            self._log_holds_secrets = bool(blocked)
        self._db.execute(f"PRAGMA busy_timeout = {_BUSY_MS}")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self._db.execute(begin)
        try:
            yield
            self._db.execute("COMMIT")
        except BaseException:
            self._db.rollback()
            raise

    def _run(self, work: Work[T]) -> T:
        try:
            next(work(self).__await__())
        except StopIteration as finished:
            result: T = finished.value
            return result
        raise RuntimeError("work may await only its session")


class _Thread:
    """An aiosqlite connection that takes whole functions."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        # aiosqlite's public calls cost a thread hop a statement, and it has none that runs a function.
        self.session = _Session(connection._conn)
        self.call: Callable[..., Awaitable[Any]] = connection._execute

    @classmethod
    async def open(cls, path: Path, mode: str, stack: AsyncExitStack) -> Self:
        # Not Path.as_uri(), which turns a Windows share into a host that SQLite refuses.
        uri = f"file://{'/' * (path.drive[1:] == ':')}{quote(os.fsencode(path.as_posix()))}?mode={mode}"
        connection = await stack.enter_async_context(
            aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=_BUSY_MS / 1000)
        )
        connection.text_factory = _text
        return cls(connection)


@contextmanager
def only_process(path: Path, label: str) -> Iterator[None]:
    """SQLite's own lock on a file beside the database: portable, and it dies with the process."""
    lock_path = path.with_name(f"{path.name}-lock")
    lock = sqlite3.connect(lock_path, isolation_level=None, timeout=_BUSY_MS / 1000, check_same_thread=False)
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if _code(error) not in _LOCKED:
                raise
            raise StoreError(
                f"{label} is in use by another cyclemental process. Stop that one first: "
                "only PostgreSQL can serve several."
            ) from None
        yield


def _locate(path: Path, label: str, *, create: bool) -> Path:
    path = path.resolve()
    if path.is_dir():
        raise StoreError(f"{label} is a folder. Name a file, such as {path / 'cyclemental.db'}.")
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        raise NoDatabase(f"{label} does not exist yet. `cyclemental run` creates it at its first start.")
    return path


class SqliteDriver:
    def __init__(self, label: str, writer: _Thread, readers: list[_Thread], stack: AsyncExitStack) -> None:
        self.label = label
        self._writer = writer
        self._reader = readers[0]  # for whole-database work, which has its driver to itself
        self._idle_readers = readers
        self._reading = asyncio.Semaphore(len(readers))
        self._stack = stack
        self._waiting: list[tuple[Work[Any], asyncio.Future[Any]]] = []
        self._flusher: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, *, create: bool, lock: bool) -> Self:
        label = f"The database {path}"
        async with AsyncExitStack() as stack:
            with explained(label):
                path = _locate(path, label, create=create)
                if lock:
                    stack.enter_context(only_process(path, label))
                writer = await _Thread.open(path, "rwc" if create else "rw", stack)
                # Before any change, so that someone else's file is left as it was.
                await writer.call(writer.session.read, lambda db: schema.stored_version(db, label))
                if create:
                    await writer.connection.executescript("PRAGMA journal_mode = WAL")
                await writer.connection.executescript(
                    "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
                    # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere these do nothing.
                    "PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;"
                    "PRAGMA journal_size_limit = 16777216"
                )
                readers = [await _Thread.open(path, "rw", stack) for _ in range(_READERS)]
            return cls(label, writer, readers, stack.pop_all())

    async def read(self, work: Work[T]) -> T:
        async with self._reading:
            reader = self._idle_readers.pop()
            try:
                with explained(self.label):
                    result: T = await reader.call(reader.session.read, work)
            finally:
                self._idle_readers.append(reader)
        return result

    async def write(self, work: Work[T]) -> T:
        written: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, written))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        with explained(self.label):
            return await written

    async def _flush(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                try:
                    outcomes = await self._writer.call(
                        self._writer.session.write, [work for work, _ in batch]
                    )
                except Exception as error:
                    outcomes = [error] * len(batch)
                for (_, written), outcome in zip(batch, outcomes, strict=True):
                    if written.done():
                        continue
                    if isinstance(outcome, Exception):
                        written.set_exception(outcome)
                    else:
                        written.set_result(outcome)
        finally:
            self._flusher = None

    async def dump(self, table: str) -> AsyncGenerator[Sequence[Row], None]:
        """Every row of a table, a page at a time."""
        with explained(self.label):
            async with self._reader.connection.execute(f"SELECT * FROM {table}") as cursor:
                while page := list(await cursor.fetchmany(1000)):
                    yield page

    async def snapshot(self, target: Path) -> None:
        """Write one consistent, compacted copy, without holding up writers."""
        with explained(f"The backup {target}"):
            await self._reader.connection.execute_fetchall("VACUUM INTO ?", (str(target),))

    async def keep_lock(self) -> None:
        """The file's lock lasts as long as the process."""

    async def close(self) -> None:
        with explained(self.label):
            await self._stack.aclose()
