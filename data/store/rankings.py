"""The figures behind `stats`, `leaderboard` and a result's rating changes."""

import math
from typing import NamedTuple

from data.store.drivers.base import Session
from data.store.queries import results
from data.store.rows import Rating, RatingChange
from data.store.store import Store

# A ranking of rated games lists this many at most, so that a huge server cannot hold up the event loop.
MOST_LISTED = 1000
_RATED = "standings.guild_id = ? AND game = ? AND season = ? AND (mu - sigma) IS NOT NULL"


class Entry(NamedTuple):
    """One player in a ranking. In a ranking of nights, `games` are nights and `wins` are championships."""

    user_id: int
    name: str
    games: int
    wins: int
    rating: Rating | None = None
    night_points: float = 0


class Counted(NamedTuple):
    """A place among all of a season's rated players, including those whom the ranking does not list."""

    place: int
    players: int


class WinsAndLosses(NamedTuple):
    wins: int = 0
    losses: int = 0


class SoloRecord(NamedTuple):
    """Someone's games alone against computers, by the computers' level. Leaving is a loss."""

    unhinted: dict[str, WinsAndLosses]
    hinted: dict[str, WinsAndLosses]


class GameRatings(NamedTuple):
    """What one game did to its players' ratings."""

    changes: list[RatingChange]
    voided: bool = False


class Rankings:
    """Reads players' figures for one game in one server. `engine.rankings` puts the lists in order."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def ratings(self, guild_id: int, game: str, season: int) -> list[Entry]:
        return await self._store.browse(_ratings, guild_id, game, season)

    async def place_of(self, guild_id: int, game: str, season: int, rating: Rating) -> Counted:
        return await self._store.browse(_place_of, guild_id, game, season, rating)

    async def rated_games_since(self, guild_id: int, game: str, since: float) -> list[Entry]:
        """Whichever season each was played in."""
        return await self._store.browse(_rated_games_since, guild_id, game, since)

    async def nights_in(self, guild_id: int, game: str, season: int) -> list[Entry]:
        return await self._store.browse(_nights_in, guild_id, game, season)

    async def nights_since(self, guild_id: int, game: str, since: float) -> list[Entry]:
        return await self._store.browse(_nights_between, guild_id, game, since, math.inf)

    async def solo_record(self, guild_id: int, game: str, user_id: int) -> SoloRecord:
        """Of all seasons."""
        return await self._store.read(_solo_record, guild_id, game, user_id)

    async def of_table(self, table_id: int) -> GameRatings:
        return await self._store.read(_of_table, table_id)


async def _ratings(db: Session, guild_id: int, game: str, season: int) -> list[Entry]:
    rows = await db.fetch(
        "SELECT user_id, name, rated_games, rated_wins, mu, sigma FROM standings CROSS JOIN names"
        f" WHERE names.id = name_id AND {_RATED} ORDER BY (mu - sigma) DESC LIMIT ?",
        *(guild_id, game, season, MOST_LISTED),
    )
    return [Entry(row[0], row[1], row[2], row[3], Rating(row[4], row[5])) for row in rows]


async def _place_of(db: Session, guild_id: int, game: str, season: int, rating: Rating) -> Counted:
    count, where = f"SELECT COUNT(*) FROM standings WHERE {_RATED}", (guild_id, game, season)
    ((ahead,),) = await db.fetch(f"{count} AND (mu - sigma) > ?", *where, rating.mu - rating.sigma)
    ((players,),) = await db.fetch(count, *where)
    return Counted(ahead + 1, players)


async def _rated_games_since(db: Session, guild_id: int, game: str, since: float) -> list[Entry]:
    rows = await db.fetch(
        "SELECT user_id, name, games, wins FROM ("
        " SELECT MAX(name_id) AS latest, COUNT(*) AS games, COUNT(*) FILTER (WHERE outcome = 'won') AS wins"
        " FROM results CROSS JOIN names WHERE names.id = name_id AND results.guild_id = ? AND game = ?"
        " AND ended_at >= ? AND mu_after IS NOT NULL GROUP BY user_id"
        " ORDER BY wins DESC, games, user_id LIMIT ?"
        ") AS best CROSS JOIN names WHERE names.id = latest",
        *(guild_id, game, since, MOST_LISTED),
    )
    return [Entry(*row) for row in rows]


async def _nights_in(db: Session, guild_id: int, game: str, season: int) -> list[Entry]:
    rows = await db.fetch("SELECT number, closed_at FROM seasons WHERE guild_id = ?", guild_id)
    closed = {row[0]: row[1] for row in rows}
    return await _nights_between(db, guild_id, game, closed.get(season - 1, 0), closed.get(season, math.inf))


async def _nights_between(db: Session, guild_id: int, game: str, since: float, until: float) -> list[Entry]:
    rows = await db.fetch(
        "SELECT user_id, name, COUNT(*), COUNT(*) FILTER (WHERE champion = 1), SUM(points)"
        " FROM nights CROSS JOIN night_people CROSS JOIN names"
        " WHERE night_id = nights.id AND names.id = name_id AND nights.guild_id = ? AND game = ?"
        " AND ended_at > ? AND ended_at <= ? AND points IS NOT NULL"
        " GROUP BY user_id, name ORDER BY MAX(ended_at)",
        *(guild_id, game, float(since), until),
    )
    return _by_user([Entry(row[0], row[1], row[2], row[3], night_points=row[4]) for row in rows])


def _by_user(entries: list[Entry]) -> list[Entry]:
    """Add up what each user did under different names. The name that comes last is kept."""
    totals: dict[int, Entry] = {}
    for entry in entries:
        earlier = totals.get(entry.user_id, Entry(entry.user_id, "", 0, 0))
        totals[entry.user_id] = entry._replace(
            games=earlier.games + entry.games,
            wins=earlier.wins + entry.wins,
            night_points=earlier.night_points + entry.night_points,
        )
    return list(totals.values())


async def _solo_record(db: Session, guild_id: int, game: str, user_id: int) -> SoloRecord:
    rows = await db.fetch(
        "SELECT level, hinted, COUNT(*) FILTER (WHERE outcome = 'won'),"
        " COUNT(*) FILTER (WHERE outcome IN ('lost', 'left'))"
        f" FROM results WHERE {results.OF_MEMBER_IN_GAME} AND level IS NOT NULL GROUP BY level, hinted",
        *(user_id, guild_id, game),
    )
    record = SoloRecord({}, {})
    for level, hinted, wins, losses in rows:
        (record.hinted if hinted else record.unhinted)[level] = WinsAndLosses(wins, losses)
    return record


async def _of_table(db: Session, table_id: int) -> GameRatings:
    voidings = await db.fetch(
        "SELECT 1 FROM rulings WHERE guild_id = (SELECT guild_id FROM tables WHERE id = ?)"
        " AND kind = 'void' AND subject = ?",
        *(table_id, table_id),
    )
    return GameRatings(await results.rating_changes(db, table_id), bool(voidings))
