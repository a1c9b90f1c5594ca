"""What real games tell a designer: how long they took, and what their players said of them."""

from typing import NamedTuple

from data.errors import Refusal
from data.store import codec, games
from data.store.driver import Session
from data.store.rows import StoredTable
from data.store.store import Store

_WHOLE_GAME = -1
_LOOK_BACK, _MOST_ALIKE = 500, 25  # finished games
_THEIR_SEAT = (
    "SELECT MIN(name_id) FROM people JOIN names ON names.id = name_id"
    " WHERE table_id = ? AND user_id = ? AND role <> 'reserved'"
)


class Feedback(NamedTuple):
    """It leaves the store with no sign of whose it is."""

    turn: int | None  # None for the game as a whole
    score: int | None
    comment: str


class NotTheirGame(Refusal):
    """They did not sit at that table, or have been forgotten since."""


class TooManyComments(Refusal):
    """They have pinned as many as one player may."""


class Playtests:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def recent_like(self, guild_id: int, game: str, rules: str, players: int) -> list[StoredTable]:
        """Some of a server's latest games with those rules and that many players."""
        where = (
            "id IN (SELECT id FROM tables WHERE guild_id = ? AND game = ? AND status = 'finished'"
            f" ORDER BY updated_at DESC LIMIT {_LOOK_BACK})"
            " AND players = ? AND rules_id + 0 = (SELECT id FROM rule_sets WHERE digest = ?)"
            f" ORDER BY updated_at DESC LIMIT {_MOST_ALIKE}"
        )  # the sum keeps SQLite off the index by rules, which holds every server's standard games
        return await self._store.read(games.tables_where, where, guild_id, game, players, codec.digest(rules))

    async def save_feedback(self, table_id: int, user_id: int, feedback: Feedback, most_pinned: int) -> None:
        """It replaces what they said of that turn or game before. An empty one only removes that."""
        await self._store.write(_save, table_id, user_id, feedback, most_pinned)

    async def own_feedback(self, table_id: int, user_id: int, turn: int | None) -> Feedback:
        where = f"table_id = ? AND turn = ? AND name_id = ({_THEIR_SEAT})"
        found = await self._store.read(_feedback, where, table_id, _place(turn), table_id, user_id)
        return found[0] if found else Feedback(turn, None, "")

    async def feedback_on(self, table_id: int) -> list[Feedback]:
        return await self._store.read(_feedback, "table_id = ?", table_id)


def _place(turn: int | None) -> int:
    return _WHOLE_GAME if turn is None else turn


async def _feedback(db: Session, where: str, *values: object) -> list[Feedback]:
    # Not in the order of seats or of writing, which would tell who said what.
    rows = await db.fetch(
        f"SELECT turn, score, comment FROM feedback WHERE {where} ORDER BY turn, comment, score", *values
    )
    return [Feedback(None if turn == _WHOLE_GAME else turn, score, comment) for turn, score, comment in rows]


async def _save(db: Session, table_id: int, user_id: int, feedback: Feedback, most_pinned: int) -> None:
    await db.take_turn()  # or it could slip in behind a forget
    ((name_id,),) = await db.fetch(_THEIR_SEAT, table_id, user_id)
    if name_id is None:
        raise NotTheirGame
    theirs, key = "table_id = ? AND name_id = ?", (table_id, name_id)
    await db.execute(f"DELETE FROM feedback WHERE {theirs} AND turn = ?", *key, _place(feedback.turn))
    if feedback.score is None and not feedback.comment:
        return
    ((pinned,),) = await db.fetch(f"SELECT COUNT(*) FROM feedback WHERE {theirs} AND turn >= 0", *key)
    if feedback.turn is not None and pinned >= most_pinned:
        raise TooManyComments
    ((guild_id,),) = await db.fetch("SELECT guild_id FROM tables WHERE id = ?", table_id)
    await db.execute(
        "INSERT INTO feedback (table_id, name_id, turn, guild_id, score, comment) VALUES (?, ?, ?, ?, ?, ?)",
        *(*key, _place(feedback.turn), guild_id, feedback.score, codec.storable(feedback.comment)),
    )
