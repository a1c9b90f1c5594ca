"""A table's one live board, and its result."""

import asyncio
from collections.abc import Callable

import discord

from bot.delivery.api.budget import BOARD, PING
from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.api.outgoing import OutgoingMessage
from bot.delivery.painter import AT_LEISURE
from bot.delivery.table.posts import GONE, Channel
from bot.screens.components.builders import Message
from bot.screens.history.result import result
from bot.screens.lobby.board import lobby_board
from bot.screens.play.board import board
from bot.screens.scene import Scene
from engine.playtest.lengths import Length
from engine.rules.resolved import Rules

# Discord caps edits of a message older than an hour, and a refusal costs several slow retries.
_OLD_AGE, _OLD_EDITS = 3600, 2
_LAST_TRIES = 8


class Board:
    def __init__(self, channel: Channel, on_posted: Callable[[], None]) -> None:
        self._on_posted = on_posted
        self._channel, self._table, self._delivery = channel, channel.table, channel.delivery
        self.updater = MessageUpdater(
            self._delivery.clock, self._table.id, self._deliver, self._delivery.merge_delay
        )
        self._sent: Message | None = None
        self._changed_at: float | None = None
        self._repost = False
        self._old_edits = 0
        # A nonce that may have been used before can return an earlier message, with earlier content.
        self._nonce_is_fresh = self._table.info.version == 1
        self._length: tuple[Rules, Length | None] | None = None
        self._posted: asyncio.Future[None] | None = None

    @property
    def is_idle(self) -> bool:
        return self.updater.is_idle and self.updater.schedule not in self._delivery.backlog

    def changed(self) -> None:
        if self._changed_at is None:
            self._changed_at = self._delivery.clock.monotonic()
        backlog, is_in_play = self._delivery.backlog, self._table.info.status == "playing"
        if backlog.is_behind and is_in_play and self._sent and not self._repost:
            backlog.add(self.updater.schedule)  # its players have their panels
        else:
            self.updater.schedule()

    def repost(self) -> None:
        self._repost = self._channel.posts.board is not None
        self.changed()

    async def wait_until_posted(self, patience: float) -> None:
        if self._channel.posts.board is None:
            self._posted = asyncio.get_running_loop().create_future()
            await asyncio.wait([self._posted], timeout=patience)

    async def _deliver(self) -> None:
        channel = self._channel
        try:
            # Closing needs no answer from Discord, so an ended table stops trying.
            if channel.is_writable and (self._table.info.is_open or self.updater.failures < _LAST_TRIES):
                with channel.speaking():
                    await channel.guarded(self._show_board())
                    if channel.is_writable and self._table.info.has_result and channel.posts.result is None:
                        await channel.guarded(self._post_result())
            await channel.save()
        finally:
            if self._posted and not self._posted.done():
                self._posted.set_result(None)

    async def _show_board(self) -> None:
        posts = self._channel.posts
        await self._estimate_length()
        if posts.board and not self._repost and self._render() == self._sent:
            self._changed_at = None
            return
        if posts.board and not self._repost and self._old_edits < _OLD_EDITS:
            await self._edit(posts.board)
        elif posts.board:
            await self._give_up(posts.board, delete=True)
        # A closed lobby needs no board, unless one may have been posted and still invites people to join.
        if posts.board is None and (
            self._table.info.is_open or self._table.public or not self._nonce_is_fresh
        ):
            await self._post()

    async def _edit(self, message_id: int) -> None:
        await self._delivery.budget.turn(BOARD)
        message, changed_at = self._take()
        is_old = self._delivery.clock.now() - discord.utils.snowflake_time(message_id).timestamp() > _OLD_AGE
        try:
            await self._delivery.api.edit(self._channel.id, message_id, OutgoingMessage(message))
        except Undelivered as failure:
            # The cap on old messages is a 429, whose code discord.py drops if the wait is long.
            sealed = failure.failure_kind is FailureKind.SEALED or (is_old and failure.retry_after > 0)
            if not sealed and failure.failure_kind is not FailureKind.MISSING:
                raise
            await self._give_up(message_id, delete=sealed)
            return
        self._old_edits += is_old
        self._landed(message, changed_at)

    async def _give_up(self, message_id: int, delete: bool) -> None:
        """The old board goes before the new one comes, so that two are never live at once."""
        posts = self._channel.posts
        if delete:
            await self._delivery.budget.turn(BOARD)
            try:
                await self._delivery.api.delete(self._channel.id, message_id)
            except Undelivered as failure:
                if failure.failure_kind is FailureKind.SEALED:
                    posts.litter.append(message_id)  # the new board reopens its thread
                elif failure.failure_kind is not FailureKind.MISSING:
                    raise
        posts.board, posts.boards = None, posts.boards + 1
        self._repost, self._old_edits, self._nonce_is_fresh = False, 0, True

    async def _post(self) -> None:
        channel = self._channel
        await channel.save()
        await self._delivery.budget.turn(PING)  # with no board, nobody can reach their hand
        fresh, self._nonce_is_fresh = self._nonce_is_fresh, False
        message, changed_at = self._take()
        message_id = await channel.send(OutgoingMessage(message), channel.nonce(f"b{channel.posts.boards}"))
        if message_id == GONE:
            await self._give_up(message_id, delete=False)
            self.changed()
            return
        channel.posts.board = message_id
        self._on_posted()  # a call can follow it, and a board that was sealed in can be deleted
        if fresh:
            self._landed(message, changed_at)
        else:
            self.changed()

    async def _post_result(self) -> None:
        channel, delivery = self._channel, self._delivery
        changes = await delivery.store.rating_changes(self._table.id)
        message = result(Scene.of(self._table, None, events=None), changes)
        outgoing = await delivery.painter.pack(message, AT_LEISURE, channel.may_attach)
        await delivery.budget.turn(BOARD)
        channel.posts.result = await channel.send(outgoing, channel.nonce("r"))

    def _take(self) -> tuple[Message, float | None]:
        """The board as it stands now, after any wait, which is what merges a burst."""
        changed_at, self._changed_at, self._sent = self._changed_at, None, None
        return self._render(), changed_at

    def _landed(self, message: Message, changed_at: float | None) -> None:
        self._sent = message
        if changed_at is not None:
            self._delivery.metrics.delivered("board", self._delivery.clock.monotonic() - changed_at)

    def _render(self) -> Message:
        scene, info = Scene.of(self._table, None), self._table.info
        if scene.dealt:
            return board(scene)
        # Other rules may have been set while the board waited for its turn.
        return lobby_board(scene, self._length[1] if self._length and self._length[0] == info.rules else None)

    async def _estimate_length(self) -> None:
        info = self._table.info
        if info.status == "lobby":
            self._length = info.rules, await self._delivery.lengths.of(info, self.changed)
