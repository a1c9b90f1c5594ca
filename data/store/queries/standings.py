"""Reading players' totals of games, wins and ratings."""

from data.store.drivers.base import Row, Session
from data.store.queries import names
from data.store.queries.results import current_season, rating_from
from data.store.rows import Standing

_STANDINGS = (
    "SELECT user_id, name, games, wins, draws, departures, rated_games, rated_wins, mu, sigma"
    " FROM standings CROSS JOIN names WHERE names.id = name_id"
)
_SEASON = "standings.guild_id = ? AND game = ? AND season = ?"


def _standing(row: Row) -> Standing:
    *counts, mu, sigma = row
    return Standing._make((*counts, rating_from(mu, sigma)))


async def standing(db: Session, guild_id: int, game: str, user_id: int) -> Standing | None:
    """Games of all seasons, with the rating and the rated games of the running one."""
    rows = await db.fetch(
        f"{_STANDINGS} AND game = ? AND name_id IN ({names.OF_MEMBER}) ORDER BY season",
        game,
        user_id,
        guild_id,
    )
    if not rows:
        return None
    now = await _in_season(db, guild_id, game, await current_season(db, guild_id), user_id)
    games, wins, draws, left = (sum(row[column] for row in rows) for column in range(2, 6))
    rated = (now.rated_games, now.rated_wins, now.rating) if now else (0, 0, None)
    return Standing(user_id, rows[-1][1], games, wins, draws, left, *rated)


async def _in_season(db: Session, guild_id: int, game: str, season: int, user_id: int) -> Standing | None:
    rows = await db.fetch(
        f"{_STANDINGS} AND game = ? AND season = ? AND name_id IN ({names.OF_MEMBER})",
        *(game, season, user_id, guild_id),
    )
    return _standing(rows[0]) if rows else None


async def everyone(db: Session, guild_id: int, game: str) -> list[Standing]:
    rows = await db.fetch(f"{_STANDINGS} AND {_SEASON}", guild_id, game, await current_season(db, guild_id))
    return [_standing(row) for row in rows]
