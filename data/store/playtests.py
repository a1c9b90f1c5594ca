"""What real games tell a designer: how long they took, and what their players said of them."""

from data.store.queries import codec, feedback, games
from data.store.queries.feedback import Feedback
from data.store.rows import StoredTable
from data.store.store import Store

_LOOK_BACK, _MOST_ALIKE = 500, 25  # finished games


class Playtests:
    """The store's queries for the lobby's length estimate, the feedback forms and the playtest report."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def recent_like(self, guild_id: int, game: str, rules: str, players: int) -> list[StoredTable]:
        """Some of a server's latest games with those rules and that many players."""
        where = (
            "id IN (SELECT id FROM tables WHERE guild_id = ? AND game = ? AND status = 'finished'"
            f" ORDER BY updated_at DESC LIMIT {_LOOK_BACK})"
            " AND players = ? AND rules_id + 0 = (SELECT id FROM rule_sets WHERE digest = ?)"
            f" ORDER BY updated_at DESC LIMIT {_MOST_ALIKE}"
        )  # The `+ 0` stops SQLite from using the index by rules, which holds every server's standard games.
        return await self._store.read(games.tables_where, where, guild_id, game, players, codec.digest(rules))

    async def save_feedback(self, table_id: int, user_id: int, said: Feedback, most_pinned: int) -> None:
        """It replaces what they said of that turn or game before. An empty one only removes that."""
        await self._store.write(feedback.save, table_id, user_id, said, most_pinned)

    async def own_feedback(self, table_id: int, user_id: int, turn: int | None) -> Feedback:
        return await self._store.read(feedback.own, table_id, user_id, turn)

    async def feedback_on(self, table_id: int) -> list[Feedback]:
        return await self._store.read(feedback.on_table, table_id)
