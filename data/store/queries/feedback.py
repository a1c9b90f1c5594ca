"""Players' scores and comments.

Rows are only appended or blanked, never deleted, so that SQLite leaves no copy of a forgotten comment in
its file. See `names`, which does the same.
"""

from typing import NamedTuple

from data.errors import Refusal
from data.store.drivers.base import Session
from data.store.queries import codec, names

_WHOLE_GAME = -1
_THEIR_SEAT = (
    "SELECT MIN(name_id) FROM people"
    f" WHERE table_id = ? AND role <> 'reserved' AND name_id IN ({names.OF_USER})"
)
_BLANK = (
    "UPDATE feedback SET guild_id = NULL, table_id = NULL, name_id = NULL, turn = NULL, score = NULL,"
    " comment = NULL"
)


class Feedback(NamedTuple):
    """One score or comment. It does not say who gave it."""

    turn: int | None  # None for the game as a whole
    score: int | None
    comment: str


class NotTheirGame(Refusal):
    """They did not sit at that table, or have been forgotten since."""


class TooManyComments(Refusal):
    """They have pinned as many as one player may."""


def _place(turn: int | None) -> int:
    return _WHOLE_GAME if turn is None else turn


async def _read(db: Session, where: str, *values: object) -> list[Feedback]:
    # Not in the order of seats or of writing, which would tell who said what.
    sql = f"SELECT turn, score, comment FROM feedback WHERE {where} ORDER BY turn, comment, score"
    rows = await db.fetch(sql, *values)
    return [Feedback(None if turn == _WHOLE_GAME else turn, score, comment) for turn, score, comment in rows]


async def on_table(db: Session, table_id: int) -> list[Feedback]:
    return await _read(db, "table_id = ?", table_id)


async def own(db: Session, table_id: int, user_id: int, turn: int | None) -> Feedback:
    where = f"table_id = ? AND turn = ? AND name_id = ({_THEIR_SEAT})"
    found = await _read(db, where, table_id, _place(turn), table_id, user_id)
    return found[0] if found else Feedback(turn, None, "")


async def save(db: Session, table_id: int, user_id: int, said: Feedback, most_pinned: int) -> None:
    await db.take_turn()  # so that it cannot be saved just after its writer was forgotten
    ((name_id,),) = await db.fetch(_THEIR_SEAT, table_id, user_id)
    if name_id is None:
        raise NotTheirGame
    theirs, key = "table_id = ? AND name_id = ?", (table_id, name_id)
    await db.execute(f"{_BLANK} WHERE {theirs} AND turn = ?", *key, _place(said.turn))
    if said.score is None and not said.comment:
        return
    ((pinned,),) = await db.fetch(f"SELECT COUNT(*) FROM feedback WHERE {theirs} AND turn >= 0", *key)
    if said.turn is not None and pinned >= most_pinned:
        raise TooManyComments
    ((guild_id,),) = await db.fetch("SELECT guild_id FROM tables WHERE id = ?", table_id)
    ((new_id,),) = await db.fetch("SELECT COALESCE(MAX(id), 0) + 1 FROM feedback")
    await db.execute(
        "INSERT INTO feedback (id, guild_id, table_id, name_id, turn, score, comment)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(new_id, guild_id, *key, _place(said.turn), said.score, codec.storable(said.comment)),
    )


async def drop_user(db: Session, user_id: int) -> None:
    await db.execute(f"{_BLANK} WHERE name_id IN ({names.OF_USER})", user_id)


async def drop_guild(db: Session, guild_id: int) -> None:
    await db.execute(f"{_BLANK} WHERE guild_id = ?", guild_id)
