"""Who has asked to be forgotten, so that restoring a backup cannot bring them back.

A request is a digest of the user's id and the time of asking. Requests are kept in `meta`, because every
schema has that table, and so a backup of any age can take them.
"""

import time
from hashlib import sha256

from data.store.drivers.base import Session

Requests = dict[str, float]  # when each key was last asked for

_PREFIX = "forgotten:"
SELECT = f"SELECT key, value FROM meta WHERE key LIKE '{_PREFIX}%'"


def key(user_id: int) -> str:
    return _PREFIX + sha256(f"{_PREFIX}{user_id}".encode()).hexdigest()[:32]


async def note(db: Session, user_id: int) -> None:
    await save(db, {key(user_id): time.time()})


async def save(db: Session, requests: Requests) -> None:
    await db.execute_many(
        "INSERT INTO meta VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
        [(key, repr(asked_at)) for key, asked_at in requests.items()],
    )
