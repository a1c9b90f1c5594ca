"""Which pings each member of a server wants: invitations, and alerts when a table opens."""

import json
from collections.abc import Collection
from typing import Literal, NamedTuple

from data.store.drivers.base import Session
from data.store.queries import names, privacy
from data.store.store import Store

ALERTS_A_DAY = 3

_DAY = 86400
_BETWEEN_ALERTS = 1800  # seconds, so that one member's tables cannot use up a day's alerts at once
_MOST_ALERTED = 50  # their mentions fit in one message
_OF_MEMBER = f"name_id IN ({names.OF_MEMBER})"


class Choices(NamedTuple):
    invitations: bool = True
    alerts: bool = False


class PingChoices:
    """Reads and saves those choices, and counts each member's alerts. The lobby's handlers use it."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, guild_id: int, user_id: int) -> Choices:
        return await self._store.look_up(_choices, guild_id, user_id)

    async def refusing_invitations(self, guild_id: int, user_ids: Collection[int]) -> set[int]:
        async def refusing(db: Session) -> set[int]:
            return {
                user_id for user_id in user_ids if not (await _choices(db, guild_id, user_id)).invitations
            }

        return await self._store.look_up(refusing)

    async def choose(
        self, guild_id: int, user_id: int, name: str, kind: Literal["invitations", "alerts"], on: bool
    ) -> None:
        async def save(db: Session) -> None:
            await db.take_turn()
            if not await db.fetch(f"SELECT 1 FROM ping_choices WHERE {_OF_MEMBER}", user_id, guild_id):
                await privacy.note_guild(db, guild_id)
                name_id = await names.name_id(db, guild_id, user_id, name)
                await db.execute("INSERT INTO ping_choices VALUES (?, ?, 1, 0, '[]')", name_id, guild_id)
            await db.execute(
                f"UPDATE ping_choices SET {kind} = ? WHERE {_OF_MEMBER}", int(on), user_id, guild_id
            )

        await self._store.write(save)

    async def subscribers(self, guild_id: int) -> list[int]:
        return [row[0] for row in await self._store.read(_subscribers, guild_id)]

    async def take_alerts(self, guild_id: int, among: Collection[int], now: float) -> list[int]:
        """Those of these members who may be alerted now, longest waiting first. It counts as an alert."""

        async def take(db: Session) -> list[int]:
            await db.take_turn()
            ready = []
            for user_id, name_id, times in await _subscribers(db, guild_id):
                today = [time for time in times if time > now - _DAY]
                latest = max(times, default=0)
                if user_id in among and len(today) < ALERTS_A_DAY and latest <= now - _BETWEEN_ALERTS:
                    ready.append((latest, user_id, name_id, json.dumps([*today, now])))
            chosen = sorted(ready)[:_MOST_ALERTED]
            await db.execute_many(
                "UPDATE ping_choices SET alerted_at = ? WHERE name_id = ?",
                [(times, name_id) for _, _, name_id, times in chosen],
            )
            return [user_id for _, user_id, _, _ in chosen]

        return await self._store.write(take)


async def _choices(db: Session, guild_id: int, user_id: int) -> Choices:
    rows = await db.fetch(
        f"SELECT invitations, alerts FROM ping_choices WHERE {_OF_MEMBER}", user_id, guild_id
    )
    return Choices(*map(bool, rows[0])) if rows else Choices()


async def _subscribers(db: Session, guild_id: int) -> list[tuple[int, int, list[float]]]:
    rows = await db.fetch(
        "SELECT user_id, name_id, alerted_at FROM ping_choices JOIN names ON names.id = name_id"
        " WHERE ping_choices.guild_id = ? AND alerts = 1",
        guild_id,
    )
    return [(user_id, name_id, json.loads(times)) for user_id, name_id, times in rows]
