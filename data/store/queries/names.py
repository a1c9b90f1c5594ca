"""The only table that holds a user's id or name. Every other refers to its rows.

When SQLite rebalances pages it leaves copies of rows behind, which only rewriting a whole table removes.
So rows here are appended and blanked, never deleted, and are found through a bucket that many users share.
Forgetting then costs no more than the user's own rows, and leaves nothing in the file.
"""

from collections.abc import Iterable

from data.store.drivers.base import Session
from data.store.queries import codec

BUCKETS = 65521

# Subqueries for the rows of one user: in every server, or given the user and a server, in that one.
OF_USER = (
    "SELECT names.id FROM (SELECT CAST(? AS BIGINT) AS id) AS wanted CROSS JOIN names"
    f" WHERE names.bucket = wanted.id % {BUCKETS} AND names.user_id = wanted.id"
)
OF_MEMBER = f"{OF_USER} AND names.guild_id + 0 = ?"  # the + 0 keeps SQLite to the bucket's index

# Every column that keeps a name in use.
_REFERENCES = (
    ("night_people", "name_id"),
    ("people", "name_id"),
    ("ping_choices", "name_id"),
    ("preferences", "name_id"),
    ("puzzle_players", "name_id"),
    ("results", "name_id"),
    ("rulings", "moderator_id"),
    ("rulings", "player_id"),
)
_BLANK = "UPDATE names SET user_id = NULL, guild_id = NULL, name = NULL, bucket = NULL"


async def name_id(db: Session, guild_id: int, user_id: int, name: str) -> int:
    """The row that stands for a user under a name. The caller holds the write lock."""
    key = (user_id, guild_id, codec.storable(name))
    if rows := await db.fetch(f"{OF_MEMBER} AND name = ?", *key):
        return int(rows[0][0])
    ((new_id,),) = await db.fetch("SELECT COALESCE(MAX(id), 0) + 1 FROM names")
    await db.execute(
        "INSERT INTO names (id, user_id, guild_id, name, bucket) VALUES (?, ?, ?, ?, ?)",
        *(new_id, *key, user_id % BUCKETS),
    )
    return int(new_id)


async def drop_unused_names(db: Session, name_ids: Iterable[int]) -> None:
    unused = (
        f"NOT EXISTS (SELECT 1 FROM {table} WHERE {column} = names.id)" for table, column in _REFERENCES
    )
    await db.execute_many(f"{_BLANK} WHERE id = ? AND {' AND '.join(unused)}", [(one,) for one in name_ids])


async def drop_user(db: Session, user_id: int) -> None:
    await db.execute(f"{_BLANK} WHERE id IN ({OF_USER})", user_id)
    # Even if there was no row: a lobby that they joined and left has had one.
    await db.scrub()


async def drop_guild(db: Session, guild_id: int) -> None:
    await db.execute(f"{_BLANK} WHERE guild_id = ?", guild_id)
    await db.scrub()
