"""Results and ratings, for each server and game."""

from data.store import privacy
from data.store.driver import Session
from data.store.rows import Rating, RatingChange, Reckoning, Standing, StoredTable

_THEIRS = "game = ? AND name_id IN (SELECT id FROM names WHERE user_id = ? AND guild_id = ?)"
_UNRATED = (None, None)


def _rating(mu: float | None, sigma: float | None) -> Rating | None:
    return None if mu is None or sigma is None else Rating(mu, sigma)


async def reckon(db: Session, table: StoredTable, reckoning: Reckoning) -> None:
    """The caller has taken its turn, so no other game changes these ratings meanwhile."""
    before: dict[int, Rating | None] = {}
    for finisher in reckoning.finishers:
        whose = (table.game, finisher.user_id, table.guild_id)
        rows = await db.fetch(f"SELECT mu, sigma FROM ratings WHERE {_THEIRS}", *whose)
        before[finisher.user_id] = _rating(*rows[0]) if rows else None
        await db.execute(f"DELETE FROM ratings WHERE {_THEIRS}", *whose)

    rated = [finisher.user_id for finisher in reckoning.finishers if finisher.rated]
    after = dict(zip(rated, reckoning.rate([before[user] for user in rated]), strict=True)) if rated else {}

    # Someone who left and came back in another seat still played one game.
    once_each = {finisher.user_id: finisher for finisher in reversed(reckoning.finishers)}
    for user, finisher in once_each.items():
        name_id = await privacy.name_id(db, table.guild_id, user, finisher.name)
        await db.execute(
            "INSERT INTO results (table_id, place, guild_id, game, name_id, outcome, ended_at,"
            " mu_before, sigma_before, mu_after, sigma_after) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(table.id, reckoning.finishers.index(finisher), table.guild_id, table.game),
            *(name_id, finisher.outcome, table.updated_at),
            *((before[user] if user in after else None) or _UNRATED),
            *after.get(user, _UNRATED),
        )
        await db.execute(
            "INSERT INTO ratings (name_id, game, mu, sigma) VALUES (?, ?, ?, ?)",
            *(name_id, table.game, *(after.get(user) or before[user] or _UNRATED)),
        )


async def rating_changes(db: Session, table_id: int) -> list[RatingChange]:
    rows = await db.fetch(
        "SELECT user_id, mu_before, sigma_before, mu_after, sigma_after"
        " FROM results JOIN names ON names.id = name_id"
        " WHERE table_id = ? AND mu_after IS NOT NULL ORDER BY place",
        table_id,
    )
    return [RatingChange(row[0], _rating(row[1], row[2]), Rating(row[3], row[4])) for row in rows]


async def _standings(db: Session, guild_id: int, game: str, where: str, *values: object) -> list[Standing]:
    rows = await db.fetch(
        f"""
        SELECT tally.user_id, name, games, wins, draws, departures, rated_games, rated_wins, mu, sigma
        FROM (
            SELECT user_id,
                COUNT(*) AS games,
                COUNT(*) FILTER (WHERE outcome = 'won') AS wins,
                COUNT(*) FILTER (WHERE outcome = 'drew') AS draws,
                COUNT(*) FILTER (WHERE outcome = 'left') AS departures,
                COUNT(mu_after) AS rated_games,
                COUNT(mu_after) FILTER (WHERE outcome = 'won') AS rated_wins
            FROM results JOIN names ON names.id = name_id
            WHERE game = ? AND {where} GROUP BY user_id
        ) AS tally
        CROSS JOIN names CROSS JOIN ratings
        WHERE names.user_id = tally.user_id AND guild_id = ? AND name_id = names.id AND game = ?
        """,
        *(game, *values, guild_id, game),
    )
    return [Standing._make((*counts, _rating(mu, sigma))) for *counts, mu, sigma in rows]


async def standing(db: Session, guild_id: int, game: str, user_id: int) -> Standing | None:
    found = await _standings(db, guild_id, game, "names.guild_id = ? AND user_id = ?", guild_id, user_id)
    return found[0] if found else None


async def standings(db: Session, guild_id: int, game: str, since: float | None) -> list[Standing]:
    start = float("-inf") if since is None else since
    return await _standings(db, guild_id, game, "results.guild_id = ? AND ended_at >= ?", guild_id, start)
