"""Game nights. The engine keeps a night's state as one document, and its people beside it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from data.store.drivers.base import Session
from data.store.errors import ChannelTaken, Conflict
from data.store.queries import names, privacy
from data.store.referee import Ruling, note_ruling
from data.store.store import Store

NightStatus = Literal["sign-up", "playing", "finished", "cancelled"]
OPEN = ("sign-up", "playing")

_IS_OPEN = "status IN ('sign-up', 'playing')"


class Entrant(NamedTuple):
    """Someone who signed up. The rest of a stored night knows them only by number."""

    number: int
    user_id: int
    name: str


class NightResult(NamedTuple):
    """What a finished night adds to the season in which it ended. Players are given by number."""

    game: str
    ended_at: float
    points: Mapping[int, float]
    champion: int


class StoredNight(NamedTuple):
    id: int
    version: int
    guild_id: int
    channel_id: int
    status: NightStatus
    state: str
    people: tuple[Entrant, ...]
    posts: str = ""  # written by `save_posts` alone
    result: NightResult | None = None  # written for the rankings, and never read back


class NightStore:
    """Reads and writes nights, for their registry and their presenters."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def commit(self, *nights: StoredNight, ruling: Ruling | None = None) -> None:
        """The next version of each, and the ruling that led to it, in one transaction."""

        async def commit_all(db: Session) -> None:
            await db.take_turn()
            for night in nights:
                await _commit(db, night)
            if ruling:
                await note_ruling(db, ruling)

        await self._store.write(commit_all)

    async def load(self, night_id: int) -> StoredNight | None:
        return await self._store.read(_load, night_id)

    async def unfinished(self) -> list[tuple[int, int]]:
        """The id and server of every night that is open, or whose ending has not been shown."""
        sql = "SELECT id, guild_id FROM nights WHERE shown < version"
        return [(row[0], row[1]) for row in await self._store.read(lambda db: db.fetch(sql))]

    async def uncounted(self) -> list[tuple[int, int]]:
        """The id and server of every night that finished under schema 2, which kept no season points."""
        sql = "SELECT id, guild_id FROM nights WHERE status = 'finished' AND ended_at IS NULL"
        return [(row[0], row[1]) for row in await self._store.read(lambda db: db.fetch(sql))]

    async def count(self, night_id: int, result: NightResult) -> None:
        await self._store.write(_count, night_id, result)

    async def open_in(self, channel_id: int) -> int | None:
        return await self._store.look_up(_open_in, channel_id)

    async def set_aside(self, night_id: int) -> None:
        """Keep a night that cannot be read, and free its channel."""
        sql = "UPDATE nights SET status = 'set-aside', shown = version WHERE id = ?"
        await self._store.write(lambda db: db.execute(sql, night_id))

    async def time_zone(self, guild_id: int) -> str | None:
        sql = "SELECT time_zone FROM guilds WHERE id = ?"
        rows = await self._store.read(lambda db: db.fetch(sql, guild_id))
        return rows[0][0] if rows else None

    async def save_time_zone(self, guild_id: int, zone: str) -> None:
        async def save(db: Session) -> None:
            await privacy.note_guild(db, guild_id)
            await db.execute("UPDATE guilds SET time_zone = ? WHERE id = ?", zone, guild_id)

        await self._store.write(save)

    async def save_posts(self, night_id: int, posts: str, shown: int = 0) -> None:
        sql = "UPDATE nights SET posts = ?, shown = CASE WHEN shown < ? THEN ? ELSE shown END WHERE id = ?"
        await self._store.write(lambda db: db.execute(sql, posts, shown, shown, night_id))


async def _open_in(db: Session, channel_id: int) -> int | None:
    rows = await db.fetch(f"SELECT id FROM nights WHERE channel_id = ? AND {_IS_OPEN}", channel_id)
    return rows[0][0] if rows else None


async def _commit(db: Session, night: StoredNight) -> None:
    if night.version == 1:
        if await _open_in(db, night.channel_id):
            raise ChannelTaken("Another night is already open in this channel.")
        await privacy.note_guild(db, night.guild_id)
        await db.execute(
            "INSERT INTO nights (id, version, guild_id, channel_id, status, state) VALUES (?, 1, ?, ?, ?, ?)",
            *(night.id, night.guild_id, night.channel_id, night.status, night.state),
        )
    elif not await db.execute(
        "UPDATE nights SET version = ?, status = ?, state = ? WHERE id = ? AND version = ?",
        *(night.version, night.status, night.state, night.id, night.version - 1),
    ):
        raise Conflict(f"Night {night.id} has changed since it was read. Try again.")
    await _enter_people(db, night)
    if night.result:
        await _count(db, night.id, night.result)


async def _count(db: Session, night_id: int, result: NightResult) -> None:
    await db.execute(
        "UPDATE nights SET game = ?, ended_at = ? WHERE id = ?", result.game, result.ended_at, night_id
    )
    await db.execute_many(
        "UPDATE night_people SET points = ?, champion = ? WHERE night_id = ? AND number = ?",
        [(float(won), int(n == result.champion), night_id, n) for n, won in result.points.items()],
    )


async def _people(db: Session, night_id: int) -> dict[Entrant, int]:
    """Each with the id of their name."""
    rows = await db.fetch(
        "SELECT number, user_id, name, name_id FROM night_people JOIN names ON names.id = name_id"
        " WHERE night_id = ? ORDER BY number",
        night_id,
    )
    return {Entrant(*row[:3]): row[3] for row in rows}


async def _enter_people(db: Session, night: StoredNight) -> None:
    before = await _people(db, night.id)
    gone = {entrant.number: name_id for entrant, name_id in before.items() if entrant not in night.people}
    await db.execute_many(
        "DELETE FROM night_people WHERE night_id = ? AND number = ?", [(night.id, number) for number in gone]
    )
    new: Sequence[tuple[int, ...]] = [
        (night.id, who.number, night.guild_id, await names.name_id(db, night.guild_id, who.user_id, who.name))
        for who in night.people
        if who not in before
    ]
    await db.execute_many(
        "INSERT INTO night_people (night_id, number, guild_id, name_id) VALUES (?, ?, ?, ?)", new
    )
    await names.drop_unused_names(db, gone.values())


async def _load(db: Session, night_id: int) -> StoredNight | None:
    rows = await db.fetch(
        "SELECT version, guild_id, channel_id, status, state, posts FROM nights"
        " WHERE id = ? AND status <> 'set-aside'",
        night_id,
    )
    if not rows:
        return None
    version, guild_id, channel_id, status, state, posts = rows[0]
    people = tuple(await _people(db, night_id))
    return StoredNight(night_id, version, guild_id, channel_id, status, state, people, posts)
