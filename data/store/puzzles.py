"""Players' streaks at the daily puzzle, and the channels in which it is announced."""

from collections.abc import Callable
from typing import NamedTuple

from data.store.drivers.base import Session
from data.store.queries import names, privacy
from data.store.store import Store

_THEIRS = f"name_id IN ({names.OF_USER})"


class PuzzleScore(NamedTuple):
    """How one player stands at the daily puzzle. A puzzle is named by its day."""

    day: int = 0  # the puzzle that the next three fields are about
    tries: int = 0
    gave_up: bool = False
    posted: bool = False
    last_solved: int = 0
    streak: int = 0
    best_streak: int = 0

    @property
    def is_solved(self) -> bool:
        return self.last_solved == self.day

    @property
    def is_open(self) -> bool:
        """Whether solving the puzzle would still count."""
        return not (self.is_solved or self.gave_up)

    def on_day(self, day: int) -> "PuzzleScore":
        """The same on a later day: no tries yet, and no streak if a day has been missed."""
        if day <= self.day:
            return self
        streak = self.streak if self.last_solved == day - 1 else 0
        return PuzzleScore(day, last_solved=self.last_solved, streak=streak, best_streak=self.best_streak)

    def after_trying(self) -> "PuzzleScore":
        return self._replace(tries=self.tries + 1) if self.is_open else self

    def after_giving_up(self) -> "PuzzleScore":
        return self._replace(gave_up=True, streak=0) if self.is_open else self

    def after_solving(self) -> "PuzzleScore":
        if not self.is_open:
            return self
        streak = self.streak + 1
        return self._replace(
            tries=max(self.tries, 1),
            last_solved=self.day,
            streak=streak,
            best_streak=max(self.best_streak, streak),
        )


_COLUMNS = ", ".join(PuzzleScore._fields)


async def _score(db: Session, user_id: int, today: int) -> PuzzleScore:
    rows = await db.fetch(f"SELECT {_COLUMNS} FROM puzzle_players WHERE {_THEIRS}", user_id)
    return (PuzzleScore(*rows[0]) if rows else PuzzleScore()).on_day(today)


class PuzzleStore:
    """The puzzle's part of the database, for its handlers and its announcer. A streak spans all servers."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def score(self, user_id: int, today: int) -> PuzzleScore:
        return await self._store.read(lambda db: _score(db, user_id, today))

    async def change(
        self, guild_id: int, user_id: int, name: str, today: int, change: Callable[[PuzzleScore], PuzzleScore]
    ) -> PuzzleScore:
        """Apply a change to a player's score in one transaction, and return the new score."""

        async def save(db: Session) -> PuzzleScore:
            await db.take_turn()
            before = await _score(db, user_id, today)
            score = change(before)
            earlier = await db.fetch(f"SELECT name_id, guild_id FROM puzzle_players WHERE {_THEIRS}", user_id)
            await db.execute(f"DELETE FROM puzzle_players WHERE {_THEIRS}", user_id)
            await privacy.note_guild(db, guild_id)
            # A solver stays with the server in which they solved it, which names them tomorrow.
            owner = (
                earlier[0]
                if before.is_solved
                else (await names.name_id(db, guild_id, user_id, name), guild_id)
            )
            await db.execute(
                f"INSERT INTO puzzle_players (name_id, guild_id, {_COLUMNS})"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *owner,
                *map(int, score),
            )
            await names.drop_unused_names(db, [row[0] for row in earlier])
            return score

        return await self._store.write(save)

    async def solvers(self, guild_id: int, day: int) -> list[str]:
        """The names of those in a server who solved that puzzle on its day, the longest streak first."""
        sql = (
            "SELECT name FROM puzzle_players JOIN names ON names.id = name_id"
            " WHERE puzzle_players.guild_id = ? AND last_solved >= ? AND last_solved - streak < ?"
            " ORDER BY streak DESC, name_id"
        )
        rows = await self._store.read(lambda db: db.fetch(sql, guild_id, day, day))
        return [name for (name,) in rows]

    async def announce_in(self, guild_id: int, channel_id: int | None) -> None:
        """Choose a server's channel, or with None stop its announcements."""

        async def save(db: Session) -> None:
            if channel_id is None:
                await db.execute("DELETE FROM puzzle_channels WHERE guild_id = ?", guild_id)
                return
            await privacy.note_guild(db, guild_id)
            await db.execute(
                "INSERT INTO puzzle_channels VALUES (?, ?, 0)"
                " ON CONFLICT (guild_id) DO UPDATE SET channel_id = excluded.channel_id, announced = 0"
                " WHERE puzzle_channels.channel_id <> excluded.channel_id",
                guild_id,
                channel_id,
            )

        await self._store.write(save)

    async def unannounced(self, day: int) -> dict[int, int]:
        """By server, each channel that has not been told of that puzzle."""
        sql = "SELECT guild_id, channel_id FROM puzzle_channels WHERE announced < ?"
        rows = await self._store.read(lambda db: db.fetch(sql, day))
        return {row[0]: row[1] for row in rows}

    async def note_announced(self, guild_id: int, day: int) -> None:
        sql = "UPDATE puzzle_channels SET announced = ? WHERE guild_id = ?"
        await self._store.write(lambda db: db.execute(sql, day, guild_id))
