"""Posting in public, for tables and nights alike."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import AbstractContextManager
from hashlib import blake2s
from typing import Generic, TypeVar

from pydantic import BaseModel, Field, ValidationError

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.api.outgoing import OutgoingMessage
from bot.delivery.services import Delivery
from bot.delivery.throttles.budget import DELETION, PING
from bot.screens.announcement import Announcement
from bot.screens.components.builders import Message, classic
from data.naming import table_name
from engine.language import speaking

log = logging.getLogger(__name__)

GONE = 0  # in place of the id of a message that existed, and that somebody deleted
MOST_TRIES = 8  # for a request that no game depends on

_LONGEST_NONCE = 25


class StoredPosts(BaseModel):
    """What is stored about public messages, so that a restart posts none twice and leaves none behind.

    A field added here or in a subclass needs a default, so that older databases still open.
    """

    to_delete: list[int] = Field(default_factory=list, alias="litter")  # the alias is its stored key
    announced: list[str] = []  # a digest of each posted announcement's key

    @property
    def standing(self) -> Collection[int | None]:
        """The messages that are in use."""
        return ()


P = TypeVar("P", bound=StoredPosts)
T = TypeVar("T")


class PublicChannel(ABC, Generic[P]):
    """The Discord channel of one table or night, which is called its owner here.

    Presenters post through it. It stores the ids of what was posted, deletes old messages and posts
    announcements in the background, and tells its owner when Discord shuts the bot out.
    """

    def __init__(self, delivery: Delivery, owner_id: int, guild_id: int, kind: type[P], stored: str) -> None:
        self.delivery, self.owner_id, self._guild_id = delivery, owner_id, guild_id
        try:
            self.posts = kind.model_validate_json(stored or "{}")
        except ValidationError:
            log.warning("The message ids of %s are damaged, so it is posted afresh", table_name(owner_id))
            self.posts = kind()
        self.may_attach = True
        self._saved = self.posts.model_dump_json(exclude_defaults=True, by_alias=True)
        self._saving = asyncio.Lock()
        self._unannounced: dict[str, Announcement] = {}
        self._sweeper = MessageUpdater(delivery.clock, owner_id, self._sweep)
        self._announcer = MessageUpdater(delivery.clock, owner_id, self._post_announcements)

    @property
    @abstractmethod
    def id(self) -> int: ...

    @property
    @abstractmethod
    def is_writable(self) -> bool:
        """False after Discord has refused the bot here, since it bans bots that keep trying."""

    @abstractmethod
    async def _store(self, posts: str, shown: int | None) -> None: ...

    @abstractmethod
    async def _refused(self, failure: Undelivered) -> None:
        """React to a deleted channel, a missing permission or a message that Discord finds invalid."""

    @property
    def is_idle(self) -> bool:
        return self._sweeper.is_idle and self._announcer.is_idle

    def speaking(self) -> AbstractContextManager[None]:
        return speaking(self.delivery.languages.of(self._guild_id))

    def nonce(self, what: str) -> str:
        return f"{self.owner_id:x}{what}"[:_LONGEST_NONCE]

    async def save(self, shown: int | None = None) -> None:
        """Store the posts. `shown` is the version of the owner that its messages are known to show."""
        async with self._saving:
            text = self.posts.model_dump_json(exclude_defaults=True, by_alias=True)
            if text != self._saved or shown is not None:
                await self._store(text, shown)
                self._saved = text

    async def guarded(self, request: Awaitable[T]) -> T | None:
        """Make a request. If Discord refuses it for good, the owner is told and this returns None."""
        try:
            return await request
        except Undelivered as failure:
            self.delivery.metrics.error("channel")
            if failure.failure_kind not in (
                FailureKind.NO_CHANNEL,
                FailureKind.FORBIDDEN,
                FailureKind.INVALID,
            ):
                raise
            await self._refused(failure)
        return None

    async def send(self, outgoing: OutgoingMessage, nonce: str) -> int:
        """The message's id, or GONE if this nonce made a message before that has since been deleted."""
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
        """Delete a message that may or may not have been posted.

        Sending its nonce again gives its id if it exists, and otherwise posts a dot that pings nobody.
        """
        await self.delivery.budget.turn(DELETION)
        self.discard(await self.send(OutgoingMessage(classic("…")), nonce))

    def discard(self, message_id: int | None) -> None:
        """Delete a message in the background."""
        if message_id:
            self.posts.to_delete.append(message_id)
        self.sweep()

    def sweep(self) -> None:
        """Go on with deletions that a restart or a refusal interrupted."""
        if self.posts.to_delete:
            self._sweeper.schedule()

    def announce(self, announcements: Iterable[Announcement]) -> None:
        """Post, in the background and in order, those that have not been posted yet."""
        for announcement in announcements:
            digest = blake2s(announcement.key.encode(), digest_size=5).hexdigest()
            if digest not in self.posts.announced:
                self._unannounced[digest] = announcement
                self._announcer.schedule()

    def drop_announcements(self) -> None:
        """Forget those that have not gone out yet."""
        self._unannounced.clear()

    async def _sweep(self) -> None:
        posts = self.posts
        while posts.to_delete and self.is_writable:
            message_id = posts.to_delete[0]
            if message_id not in posts.standing:
                await self.delivery.budget.turn(DELETION)
                try:
                    await self.delivery.api.delete(self.id, message_id)
                except Undelivered as failure:
                    may_pass = failure.failure_kind in (FailureKind.DOUBTFUL, FailureKind.SEALED)
                    if may_pass and self._sweeper.failures < MOST_TRIES:
                        raise
            if message_id in posts.to_delete:
                posts.to_delete.remove(message_id)
        await self.save()

    async def _post_announcements(self) -> None:
        """One that fails is tried again later, and does not hold up those for other channels."""
        doubt = None
        for digest in list(self._unannounced):
            try:
                await self._post_announcement(digest)
            except Undelivered as failure:
                if failure.failure_kind is FailureKind.DOUBTFUL and self._announcer.failures < MOST_TRIES:
                    doubt = failure
                    continue
                self._note_announced(digest)
        await self.save()
        if doubt:
            raise doubt

    async def _post_announcement(self, digest: str) -> None:
        if await self.delivery.budget.turn(PING, lambda: digest in self._unannounced):
            _, channel_id, draw = self._unannounced[digest]
            with self.speaking():
                await self.delivery.api.send(channel_id, OutgoingMessage(draw()), self.nonce(digest))
            self._note_announced(digest)

    def _note_announced(self, digest: str) -> None:
        self._unannounced.pop(digest, None)
        self.posts.announced.append(digest)
