"""SQLite through aiosqlite: one connection that writes, and a few that read."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, Coroutine, Sequence
from concurrent.futures import Future
from contextlib import AsyncExitStack, closing, suppress
from contextvars import Context
from pathlib import Path
from threading import Lock, Thread
from typing import Any, Self

import aiosqlite

from data.store.drivers import schema
from data.store.drivers.base import Row, T, Unmatched, Work, seen_through
from data.store.drivers.sqlite_files import explained, is_locked, locate, only_process, uri

# A write may first wait for the batch before its own, so a locked database fails in twice this time.
_BUSY_MS = 500
_CHECKPOINT_MS = 40  # short, because moves wait meanwhile
_READERS = 3
# The seconds for which the next batch gathers: for each write that a batch had beyond its first, and at most.
_GATHER_PER_WRITE, _LONGEST_GATHER = 0.004, 0.04
_WRITER_SETTINGS = """
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 16777216;
    -- On macOS a plain fsync leaves the data in the drive's cache. Elsewhere these two do nothing.
    PRAGMA fullfsync = ON;
    PRAGMA checkpoint_fullfsync = ON;
"""


_Write = tuple[Work[Any], asyncio.Future[Any]]  # and where its outcome goes


def _text(raw: bytes) -> str | bytes:
    """Damaged text stays bytes, so that it spoils one row and not the whole query."""
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


class _Session:
    """One connection, which runs one transaction at a time. It is the `Session` that queries are given.

    Each statement is a costly trip to aiosqlite's thread, so a transaction begins with its first statement.
    sqlite3 begins it in the same trip if that is an INSERT, an UPDATE or a DELETE. For the same reason the
    rows of `change_each` are gathered until another kind of statement, or the commit, comes.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection
        self._begin: str | None = None  # with None, `fetch` begins no transaction
        self._gathered: dict[str, list[Row]] = {}  # by statement
        self._log_holds_erased_data = False

    @classmethod
    async def open(cls, path: Path, mode: str, stack: AsyncExitStack) -> Self:
        connection = await stack.enter_async_context(
            aiosqlite.connect(uri(path, mode), uri=True, isolation_level="IMMEDIATE", timeout=_BUSY_MS / 1000)
        )
        connection.text_factory = _text
        return cls(connection)

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        await self._run_gathered()
        if self._begin and not self.connection.in_transaction:
            await self.run_alone(self._begin)
        return await self.run_alone(sql, *values)

    async def run_alone(self, sql: str, *values: object) -> Sequence[Row]:
        """Without beginning a transaction, which a PRAGMA or a VACUUM must not have."""
        return list(await self.connection.execute_fetchall(sql, values))

    async def execute(self, sql: str, *values: object) -> int:
        await self._run_gathered()
        return (await self.connection.execute(sql, values)).rowcount

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        if rows:
            await self._run_gathered()
            await self.connection.executemany(sql, rows)

    async def change_each(self, sql: str, rows: Sequence[Row]) -> None:
        self._gathered.setdefault(sql, []).extend(rows)

    async def _run_gathered(self) -> None:
        for sql, rows in self._gathered.items():
            if (await self.connection.executemany(sql, rows)).rowcount != len(rows):
                raise Unmatched
        self._gathered.clear()

    async def define(self, sql: str) -> None:
        await self.fetch(sql)

    async def table_names(self) -> set[str]:
        return {name for (name,) in await self.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")}

    async def take_turn(self) -> None:
        """SQLite has one writer at a time anyway."""

    async def scrub(self) -> None:
        # secure_delete zeroes the pages, but their earlier versions are still in the write-ahead log.
        self._log_holds_erased_data = True

    async def read(self, work: Work[T]) -> T:
        (result,) = await self._transact("BEGIN", [work])
        return result

    async def write(self, batch: Sequence[Work[Any]]) -> list[Any]:
        """Runs a batch in one transaction if it can. Returns each work's result, or its exception."""
        is_retry = self._log_holds_erased_data
        outcomes = await self._write(batch)
        if self._log_holds_erased_data:
            await self._empty_log(0 if is_retry else _CHECKPOINT_MS)
        return outcomes

    async def _write(self, batch: Sequence[Work[Any]]) -> list[Any]:
        try:
            return await self._transact("BEGIN IMMEDIATE", batch)
        except Exception as error:
            if len(batch) == 1 or is_locked(error):
                return [error] * len(batch)
        # Failures are rare, so halving the batch to find one is cheaper than a savepoint around every write.
        middle = len(batch) // 2
        return await self._write(batch[:middle]) + await self._write(batch[middle:])

    async def _empty_log(self, wait_ms: int) -> None:
        """A long reader, such as a backup, can hold this up. The next write then tries again."""
        await self.run_alone(f"PRAGMA busy_timeout = {wait_ms}")
        with suppress(sqlite3.Error):
            ((blocked, _, _),) = await self.run_alone("PRAGMA wal_checkpoint(TRUNCATE)")
            self._log_holds_erased_data = bool(blocked)
        await self.run_alone(f"PRAGMA busy_timeout = {_BUSY_MS}")

    async def _transact(self, begin: str, batch: Sequence[Work[T]]) -> list[T]:
        self._begin, self._gathered = begin, {}
        try:
            results = [await work(self) for work in batch]
            await self._run_gathered()
            await self.connection.commit()
        except BaseException:
            await self.connection.rollback()
            raise
        return results


class _TransactionLoop:
    """An event loop on a thread of its own, on which transactions run.

    aiosqlite hands each statement's result back through the caller's event loop. On the bot's loop, every
    statement of a transaction would queue behind all the clicks in hand, and every other move behind it.
    """

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="sqlite", daemon=True)
        self._thread.start()

    async def run(self, transaction: Coroutine[Any, Any, T]) -> T:
        return await asyncio.wrap_future(self.start(transaction))

    def start(self, transaction: Coroutine[Any, Any, T]) -> Future[T]:
        """Starts it in an empty context, since a batch serves many callers and belongs to none of them."""
        return Context().run(asyncio.run_coroutine_threadsafe, transaction, self._loop)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


def _report(futures: Sequence[asyncio.Future[Any]], outcomes: Sequence[object]) -> None:
    for written, outcome in zip(futures, outcomes, strict=True):
        if isinstance(outcome, Exception):
            written.set_exception(outcome)
        else:
            written.set_result(outcome)


class SqliteDriver:
    """The `Driver` for an SQLite file, used by `Store` and by backups.

    Writes that arrive while another is under way are committed together, and so share one fsync. A busy bot
    makes fewer and larger batches, since each one takes the GIL from the bot's loop many times.
    """

    def __init__(
        self, label: str, writer: _Session, readers: list[_Session], look_ups: _Session, stack: AsyncExitStack
    ) -> None:
        self.label = label
        self._writer = writer
        self._look_ups = look_ups  # never in a transaction, so any number of callers can share it
        self._reader = readers[0]  # for `dump` and `snapshot`, whose callers have the driver to themselves
        self._stack = stack
        self._loop = stack.enter_context(closing(_TransactionLoop()))
        self._idle_readers: asyncio.LifoQueue[_Session] = asyncio.LifoQueue()  # used only on that loop
        for reader in readers:
            self._idle_readers.put_nowait(reader)
        self._queueing = Lock()  # for the next two, which both loops use
        self._waiting: list[_Write] = []
        self._is_flushing = False
        self._flusher: Future[None] | None = None  # the latest run of `_flush`

    @classmethod
    async def open(cls, path: Path, *, create: bool, lock: bool) -> Self:
        label = f"The database {path}"
        async with AsyncExitStack() as stack:
            with explained(label):
                path = locate(path, label, create=create)
                if lock:
                    stack.enter_context(only_process(path, label))
                writer = await _Session.open(path, "rwc" if create else "rw", stack)
                # This refuses another program's file before anything in it is changed.
                await writer.read(lambda db: schema.stored_version(db, label))
                if create:
                    await writer.run_alone("PRAGMA journal_mode = WAL")
                await writer.connection.executescript(_WRITER_SETTINGS)
                readers = [await _Session.open(path, "rw", stack) for _ in range(_READERS)]
                look_ups = await _Session.open(path, "rw", stack)
            return cls(label, writer, readers, look_ups, stack.pop_all())

    async def look_up(self, work: Work[T]) -> T:
        with explained(self.label):
            return await work(self._look_ups)

    async def read(self, work: Work[T]) -> T:
        with explained(self.label):
            return await self._loop.run(self._read(work))

    async def _read(self, work: Work[T]) -> T:
        reader = await self._idle_readers.get()
        try:
            return await reader.read(work)
        finally:
            self._idle_readers.put_nowait(reader)

    async def write(self, work: Work[T]) -> T:
        written: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        with self._queueing:
            self._waiting.append((work, written))
            if not self._is_flushing:
                self._is_flushing, self._flusher = True, self._loop.start(self._flush())
        with explained(self.label):
            return await seen_through(written)

    async def _flush(self) -> None:
        """Runs on the transactions' loop, so that one batch follows another without waiting for the bot's."""
        while batch := self._next_batch():
            works, futures = zip(*batch, strict=True)
            try:
                outcomes = await self._writer.write(works)
            except Exception as error:
                outcomes = [error] * len(works)
            futures[0].get_loop().call_soon_threadsafe(_report, futures, outcomes)
            await asyncio.sleep(min((len(batch) - 1) * _GATHER_PER_WRITE, _LONGEST_GATHER))

    def _next_batch(self) -> list[_Write]:
        with self._queueing:
            batch, self._waiting = self._waiting, []
            self._is_flushing = bool(batch)
        return batch

    async def dump(self, table: str) -> AsyncGenerator[Sequence[Row], None]:
        """Every row of a table, a page at a time."""
        with explained(self.label):
            async with self._reader.connection.execute(f"SELECT * FROM {table}") as cursor:
                while page := list(await cursor.fetchmany(1000)):
                    yield page

    async def snapshot(self, target: Path) -> None:
        """Write one consistent, compacted copy, without holding up writers."""
        with explained(f"The backup {target}"):
            await self._reader.run_alone("VACUUM INTO ?", str(target))

    async def keep_lock(self) -> None:
        """The file's lock lasts as long as the process."""

    async def close(self) -> None:
        with explained(self.label):
            async with self._stack:
                if self._flusher:
                    await asyncio.wrap_future(self._flusher)
                for _ in range(_READERS):  # a cancelled read may still be rolling back
                    await self._loop.run(self._idle_readers.get())
