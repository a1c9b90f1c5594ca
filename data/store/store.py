"""Everything that the bot keeps, behind one class. Each method is one transaction unless it says not."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from data.store.backups import Backups
from data.store.drivers import schema
from data.store.drivers.base import Driver, Session, Shards, T, Unmatched, seen_through
from data.store.drivers.sqlite import SqliteDriver
from data.store.errors import StoreError
from data.store.queries import commits, games, privacy, results, standings
from data.store.rows import (
    FinalResults,
    Listing,
    RatingChange,
    Standing,
    StoredGame,
    StoredMove,
    StoredTable,
)

# A table id can come from a made-up click, and no column holds one outside this range.
_IDS = range(-(2**63), 2**63)
_BROWSERS = 2  # fewer than either driver has readers


async def open_store(
    path: Path,
    url: str | None = None,
    *,
    exclusive: bool = True,
    shard_count: int = 1,
    shard_ids: Sequence[int] = (0,),
    backup_dir: Path | None = None,
) -> "Store":
    """Open PostgreSQL at `url`, or else the SQLite file at `path`.

    The bot opens it `exclusive`: it is created or upgraded, and refused to a second process on the
    same file or shard. A tool does not, and needs a database that is there and up to date. An SQLite
    file is backed up before it is upgraded.
    """
    shards = Shards(shard_count, frozenset(shard_ids))
    driver: Driver
    if url:
        driver = await open_postgres(url, shards if exclusive else None)
    else:
        driver = await SqliteDriver.open(path, create=exclusive, lock=exclusive)
    try:
        if exclusive:
            if isinstance(driver, SqliteDriver):
                await Backups(path, backup_dir).before_upgrade(driver)
            await driver.write(partial(schema.migrate, label=driver.label))
        else:
            await driver.read(partial(schema.require_current, label=driver.label))
    except BaseException:
        await driver.close()
        raise
    return Store(driver, shards)


async def open_postgres(url: str, shards: Shards | None) -> Driver:
    try:
        from data.store.drivers.postgres import PostgresDriver
    except ModuleNotFoundError as missing:
        raise StoreError(
            "DATABASE_URL needs the `postgres` extra, which is not installed. Run: pip install asyncpg"
        ) from missing
    return await PostgresDriver.open(url, shards)


class Store:
    """The open database, which `open_store` returns. The registry keeps tables and their results in it.

    Other subjects, such as nights and puzzles, have their own classes in this package, which go through its
    `read`, `look_up` and `write`.
    """

    def __init__(self, driver: Driver, shards: Shards) -> None:
        self._driver = driver
        self._shards = shards
        self._under_way: set[asyncio.Future[None]] = set()
        self._browsing = asyncio.Semaphore(_BROWSERS)
        self._closing: asyncio.Task[None] | None = None

    async def commit(
        self,
        table: StoredTable,
        new_moves: Sequence[StoredMove] = (),
        final_results: FinalResults | None = None,
    ) -> None:
        """Store a table's next version and append its moves. Its results are stored only once.

        `final_results.rate` may be called on another thread, and more than once.
        """
        moves = tuple(new_moves)
        if moves and table.status == "playing" and table.version > 1 and not final_results:
            with suppress(Unmatched):
                return await self.write(commits.add_moves, table, moves)
        return await self.write(commits.rewrite, table, moves, final_results)

    async def load(self, table_id: int) -> StoredGame | None:
        return await self.read(games.load, table_id) if table_id in _IDS else None

    async def set_aside(self, table_id: int) -> None:
        """Keep a table that cannot go on, and free its channel. It takes no more commits."""
        await self.write(commits.set_aside, table_id)

    async def set_aside_tables(self) -> list[int]:
        """This process's, the latest first."""
        return await self.read(games.set_aside, self._shards)

    async def listings(self) -> list[Listing]:
        """This process's open tables, and its ended ones whose ending has not been shown."""
        return await self.read(games.listings, self._shards)

    async def save_posts(self, table_id: int, posts: str, shown: int | None = None) -> None:
        """`shown` is the version that reached the channel; it never goes back."""
        with suppress(Unmatched):  # it has been deleted with its server
            await self.write(commits.save_posts, table_id, posts, shown)

    async def open_in(self, guild_id: int) -> list[StoredTable]:
        return await self.read(games.open_in, guild_id)

    async def hosted_by(self, user_id: int) -> int:
        """How many open tables they host, in all servers."""
        return await self.look_up(games.hosted_by, user_id)

    async def finished_in(self, guild_id: int, game: str, limit: int) -> list[StoredTable]:
        """Newest first."""
        return await self.browse(games.finished_in, guild_id, game, limit)

    async def finished_games(self, game: str | None = None) -> AsyncIterator[StoredGame]:
        """Those of all servers, oldest first, a transaction a page. Damaged ones are logged and skipped."""
        bookmark: games.Bookmark | None = games.START
        while bookmark is not None:
            page, bookmark = await self.browse(games.finished_page, game, bookmark)
            for stored in page:
                yield stored

    async def rating_changes(self, table_id: int) -> list[RatingChange]:
        return await self.read(results.rating_changes, table_id) if table_id in _IDS else []

    async def standing(self, guild_id: int, game: str, user_id: int) -> Standing | None:
        """Their games of all seasons, and their rating in the running one."""
        return await self.read(standings.standing, guild_id, game, user_id)

    async def standings(self, guild_id: int, game: str) -> list[Standing]:
        """Everyone with a result in the running season, in no order."""
        return await self.browse(standings.everyone, guild_id, game)

    async def forget(self, user_id: int) -> list[int]:
        """Erase a user everywhere. Returns the open tables that they sat at, now one version on."""
        return await self.write(privacy.forget, user_id)

    async def default_rules(self, guild_id: int, game: str) -> str | None:
        return await self._text(
            "SELECT rules FROM default_rules WHERE guild_id = ? AND game = ?", guild_id, game
        )

    async def save_default_rules(self, guild_id: int, game: str, rules: str) -> None:
        async def save(db: Session) -> None:
            await privacy.note_guild(db, guild_id)
            await db.execute(
                "INSERT INTO default_rules (guild_id, game, rules) VALUES (?, ?, ?)"
                " ON CONFLICT (guild_id, game) DO UPDATE SET rules = excluded.rules",
                *(guild_id, game, rules),
            )

        await self.write(save)

    async def guild_ids(self) -> set[int]:
        """This process's servers that have any data."""
        return await self.read(privacy.guild_ids, self._shards)

    async def guild_left(self, guild_id: int, at: float) -> None:
        """The first time is kept. A server with no data is not noted."""
        await self.write(privacy.guild_left, guild_id, at)

    async def guild_returned(self, guild_ids: Iterable[int]) -> None:
        await self.write(privacy.guilds_returned, set(guild_ids))

    async def purge_guilds(self, left_before: float) -> int:
        """Delete this process's servers that were left by then, a transaction each. Returns how many."""
        purged = 0
        for guild_id, left_at in (await self.read(privacy.departures, self._shards)).items():
            if left_at <= left_before:
                purged += await self.write(privacy.purge, guild_id, left_before)
        return purged

    async def next_purge(self) -> float | None:
        """The earliest time at which one of this process's servers was left."""
        return min((await self.read(privacy.departures, self._shards)).values(), default=None)

    async def get_meta(self, key: str) -> str | None:
        return await self._text("SELECT value FROM meta WHERE key = ?", key)

    async def set_meta(self, key: str, value: str) -> None:
        sql = "INSERT INTO meta VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value"
        await self.write(lambda db: db.execute(sql, key, value))

    async def keep_lock(self) -> None:
        """Raises InUse once another process has taken this one's shards. Returns if none ever can."""
        await self._driver.keep_lock()

    async def close(self) -> None:
        """Finish what is under way, then let the database go."""
        if self._closing is None:
            self._closing = asyncio.create_task(self._close())
        await seen_through(self._closing)

    async def _close(self) -> None:
        if self._under_way:
            await asyncio.wait(self._under_way)
        await self._driver.close()

    async def _text(self, sql: str, *values: object) -> str | None:
        rows = await self.look_up(lambda db: db.fetch(sql, *values))
        return rows[0][0] if rows and isinstance(rows[0][0], str) else None

    async def read(self, query: Callable[..., Awaitable[T]], *args: object) -> T:
        """With `write`, the way in for this package's other subjects: `query(db, *args)` in a transaction."""
        with self._keeping_open():
            return await self._driver.read(lambda db: query(db, *args))

    async def look_up(self, query: Callable[..., Awaitable[T]], *args: object) -> T:
        """A cheaper read without a transaction, for a few rows that an index finds."""
        with self._keeping_open():
            return await self._driver.look_up(lambda db: query(db, *args))

    async def browse(self, query: Callable[..., Awaitable[T]], *args: object) -> T:
        """A read that no table waits for. However many are asked, they leave a connection free for play."""
        async with self._browsing:
            return await self.read(query, *args)

    async def write(self, query: Callable[..., Awaitable[T]], *args: object) -> T:
        with self._keeping_open():
            return await self._driver.write(lambda db: query(db, *args))

    @contextmanager
    def _keeping_open(self) -> Iterator[None]:
        """`close` waits until the block has ended."""
        if self._closing is not None:
            raise StoreError("The database is closed, as the bot is stopping. Try again in a moment.")
        ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._under_way.add(ended)
        try:
            yield
        finally:
            self._under_way.remove(ended)
            ended.set_result(None)
