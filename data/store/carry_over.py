"""What a restore keeps from the database that it replaces: requests to be forgotten, and bars."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from data.store.drivers import schema
from data.store.drivers.base import Row, Session
from data.store.drivers.sqlite_files import uri
from data.store.queries import forgotten, privacy

_FIRST_SCHEMA_WITH_BARS = 2


@dataclass(frozen=True, slots=True)
class CarryOver:
    """What one database knows that no restore may undo. `Backups.restore` reads and applies it."""

    source: Path
    requests: forgotten.Requests
    bars: Sequence[Row]  # a server, and the digest of a user
    rulings: frozenset[Row]  # the server, number and time of each

    @classmethod
    def read(cls, path: Path) -> "CarryOver | None":
        """None if the file is missing or too damaged. Its schema may be earlier or later than ours."""
        try:
            with closing(sqlite3.connect(uri(path.resolve(), "rw"), uri=True)) as db:
                requests = {key: float(asked_at) for key, asked_at in db.execute(forgotten.SELECT)}
                if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'bars'").fetchone():
                    return cls(path, requests, [], frozenset())
                bars = db.execute("SELECT guild_id, digest FROM bars").fetchall()
                rulings = frozenset(db.execute("SELECT guild_id, number, made_at FROM rulings"))
        except (sqlite3.Error, ValueError):
            return None
        return cls(path, requests, bars, rulings)

    async def apply(self, db: Session, label: str) -> int:
        """Changes a copy of a backup, and returns how many users were erased from it.

        The copy keeps its schema, so that a host can go back to the version that made it. Only a schema
        that cannot hold bars is upgraded.
        """
        if await schema.stored_version(db, label) < _FIRST_SCHEMA_WITH_BARS:
            if not self.requests and not self.bars:
                return 0
            await schema.migrate(db, label)
        await _stand_in_for_later_tables(db)
        await self._carry_bars(db)
        return await self._carry_requests(db)

    async def _carry_bars(self, db: Session) -> None:
        # Where the source knows every ruling that the backup does, a bar that it lacks has been lifted.
        # Elsewhere, as in a database that was started afresh, it has merely never heard of that bar.
        theirs = await db.fetch("SELECT guild_id, number, made_at FROM rulings")
        unknown = {ruling[0] for ruling in theirs if ruling not in self.rulings}
        known = {ruling[0] for ruling in self.rulings} - unknown
        await db.execute_many("DELETE FROM bars WHERE guild_id = ?", [(guild_id,) for guild_id in known])
        await db.execute_many(
            "INSERT INTO bars (guild_id, digest) VALUES (?, ?) ON CONFLICT DO NOTHING", self.bars
        )
        for guild_id in {bar[0] for bar in self.bars}:
            await privacy.note_guild(db, guild_id)

    async def _carry_requests(self, db: Session) -> int:
        # Someone who asked before the backup was made, and then came back, keeps their later games.
        honoured = {key: float(asked_at) for key, asked_at in await db.fetch(forgotten.SELECT)}
        new = {key: asked_at for key, asked_at in self.requests.items() if asked_at > honoured.get(key, 0)}
        users = await db.fetch("SELECT DISTINCT user_id FROM names WHERE user_id IS NOT NULL")
        asked = [user_id for (user_id,) in users if forgotten.key(user_id) in new]
        for user_id in asked:
            await privacy.forget(db, user_id)
        await forgotten.save(db, new)
        return len(asked)


async def _stand_in_for_later_tables(db: Session) -> None:
    """Lets today's `forget` run on an earlier schema, by adding the tables that it lacks as temporary."""
    with closing(sqlite3.connect(":memory:")) as today:
        for script in schema.migrations():
            today.executescript(script)
        tables = today.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
    present = await db.table_names()
    for name, definition in tables:
        if name not in present:
            await db.define(definition.replace("CREATE TABLE", "CREATE TEMP TABLE", 1))
