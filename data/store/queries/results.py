"""Each game's results, and the running totals and ratings that follow from them."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from data.store.drivers.base import Session
from data.store.queries import names
from data.store.rows import FinalResults, Outcome, Rating, RatingChange, StoredTable

# From a game's rated outcomes and those players' ratings (None for a first game), their new ratings.
Rate = Callable[[Sequence[Outcome], Sequence[Rating | None]], Sequence[Rating]]

# Voiding a game rates every later one again while moves wait, so it reaches only this far back.
VOIDABLE = 200

# A win by walkover is rated only if its winner has played out this many rated games in the season for each
# earlier one. It is counted on the winner's side, so a rival cannot reset it by being forgotten.
GAMES_A_WALKOVER = 2

# Takes a user, a server and a game. The || keeps SQLite to the index on names.
OF_MEMBER_IN_GAME = f"name_id IN ({names.OF_MEMBER}) AND game || '' = ?"

_THEIRS = f"game = ? AND season = ? AND name_id IN ({names.OF_MEMBER})"
_TOTALS = "games, wins, draws, departures, rated_games, rated_wins"
_UNRATED = (None, None)


class _Result(NamedTuple):
    table_id: int
    place: int
    user_id: int
    outcome: Outcome
    before: Rating | None
    after: Rating


def rating_from(mu: float | None, sigma: float | None) -> Rating | None:
    return None if mu is None or sigma is None else Rating(mu, sigma)


async def current_season(db: Session, guild_id: int) -> int:
    ((closed,),) = await db.fetch("SELECT COUNT(*) FROM seasons WHERE guild_id = ?", guild_id)
    return int(closed) + 1


async def save(db: Session, table: StoredTable, final_results: FinalResults) -> None:
    """Store an ended game's results, and add them to the season's totals and ratings.

    The caller holds the write lock, so no other game changes these ratings meanwhile.
    """
    season = await current_season(db, table.guild_id)
    # Someone who left and came back in another seat still played one game.
    once_each = {finisher.user_id: finisher for finisher in reversed(final_results.finishers)}
    before: dict[int, Rating | None] = {}
    totals: dict[int, Sequence[int]] = {}
    for user in once_each:
        whose = (table.game, season, user, table.guild_id)
        rows = await db.fetch(f"SELECT mu, sigma, {_TOTALS} FROM standings WHERE {_THEIRS}", *whose)
        mu, sigma, *totals[user] = rows[0] if rows else (*_UNRATED, 0, 0, 0, 0, 0, 0)
        before[user] = rating_from(mu, sigma)
        await db.execute(f"DELETE FROM standings WHERE {_THEIRS}", *whose)
    rated = [finisher.user_id for finisher in final_results.finishers if finisher.rated]
    after = (
        dict(zip(rated, final_results.rate([before[user] for user in rated]), strict=True)) if rated else {}
    )
    for user, finisher in once_each.items():
        if finisher.walkover and not await _may_rate_walkover(db, table, season, user):
            after.pop(user, None)
        name_id = await names.name_id(db, table.guild_id, user, finisher.name)
        await db.execute(
            "INSERT INTO results (table_id, place, guild_id, game, season, name_id, outcome, ended_at,"
            " walkover, level, hinted, mu_before, sigma_before, mu_after, sigma_after)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(table.id, final_results.finishers.index(finisher), table.guild_id, table.game, season),
            *(name_id, finisher.outcome, table.updated_at),
            *(int(finisher.walkover), final_results.level, int(final_results.hinted)),
            *((before[user] if user in after else None) or _UNRATED),
            *after.get(user, _UNRATED),
        )
        won, drew, left = (finisher.outcome == outcome for outcome in ("won", "drew", "left"))
        counts = (1, won, drew, left, user in after, won and user in after)
        gains = [0 if final_results.hinted else count for count in counts]  # hinted games are shown apart
        await db.execute(
            f"INSERT INTO standings (name_id, game, season, guild_id, mu, sigma, {_TOTALS})"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(name_id, table.game, season, table.guild_id, *(after.get(user) or before[user] or _UNRATED)),
            *(total + gain for total, gain in zip(totals[user], gains, strict=True)),
        )


async def _may_rate_walkover(db: Session, table: StoredTable, season: int, user_id: int) -> bool:
    ((walkovers, played_out),) = await db.fetch(
        "SELECT COUNT(*) FILTER (WHERE walkover = 1),"
        " COUNT(*) FILTER (WHERE walkover = 0 AND outcome <> 'left')"
        f" FROM results WHERE {OF_MEMBER_IN_GAME} AND season = ? AND mu_after IS NOT NULL",
        *(user_id, table.guild_id, table.game, season),
    )
    return bool(played_out >= GAMES_A_WALKOVER * walkovers)


async def rating_changes(db: Session, table_id: int) -> list[RatingChange]:
    rows = await db.fetch(
        "SELECT user_id, mu_before, sigma_before, mu_after, sigma_after"
        " FROM results JOIN names ON names.id = name_id"
        " WHERE table_id = ? AND mu_after IS NOT NULL ORDER BY place",
        table_id,
    )
    return [RatingChange(row[0], rating_from(row[1], row[2]), Rating(row[3], row[4])) for row in rows]


async def voidable(db: Session, guild_id: int, game: str) -> list[int]:
    """The running season's latest rated tables, newest first."""
    rows = await db.fetch(
        "SELECT table_id, season FROM results WHERE guild_id = ? AND game = ? AND mu_after IS NOT NULL"
        " ORDER BY ended_at DESC LIMIT ?",
        *(guild_id, game, 6 * VOIDABLE),
    )
    running = await current_season(db, guild_id)
    return list(dict.fromkeys(table_id for table_id, season in rows if season == running))[:VOIDABLE]


async def void(db: Session, guild_id: int, game: str, table_id: int, rate: Rate) -> bool:
    """Make a game unrated, and rate the later ones as if it had always been. False if it is not voidable."""
    await db.take_turn()
    if table_id not in await voidable(db, guild_id, game):
        return False
    season = await current_season(db, guild_id)
    since = await _rated_since(db, guild_id, game, season, table_id)
    voided = since.pop(table_id)
    ratings = {result.user_id: result.before for result in voided}  # of everyone affected so far
    for results in since.values():
        if any(result.user_id in ratings for result in results):
            before = [ratings.get(result.user_id, result.before) for result in results]
            for result, old, new in zip(results, before, _rated_again(results, before, rate), strict=True):
                ratings[result.user_id] = new
                await _set_ratings(db, result, (*(old or _UNRATED), *new))
    for result in voided:
        await _set_ratings(db, result, _UNRATED * 2)
        await db.execute(
            "UPDATE standings SET rated_games = rated_games - 1, rated_wins = rated_wins - ?"
            f" WHERE {_THEIRS}",
            *(int(result.outcome == "won"), game, season, result.user_id, guild_id),
        )
    await db.execute_many(
        f"UPDATE standings SET mu = ?, sigma = ? WHERE {_THEIRS}",
        [(*(rating or _UNRATED), game, season, user, guild_id) for user, rating in ratings.items()],
    )
    return True


async def _rated_since(
    db: Session, guild_id: int, game: str, season: int, table_id: int
) -> dict[int, list[_Result]]:
    """That table's rated results and those of the tables after it, in the order in which they ended."""
    rows = await db.fetch(
        "SELECT table_id, place, user_id, outcome, mu_before, sigma_before, mu_after, sigma_after"
        " FROM results CROSS JOIN names WHERE names.id = name_id AND results.guild_id = ? AND game = ?"
        " AND season = ? AND mu_after IS NOT NULL"
        " AND ended_at >= (SELECT MIN(ended_at) FROM results WHERE table_id = ?)"
        " ORDER BY ended_at, table_id, place",
        *(guild_id, game, season, table_id),
    )
    results = (
        _Result(row[0], row[1], row[2], row[3], rating_from(row[4], row[5]), Rating(row[6], row[7]))
        for row in rows
    )
    return {table: list(own) for table, own in groupby(results, lambda result: result.table_id)}


def _rated_again(results: Sequence[_Result], before: Sequence[Rating | None], rate: Rate) -> list[Rating]:
    """A game's new ratings, given its players' new ratings before it.

    Where a player has since been forgotten or was not rated, `rate` alone would judge another game. The
    stored ratings are then shifted by as much as the new start shifts what `rate` gives for the others.
    """
    outcomes = [result.outcome for result in results]
    was, now = rate(outcomes, [result.before for result in results]), rate(outcomes, before)
    return [
        new
        if result.after == old
        else Rating(result.after.mu + new.mu - old.mu, result.after.sigma * new.sigma / old.sigma)
        for result, old, new in zip(results, was, now, strict=True)
    ]


async def _set_ratings(db: Session, result: _Result, values: Sequence[float | None]) -> None:
    await db.execute(
        "UPDATE results SET mu_before = ?, sigma_before = ?, mu_after = ?, sigma_after = ?"
        " WHERE table_id = ? AND place = ?",
        *(*values, result.table_id, result.place),
    )
