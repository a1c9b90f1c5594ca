"""Which users and servers the store knows, and how it forgets them."""

from data.store.drivers.base import Session, Shards
from data.store.queries import feedback, forgotten, names, rule_sets
from data.store.queries.games import IS_OPEN

# Tables whose rows go when their user is forgotten.
_BY_USER = ("ping_choices", "preferences", "puzzle_players", "results", "standings")
# Tables whose rows go with their server.
_BY_GUILD = (
    "bars",
    "default_rules",
    "default_setups",
    "languages",
    "night_people",
    "nights",
    "ping_choices",
    "preferences",
    "puzzle_channels",
    "puzzle_players",
    "results",
    "rulings",
    "seasons",
    "standings",
    "tables",
)


async def forget(db: Session, user_id: int) -> list[int]:
    await db.take_turn()
    theirs = f"name_id IN ({names.OF_USER})"
    sat_at = f"id IN (SELECT table_id FROM people WHERE {theirs})"
    touched = await db.fetch(f"SELECT id FROM tables WHERE {sat_at} AND {IS_OPEN} ORDER BY id", user_id)
    await db.execute(
        f"UPDATE tables SET fingerprint = NULL, version = version + CASE WHEN {IS_OPEN} THEN 1 ELSE 0 END"
        f" WHERE {sat_at}",
        user_id,
    )
    await db.execute(f"UPDATE people SET name_id = NULL WHERE {theirs}", user_id)
    for table in _BY_USER:
        await db.execute(f"DELETE FROM {table} WHERE {theirs}", user_id)
    for column in ("moderator_id", "player_id"):
        await db.execute(f"UPDATE rulings SET {column} = NULL WHERE {column} IN ({names.OF_USER})", user_id)
    await feedback.drop_user(db, user_id)
    # The new version stops a process that still knows the name from storing it again.
    await db.execute(
        "UPDATE nights SET shown = CASE WHEN shown = version THEN shown + 1 ELSE shown END,"
        " version = version + 1"
        f" WHERE id IN (SELECT night_id FROM night_people WHERE {theirs})",
        user_id,
    )
    await db.execute(f"DELETE FROM night_people WHERE {theirs}", user_id)
    await names.drop_user(db, user_id)
    await forgotten.note(db, user_id)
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
    for table in _BY_GUILD:
        await db.execute(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
    await feedback.drop_guild(db, guild_id)
    await names.drop_guild(db, guild_id)
    await rule_sets.drop_unused(db, (row[0] for row in used))
    return True
