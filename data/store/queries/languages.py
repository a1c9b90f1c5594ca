"""Each server's language."""

from typing import NamedTuple

from data.store.drivers.base import Session
from data.store.queries import privacy


class ServerLanguage(NamedTuple):
    chosen: str | None = None  # by a moderator
    locale: str | None = None  # as Discord gives it


async def load(db: Session) -> dict[int, ServerLanguage]:
    rows = await db.fetch("SELECT guild_id, chosen, locale FROM languages")
    return {guild_id: ServerLanguage(chosen, locale) for guild_id, chosen, locale in rows}


async def save(db: Session, guild_id: int, language: ServerLanguage) -> None:
    await privacy.note_guild(db, guild_id)
    await db.execute(
        "INSERT INTO languages VALUES (?, ?, ?)"
        " ON CONFLICT (guild_id) DO UPDATE SET chosen = excluded.chosen, locale = excluded.locale",
        *(guild_id, *language),
    )
