"""A table's channel, and the ids of its public messages."""

import logging
from contextlib import suppress
from typing import Any

from pydantic import Field, model_validator

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.channel import GONE, PublicChannel, StoredPosts
from bot.delivery.services import Delivery
from data.naming import table_name
from engine.table.draft import Draft
from engine.table.info import TableRefusal
from engine.table.table import Table

log = logging.getLogger(__name__)


class Posts(StoredPosts):
    """The public messages of one table."""

    board: int | None = None
    boards: int = 0  # how many boards were replaced
    pings: int = 0  # how many pings were sent, which gives each a nonce of its own
    pinged: dict[str, int] = Field(default_factory=dict)  # by key, each ping's message or else GONE
    result: int | None = None

    @model_validator(mode="before")
    @classmethod
    def _read_schema_2(cls, stored: Any) -> Any:
        """Schema 2 kept a question's ping and the call to a deal in fields of their own."""
        if not isinstance(stored, dict):
            return stored
        pinged = {}
        if "pinged_for" in stored:
            pinged[f"q{stored['pinged_for']}"] = stored.get("ping", GONE)
        if "call" in stored or (stored.get("dealt") and "call_due" not in stored):
            pinged["deal"] = stored.get("call", GONE)
        return {"pinged": pinged} | stored

    @property
    def standing(self) -> tuple[int | None, ...]:
        return self.board, self.result, *self.pinged.values()


class Channel(PublicChannel[Posts]):
    """Where a table's board and pings go. If the bot is shut out of it, the table pauses or closes."""

    def __init__(self, delivery: Delivery, table: Table, stored: str) -> None:
        super().__init__(delivery, table.id, table.info.guild_id, Posts, stored)
        self.table = table
        self._is_shut_out = False
        self._is_back = False  # in a server that had removed the bot

    @property
    def id(self) -> int:
        return self.table.info.channel_id

    @property
    def is_writable(self) -> bool:
        info = self.table.info
        is_gone = info.ending == "gone" and not self._is_back
        return not (self._is_shut_out or is_gone or info.paused == "permission")

    def reopen(self) -> None:
        """A click has shown that the bot may write here again."""
        self._is_shut_out, self._is_back = False, self.table.info.ending == "gone"

    async def _store(self, posts: str, shown: int | None) -> None:
        await self.delivery.store.save_posts(self.table.id, posts, shown)

    async def _refused(self, failure: Undelivered) -> None:
        if failure.failure_kind is FailureKind.NO_CHANNEL:
            with suppress(TableRefusal):
                await self.table.change(Draft.close, "gone")
            self._is_shut_out = True
        elif failure.failure_kind is FailureKind.FORBIDDEN:
            self._is_shut_out = True
            await self.table.pause("permission")
        else:
            log.error("Table %s: Discord refused a message: %s", table_name(self.table.id), failure)
