"""When a player who keeps beating the computers is offered stronger ones."""

from data.store import Store
from data.store.rankings import Rankings
from engine.computers import LEVELS, Level
from engine.table.info import TableInfo

WINS_NEEDED = 3


async def next_level(store: Store, info: TableInfo) -> Level | None:
    """The level to offer, if this game was at least its player's third win alone and without a hint."""
    if info.status != "finished" or not info.is_solo or info.hinted or info.level == LEVELS[-1]:
        return None
    user_id = None if info.winner is None else info.seats[info.winner].user_id
    if user_id is None:
        return None
    record = (await Rankings(store).solo_record(info.guild_id, info.rules.game, user_id)).unhinted
    wins = record[info.level].wins if info.level in record else 0
    return LEVELS[LEVELS.index(info.level) + 1] if wins >= WINS_NEEDED else None
