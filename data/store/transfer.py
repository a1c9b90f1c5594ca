"""Moving a whole SQLite database to PostgreSQL."""

from contextlib import aclosing
from functools import partial
from pathlib import Path

from data.store.drivers import schema
from data.store.drivers.base import Session, Shards
from data.store.drivers.sqlite import SqliteDriver
from data.store.errors import StoreError
from data.store.store import open_postgres


async def copy_to_postgres(path: Path, url: str) -> int:
    """Copy everything in one transaction, with no bot running on either side. Returns the games copied."""
    source = await SqliteDriver.open(path, create=False, lock=True)
    try:
        await source.read(partial(schema.require_current, label=source.label))
        target = await open_postgres(url, Shards(1, frozenset({0})))
        try:
            return await target.write(partial(_fill, source=source, label=target.label))
        finally:
            await target.close()
    finally:
        await source.close()


async def _fill(db: Session, source: SqliteDriver, label: str) -> int:
    await schema.migrate(db, label)
    # A bot that was started there but never used has left only its own notes.
    await db.execute("DELETE FROM meta")
    names = sorted(await db.table_names() - {"cyclemental"})
    for name in names:
        if await db.fetch(f"SELECT 1 FROM {name} LIMIT 1"):
            raise StoreError(f"{label} already holds the bot's data. Copy into an empty one.")
    for name in names:
        async with aclosing(source.dump(name)) as pages:
            async for page in pages:
                await db.execute_many(f"INSERT INTO {name} VALUES ({', '.join('?' * len(page[0]))})", page)
    return int((await db.fetch("SELECT COUNT(*) FROM tables"))[0][0])
