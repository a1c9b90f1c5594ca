"""Reading tables and games. A damaged one never hides the others."""

import logging
from collections.abc import Sequence

from data.naming import table_name
from data.store.drivers.base import Row, Session, Shards
from data.store.errors import Corrupt
from data.store.queries import codec, names
from data.store.rows import Listing, StoredGame, StoredTable

log = logging.getLogger(__name__)

OPEN = ("lobby", "playing")
# Spelt as in the partial indexes, or SQLite would not use them.
IS_OPEN = "status IN ('lobby', 'playing')"
HOLDS_CHANNEL = f"{IS_OPEN} AND private = 0"
_IS_UNSHOWN_ENDING = "status IN ('finished', 'closed') AND shown < version"

_PAGE = 50
Bookmark = tuple[float, int]
START: Bookmark = (float("-inf"), 0)


async def _people(db: Session, table_id: int) -> list[Row]:
    rows = await db.fetch(
        "SELECT seat, user_id, COALESCE(name, ''), role FROM people LEFT JOIN names ON names.id = name_id"
        " WHERE table_id = ? ORDER BY place",
        table_id,
    )
    return [tuple(row) for row in rows]


async def loose_moves(db: Session, table_id: int) -> Sequence[Row]:
    """The moves that have not been packed yet, which happens when their table ends."""
    return await db.fetch(
        "SELECT text, maker, automatic FROM moves WHERE table_id = ? ORDER BY version, step", table_id
    )


async def load(db: Session, table_id: int) -> StoredGame | None:
    rows = await db.fetch(f"SELECT {codec.GAME_COLUMNS} FROM tables WHERE id = ?", table_id)
    if not rows:
        return None
    return codec.game_from(rows[0], await _people(db, table_id), await loose_moves(db, table_id))


async def listings(db: Session, shards: Shards) -> list[Listing]:
    select = "SELECT id, guild_id, channel_id, status, wake_at, shown < version, private FROM tables"
    rows = await db.fetch(f"{select} WHERE {IS_OPEN} UNION ALL {select} WHERE {_IS_UNSHOWN_ENDING}")
    found = []
    for table_id, guild_id, channel_id, status, wake_at, unshown, private in rows:
        if not isinstance(guild_id, int) or not isinstance(channel_id, int):
            log.warning("Table %s is damaged: it names no server or channel", table_name(table_id))
        elif shards.hold(guild_id):
            # A damaged time is due at once, so that the table is loaded and found out.
            due = wake_at if wake_at is None or isinstance(wake_at, float) else 0.0
            is_open = status in OPEN
            found.append(Listing(table_id, guild_id, channel_id, is_open, due, bool(unshown), bool(private)))
    return found


async def set_aside(db: Session, shards: Shards) -> list[int]:
    rows = await db.fetch(
        "SELECT id, guild_id FROM tables WHERE status = 'set-aside' ORDER BY updated_at DESC"
    )
    return [table_id for table_id, guild_id in rows if shards.hold(guild_id)]


async def tables_where(db: Session, where: str, *values: object) -> list[StoredTable]:
    tables = []
    for row in await db.fetch(f"SELECT {codec.TABLE_COLUMNS} FROM tables WHERE {where}", *values):
        try:
            tables.append(codec.table_from(row, await _people(db, row[0])))
        except Corrupt as damage:
            log.warning("Skipped: %s", damage)
    return tables


async def open_in(db: Session, guild_id: int) -> list[StoredTable]:
    return sorted(await tables_where(db, f"guild_id = ? AND {IS_OPEN}", guild_id), key=lambda table: table.id)


async def private_games(db: Session, guild_id: int, user_id: int, game: str) -> list[int]:
    """The ids of a member's open private games."""
    rows = await db.fetch(
        "SELECT table_id FROM people JOIN tables ON tables.id = table_id"
        f" WHERE name_id IN ({names.OF_MEMBER}) AND game = ? AND private = 1 AND {IS_OPEN}",
        *(user_id, guild_id, game),
    )
    return [row[0] for row in rows]


async def finished_in(db: Session, guild_id: int, game: str, limit: int) -> list[StoredTable]:
    where = (
        "guild_id = ? AND game = ? AND status = 'finished' AND private = 0"
        " ORDER BY updated_at DESC, id DESC LIMIT ?"
    )
    return await tables_where(db, where, guild_id, game, max(limit, 0))


async def hosted_by(db: Session, user_id: int) -> int:
    rows = await db.fetch(
        "SELECT COUNT(DISTINCT table_id) FROM names JOIN people ON name_id = names.id"
        f" JOIN tables ON tables.id = table_id WHERE names.id IN ({names.OF_USER})"
        f" AND role = 'host' AND {HOLDS_CHANNEL}",
        user_id,
    )
    return int(rows[0][0])


async def finished_page(
    db: Session, game: str | None, after: Bookmark
) -> tuple[list[StoredGame], Bookmark | None]:
    """Some finished games, oldest first, and where to go on from."""
    rows = await db.fetch(
        "SELECT updated_at, id FROM tables WHERE status = 'finished' AND (updated_at, id) > (?, ?)"
        f" AND game = COALESCE(?, game) ORDER BY updated_at, id LIMIT {_PAGE}",
        *after,
        game,
    )
    games = []
    for _, table_id in rows:
        try:
            if stored := await load(db, table_id):
                games.append(stored)
        except Corrupt as damage:
            log.warning("Skipped: %s", damage)
    return games, (rows[-1][0], rows[-1][1]) if len(rows) == _PAGE else None
