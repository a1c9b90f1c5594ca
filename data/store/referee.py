"""What a server's moderators decide: bars, voided ratings and seasons. Each decision is kept as a ruling."""

from collections.abc import Collection
from hashlib import sha256
from typing import Literal, NamedTuple

from data.store.drivers.base import Session
from data.store.queries import names, privacy, results
from data.store.store import Store

# The last three are made at a game night, by a moderator or by its director.
RulingKind = Literal["replace", "unseat", "bar", "unbar", "void", "season", "drop", "readmit", "correct"]


class Member(NamedTuple):
    id: int
    name: str


class Ruling(NamedTuple):
    """One entry of a server's `/referee log`."""

    guild_id: int
    made_at: float
    kind: RulingKind
    moderator: Member | None  # None once forgotten
    player: Member | None = None
    subject: int | None = None  # a table's or a night's id, or a season's number


class RefereeStore:
    """Bars, voided games, seasons and the log of rulings, for the `/referee` commands.

    A method that returns a bool logs its ruling only if it changed something, and says whether it did.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    async def note(self, ruling: Ruling) -> None:
        await self._store.write(note_ruling, ruling)

    async def bar(self, ruling: Ruling) -> bool:
        return await self._store.write(
            _change_bar, ruling, "INSERT INTO bars VALUES (?, ?) ON CONFLICT DO NOTHING"
        )

    async def unbar(self, ruling: Ruling) -> bool:
        return await self._store.write(
            _change_bar, ruling, "DELETE FROM bars WHERE guild_id = ? AND digest = ?"
        )

    async def is_barred(self, guild_id: int, user_id: int) -> bool:
        sql = "SELECT 1 FROM bars WHERE guild_id = ? AND digest = ?"
        return bool(await self._store.look_up(lambda db: db.fetch(sql, guild_id, digest(guild_id, user_id))))

    async def barred_among(self, guild_id: int, user_ids: Collection[int]) -> list[int]:
        sql = "SELECT digest FROM bars WHERE guild_id = ?"
        digests = {row[0] for row in await self._store.look_up(lambda db: db.fetch(sql, guild_id))}
        return [user_id for user_id in user_ids if digests and digest(guild_id, user_id) in digests]

    async def voidable(self, guild_id: int, game: str) -> list[int]:
        return await self._store.browse(results.voidable, guild_id, game)

    async def void(self, ruling: Ruling, game: str, rate: results.Rate) -> bool:
        async def void(db: Session) -> bool:
            assert ruling.subject is not None
            if voided := await results.void(db, ruling.guild_id, game, ruling.subject, rate):
                await note_ruling(db, ruling)
            return voided

        return await self._store.write(void)

    async def season(self, guild_id: int) -> int:
        return await self._store.read(results.current_season, guild_id)

    async def close_season(self, ruling: Ruling) -> bool:
        """The ruling names the season, so that a second click cannot close the next one too."""

        async def close(db: Session) -> bool:
            await db.take_turn()
            if await results.current_season(db, ruling.guild_id) != ruling.subject:
                return False
            await db.execute(
                "INSERT INTO seasons VALUES (?, ?, ?)", ruling.guild_id, ruling.subject, ruling.made_at
            )
            await note_ruling(db, ruling)
            return True

        return await self._store.write(close)

    async def rulings(self, guild_id: int, limit: int) -> list[Ruling]:
        """Newest first."""
        sql = (
            "SELECT made_at, kind, subject, moderator.user_id, moderator.name, player.user_id, player.name"
            " FROM rulings LEFT JOIN names AS moderator ON moderator.id = moderator_id"
            " LEFT JOIN names AS player ON player.id = player_id"
            " WHERE rulings.guild_id = ? ORDER BY number DESC LIMIT ?"
        )
        return [
            Ruling(guild_id, made_at, kind, _member(*people[:2]), _member(*people[2:]), subject)
            for made_at, kind, subject, *people in await self._store.browse(
                lambda db: db.fetch(sql, guild_id, limit)
            )
        ]


def _member(user_id: int | None, name: str) -> Member | None:
    return None if user_id is None else Member(user_id, name)


def digest(place_id: int, user_id: int) -> str:
    """How a sanction names its target in a server, a night or a table. `forget` leaves it in place."""
    return sha256(f"bar:{place_id}:{user_id}".encode()).hexdigest()[:32]


async def _change_bar(db: Session, ruling: Ruling, sql: str) -> bool:
    assert ruling.player
    await db.take_turn()
    if changed := await db.execute(sql, ruling.guild_id, digest(ruling.guild_id, ruling.player.id)):
        await note_ruling(db, ruling)
    return bool(changed)


async def note_ruling(db: Session, ruling: Ruling) -> None:
    await db.take_turn()
    guild_id = ruling.guild_id
    await privacy.note_guild(db, guild_id)
    people = [one and await names.name_id(db, guild_id, *one) for one in (ruling.moderator, ruling.player)]
    ((number,),) = await db.fetch(
        "SELECT COALESCE(MAX(number), 0) + 1 FROM rulings WHERE guild_id = ?", guild_id
    )
    await db.execute(
        "INSERT INTO rulings (guild_id, number, made_at, kind, moderator_id, player_id, subject)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(guild_id, number, ruling.made_at, ruling.kind, *people, ruling.subject),
    )
