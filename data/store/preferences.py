"""What each player has chosen, for every table at which they sit."""

from typing import NamedTuple

from data.store.drivers.base import Session
from data.store.queries import names
from data.store.store import Store

_THEIRS = f"name_id IN ({names.OF_USER})"


class PlayerDefaults(NamedTuple):
    """What a seat starts with when this player takes it."""

    auto_pass: bool | None = None  # None if they have never chosen
    is_new: bool = True  # to the game: they have no result in it, in any server


NO_DEFAULTS = PlayerDefaults()


class Preferences:
    """Reads a player's defaults when they sit down, and saves their choice of auto-pass."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, user_id: int, game: str) -> PlayerDefaults:
        sql = (
            f"SELECT (SELECT auto_pass FROM preferences WHERE {_THEIRS}),"
            f" EXISTS (SELECT 1 FROM standings WHERE {_THEIRS} AND game = ?)"
        )
        ((auto_pass, has_played),) = await self._store.look_up(
            lambda db: db.fetch(sql, user_id, user_id, game)
        )
        return PlayerDefaults(None if auto_pass is None else bool(auto_pass), not has_played)

    async def set_auto_pass(self, guild_id: int, user_id: int, name: str, on: bool) -> None:
        async def save(db: Session) -> None:
            await db.take_turn()
            earlier = await db.fetch(f"SELECT name_id FROM preferences WHERE {_THEIRS}", user_id)
            await db.execute(f"DELETE FROM preferences WHERE {_THEIRS}", user_id)
            name_id = await names.name_id(db, guild_id, user_id, name)
            await db.execute("INSERT INTO preferences VALUES (?, ?, ?)", name_id, guild_id, int(on))
            await names.drop_unused_names(db, [row[0] for row in earlier])

        await self._store.write(save)
