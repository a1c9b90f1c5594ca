"""What a server's new tables start with."""

from typing import NamedTuple

from data.store.drivers.base import Session
from data.store.queries import privacy
from data.store.store import Store


class Setup(NamedTuple):
    """A table's settings other than its rules."""

    pace: str = "live"
    level: str = "normal"
    auto_pass: bool = False


class Setups:
    """Reads and saves the settings that a moderator has made a server's default."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def default(self, guild_id: int, game: str) -> Setup:
        sql = "SELECT pace, level, auto_pass FROM default_setups WHERE guild_id = ? AND game = ?"
        rows = await self._store.look_up(lambda db: db.fetch(sql, guild_id, game))
        return Setup(rows[0][0], rows[0][1], bool(rows[0][2])) if rows else Setup()

    async def save_default(self, guild_id: int, game: str, rules: str, setup: Setup) -> None:
        """The rules and the rest together, or neither."""

        async def save(db: Session) -> None:
            await privacy.note_guild(db, guild_id)
            await db.execute(
                "INSERT INTO default_rules (guild_id, game, rules) VALUES (?, ?, ?)"
                " ON CONFLICT (guild_id, game) DO UPDATE SET rules = excluded.rules",
                *(guild_id, game, rules),
            )
            await db.execute(
                "INSERT INTO default_setups (guild_id, game, pace, level, auto_pass) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (guild_id, game) DO UPDATE"
                " SET pace = excluded.pace, level = excluded.level, auto_pass = excluded.auto_pass",
                *(guild_id, game, setup.pace, setup.level, int(setup.auto_pass)),
            )

        await self._store.write(save)
