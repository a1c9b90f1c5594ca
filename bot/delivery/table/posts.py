"""The ids of a table's public messages, kept across restarts so that none is posted twice or left behind."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, suppress
from typing import Literal, TypeVar

from pydantic import BaseModel, ValidationError

from bot.delivery.api.budget import DELETION
from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.outgoing import OutgoingMessage
from bot.delivery.services import Delivery
from bot.screens.components.builders import Message, classic
from data.naming import table_name
from engine.language import speaking
from engine.table.draft import Draft
from engine.table.info import TableRefusal
from engine.table.table import Table

log = logging.getLogger(__name__)

T = TypeVar("T")

Occasion = Literal["thread", "rematch", "deal"]
GONE = 0  # in place of the id of a message that existed, and that somebody deleted


class Posts(BaseModel):
    """A field added here needs a default, so that older databases still open."""

    board: int | None = None
    boards: int = 0  # how many were given up, which makes each board's nonce its own
    ping: int | None = None
    pings: int = 0
    pinged_for: int | None = None  # the question
    call: int | None = None
    call_due: Occasion | None = None
    dealt: bool = False  # as of the call
    result: int | None = None
    litter: list[int] = []  # to be deleted

    @property
    def standing(self) -> tuple[int | None, ...]:
        return self.board, self.ping, self.call, self.result


class Channel:
    """A table's channel: what the bot has posted there, and whether it still can."""

    def __init__(self, delivery: Delivery, table: Table, stored: str) -> None:
        self.delivery, self.table = delivery, table
        try:
            self.posts = Posts.model_validate_json(stored or "{}")
        except ValidationError:
            log.warning(
                "Table %s: its message ids are damaged, so its board is posted afresh", table_name(table.id)
            )
            self.posts = Posts()
        self.may_attach = True
        self._saved = self.posts.model_dump_json(exclude_defaults=True)
        self._shut_out = False
        self._is_back = False  # in a server that had removed it

    @property
    def id(self) -> int:
        return self.table.info.channel_id

    @property
    def is_writable(self) -> bool:
        """Once refused, the bot stays out until a click says otherwise: Discord bans those who insist."""
        info = self.table.info
        gone = info.ending == "gone" and not self._is_back
        return not (self._shut_out or gone or info.paused == "permission")

    def reopen(self) -> None:
        self._shut_out, self._is_back = False, self.table.info.ending == "gone"

    def nonce(self, what: str) -> str:
        return f"{self.table.id:x}{what}"[:25]

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.delivery.languages.of(self.table.info.guild_id))

    async def send(self, outgoing: OutgoingMessage, nonce: str) -> int:
        """The message's id, or GONE if this nonce has made one before that has since been deleted."""
        try:
            return await self.delivery.api.send(self.id, outgoing, nonce)
        except Undelivered as failure:
            if failure.failure_kind is not FailureKind.MISSING:
                raise
        return GONE

    async def post(self, draw: Callable[[], Message], nonce: str) -> int:
        with self.speaking():
            return await self.send(OutgoingMessage(draw()), nonce)

    async def take_back(self, nonce: str) -> None:
        """Sweep up a message that may exist. Its nonce finds it if so, and this pings nobody if not."""
        await self.delivery.budget.turn(DELETION)
        if message_id := await self.send(OutgoingMessage(classic("…")), nonce):
            self.posts.litter.append(message_id)

    async def save(self, shown: int | None = None) -> None:
        text = self.posts.model_dump_json(exclude_defaults=True)
        if text != self._saved or shown is not None:
            await self.delivery.store.save_posts(self.table.id, text, shown)
            self._saved = text

    async def guarded(self, request: Awaitable[T]) -> T | None:
        """Make a request. If the channel is shut or gone, the table pauses or closes, and this gives None."""
        try:
            return await request
        except Undelivered as failure:
            self.delivery.metrics.error("channel")
            if failure.failure_kind is FailureKind.NO_CHANNEL:
                with suppress(TableRefusal):
                    await self.table.change(Draft.close, "gone")
                self._shut_out = True
            elif failure.failure_kind is FailureKind.FORBIDDEN:
                self._shut_out = True
                await self.table.pause("permission")
            elif failure.failure_kind is FailureKind.INVALID:
                log.error("Table %s: Discord refused a message: %s", table_name(self.table.id), failure)
            else:
                raise
        return None
