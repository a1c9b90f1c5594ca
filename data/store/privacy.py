"""Which users and servers the store knows, and how it forgets them."""

from collections.abc import Iterable

from data.store import codec, rule_sets
from data.store.driver import Session, Shards
from data.store.games import IS_OPEN


async def name_id(db: Session, guild_id: int, user_id: int, name: str) -> int:
    """The row that stands for a user under a name. The caller has taken its turn."""
    key = (user_id, guild_id, codec.storable(name))
    if rows := await db.fetch("SELECT id FROM names WHERE user_id = ? AND guild_id = ? AND name = ?", *key):
        return int(rows[0][0])
    ((new_id,),) = await db.fetch("SELECT COALESCE(MAX(id), 0) + 1 FROM names")
    await db.execute("INSERT INTO names (id, user_id, guild_id, name) VALUES (?, ?, ?, ?)", new_id, *key)
    return int(new_id)


async def drop_unused_names(db: Session, name_ids: Iterable[int]) -> None:
    await db.execute_many(
        "DELETE FROM names WHERE id = ?"
        " AND NOT EXISTS (SELECT 1 FROM people WHERE name_id = names.id)"
        " AND NOT EXISTS (SELECT 1 FROM results WHERE name_id = names.id)",
        [(unused,) for unused in name_ids],
    )


async def forget(db: Session, user_id: int) -> list[int]:
    await db.take_turn()
    theirs = "name_id IN (SELECT id FROM names WHERE user_id = ?)"
    sat_at = f"id IN (SELECT table_id FROM people WHERE {theirs})"
    touched = await db.fetch(f"SELECT id FROM tables WHERE {sat_at} AND {IS_OPEN} ORDER BY id", user_id)
    await db.execute(
        f"UPDATE tables SET fingerprint = NULL, version = version + CASE WHEN {IS_OPEN} THEN 1 ELSE 0 END"
        f" WHERE {sat_at}",
        user_id,
    )
    await db.execute(f"UPDATE people SET name_id = NULL WHERE {theirs}", user_id)
    await db.execute(f"DELETE FROM results WHERE {theirs}", user_id)
    await db.execute(f"DELETE FROM ratings WHERE {theirs}", user_id)
    await db.execute("DELETE FROM names WHERE user_id = ?", user_id)
    # Even if there was no row: a lobby that they joined and left has had one.
    await db.scrub("names")
    return [row[0] for row in touched]


async def note_guild(db: Session, guild_id: int) -> None:
    await db.execute("INSERT INTO guilds (id) VALUES (?) ON CONFLICT DO NOTHING", guild_id)


async def guild_ids(db: Session, shards: Shards) -> set[int]:
    return {guild_id for (guild_id,) in await db.fetch("SELECT id FROM guilds") if shards.hold(guild_id)}


async def guild_left(db: Session, guild_id: int, at: float) -> None:
    await db.execute("UPDATE guilds SET left_at = ? WHERE id = ? AND left_at IS NULL", at, guild_id)


async def departures(db: Session, shards: Shards) -> dict[int, float]:
    """When the bot was removed from each server that still has data."""
    rows = await db.fetch("SELECT id, left_at FROM guilds WHERE left_at IS NOT NULL")
    return {guild_id: left_at for guild_id, left_at in rows if shards.hold(guild_id)}


async def guilds_returned(db: Session, present: set[int]) -> None:
    gone = await db.fetch("SELECT id FROM guilds WHERE left_at IS NOT NULL")
    back = [(guild_id,) for (guild_id,) in gone if guild_id in present]
    await db.execute_many("UPDATE guilds SET left_at = NULL WHERE id = ?", back)


async def purge(db: Session, guild_id: int, left_before: float) -> bool:
    """Delete all of one server's data, unless the bot has been let back in."""
    await db.take_turn()
    if not await db.execute("DELETE FROM guilds WHERE id = ? AND left_at <= ?", guild_id, left_before):
        return False
    used = await db.fetch("SELECT DISTINCT rules_id FROM tables WHERE guild_id = ?", guild_id)
    for table in ("moves", "people"):
        await db.execute(
            f"DELETE FROM {table} WHERE table_id IN (SELECT id FROM tables WHERE guild_id = ?)", guild_id
        )
    await db.execute(
        "DELETE FROM ratings WHERE name_id IN (SELECT id FROM names WHERE guild_id = ?)", guild_id
    )
    for table in ("results", "names", "tables", "default_rules"):
        await db.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
    await rule_sets.drop_unused(db, (row[0] for row in used))
    return True
