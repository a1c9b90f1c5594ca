"""Reading players' figures and leaderboards, at a cost that follows what is shown."""

from data.store.drivers.base import Row, Session
from data.store.queries import names
from data.store.queries.results import current_season, rating_from
from data.store.rows import Leaderboard, Standing

_STANDINGS = (
    "SELECT user_id, name, games, wins, draws, departures, rated_games, rated_wins, mu, sigma"
    " FROM standings CROSS JOIN names WHERE names.id = name_id"
)
_SEASON = "standings.guild_id = ? AND game = ? AND season = ?"
_RANKED = f"{_SEASON} AND (mu - sigma) IS NOT NULL"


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


async def by_rating(
    db: Session, guild_id: int, game: str, season: int | None, reader_id: int | None, top: int
) -> Leaderboard:
    running = await current_season(db, guild_id)
    where = (guild_id, game, season or running)
    best = await db.fetch(f"{_STANDINGS} AND {_RANKED} ORDER BY (mu - sigma) DESC LIMIT ?", *where, top)
    places = list(enumerate(map(_standing, best), 1))
    if reader_id is not None and all(one.user_id != reader_id for _, one in places):
        own = await _in_season(db, *where, reader_id)
        if own and own.rating:
            ((ahead,),) = await db.fetch(
                f"SELECT COUNT(*) FROM standings WHERE {_SEASON} AND (mu - sigma) > ?",
                *(*where, own.rating.mu - own.rating.sigma),
            )
            places.append((max(ahead, top) + 1, own))
    ((ranked,),) = await db.fetch(f"SELECT COUNT(*) FROM standings WHERE {_RANKED}", *where)
    return Leaderboard(places, ranked, season or running, running)


async def by_wins(
    db: Session, guild_id: int, game: str, since: float, reader_id: int | None, top: int
) -> Leaderboard:
    """Within the running season. Equal wins go by rating, and rated games and wins are the period's."""
    season = await current_season(db, guild_id)
    began = await db.fetch(
        "SELECT closed_at FROM seasons WHERE guild_id = ? AND number = ?", guild_id, season - 1
    )
    since = max(since, began[0][0]) if began else since
    wins = await _counted(db, guild_id, game, since, "outcome = 'won' AND mu_after IS NOT NULL")
    if len(wins) < top:
        wins = dict.fromkeys(await _counted(db, guild_id, game, since, "mu_after IS NOT NULL"), 0) | wins
    ranked = await db.fetch(
        f"SELECT user_id FROM standings CROSS JOIN names WHERE names.id = name_id AND {_RANKED}"
        " ORDER BY (mu - sigma) DESC",
        *(guild_id, game, season),
    )
    order = sorted((user for (user,) in ranked if user in wins), key=lambda user: -wins[user])
    places = []
    for place, user in enumerate(order, 1):
        if (place <= top or user == reader_id) and (
            own := await _in_season(db, guild_id, game, season, user)
        ):
            ((games,),) = await db.fetch(
                f"SELECT COUNT(mu_after) FROM results WHERE name_id IN ({names.OF_MEMBER})"
                " AND game || '' = ? AND ended_at >= ?",
                *(user, guild_id, game, since),
            )
            places.append((place, own._replace(rated_games=games, rated_wins=wins[user])))
    return Leaderboard(places, len(ranked), season, season)


async def _counted(db: Session, guild_id: int, game: str, since: float, which: str) -> dict[int, int]:
    rows = await db.fetch(
        "SELECT user_id, CAST(SUM(number) AS BIGINT) FROM (SELECT name_id, COUNT(*) AS number FROM results"
        f" WHERE guild_id = ? AND game = ? AND ended_at >= ? AND {which}"
        " GROUP BY name_id + 0, name_id) AS tally"
        " CROSS JOIN names WHERE names.id = name_id GROUP BY user_id",
        *(guild_id, game, since),
    )
    return {row[0]: row[1] for row in rows}
