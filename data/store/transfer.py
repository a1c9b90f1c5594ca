"""Whole databases: a backup of SQLite, and its move to PostgreSQL."""

import os
import tempfile
from contextlib import aclosing
from functools import partial
from pathlib import Path

from data.store import schema
from data.store.driver import Session, Shards
from data.store.errors import StoreError
from data.store.sqlite import SqliteDriver, explained
from data.store.store import open_postgres


async def back_up(path: Path, target: Path) -> None:
    """Copy a database of this or an earlier version to a new file, which appears whole or not at all."""
    source = await SqliteDriver.open(path, create=False, lock=False)
    try:
        if not await source.read(partial(schema.stored_version, label=source.label)):
            raise StoreError(f"{source.label} is empty, so there is nothing to back up.")
        with explained(f"The backup {target}"):
            _make_room(target)
            with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
                draft = Path(folder, target.name)
                await source.snapshot(draft)
                _publish(draft, target)
    finally:
        await source.close()


def _make_room(target: Path) -> None:
    if os.path.lexists(target):
        raise StoreError(f"{target} already exists, and a backup overwrites nothing. Choose a new file name.")
    target.parent.mkdir(parents=True, exist_ok=True)


def _publish(draft: Path, target: Path) -> None:
    draft.chmod(0o600)  # it holds names, and the seeds of games in play
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    target.touch(0o600, exist_ok=False)  # claims the name, even against another backup
    draft.replace(target)


async def copy_to_postgres(path: Path, url: str) -> int:
    """Copy everything in one transaction, with no bot running on either side. Returns the tables copied."""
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
