"""What `cyclemental status` reads."""

from typing import NamedTuple

from data.store.drivers.base import Session
from data.store.queries.games import IS_OPEN


class SetAsideGame(NamedTuple):
    id: int
    game: str
    guild_id: int
    channel_id: int


class Overview(NamedTuple):
    """Of all servers, whichever process runs them."""

    open_tables: int
    games_finished: int
    set_aside: list[SetAsideGame]


async def overview(db: Session, since: float) -> Overview:
    ((open_tables,),) = await db.fetch(f"SELECT COUNT(*) FROM tables WHERE {IS_OPEN}")
    ((finished,),) = await db.fetch(
        "SELECT COUNT(*) FROM tables WHERE status = 'finished' AND updated_at >= ?", since
    )
    aside = await db.fetch(
        "SELECT id, game, guild_id, channel_id FROM tables WHERE status = 'set-aside' ORDER BY id"
    )
    return Overview(open_tables, finished, [SetAsideGame(*row) for row in aside])
