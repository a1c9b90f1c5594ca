"""A table's one live board, and its result."""

import asyncio
from collections.abc import Callable

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.message_updater import MessageUpdater
from bot.delivery.api.outgoing import OutgoingMessage
from bot.delivery.channel import MOST_TRIES
from bot.delivery.live_message import LiveMessage
from bot.delivery.painter import AT_LEISURE
from bot.delivery.table.posts import Channel, Posts
from bot.delivery.throttles.budget import BOARD
from bot.screens.components.builders import Message
from bot.screens.history.result import result
from bot.screens.lobby.board import lobby_board
from bot.screens.play.board import board
from bot.screens.scene import Scene
from data.store.rankings import Rankings
from engine.coach.next_level import next_level
from engine.playtest.lengths import Length
from engine.rules.resolved import Rules


class _BoardPlace:
    """The board's stored fields, under the names that a `LiveMessage` uses."""

    def __init__(self, posts: Posts) -> None:
        self._posts = posts

    @property
    def id(self) -> int | None:
        return self._posts.board

    @id.setter  # noqa: A003
    def id(self, message_id: int | None) -> None:
        self._posts.board = message_id

    @property
    def serial(self) -> int:
        return self._posts.boards

    @serial.setter
    def serial(self, serial: int) -> None:
        self._posts.boards = serial


class Board:
    """Keeps a table's public board up to date, and posts the result beneath it. Its presenter owns it."""

    def __init__(self, channel: Channel, on_posted: Callable[[], None]) -> None:
        self._on_posted = on_posted
        self._channel, self._table, self._delivery = channel, channel.table, channel.delivery
        self.updater = MessageUpdater(
            self._delivery.clock, self._table.id, self._deliver, self._delivery.merge_delay
        )
        is_new = self._table.info.version == 1
        self._message = LiveMessage(channel, _BoardPlace(channel.posts), "b", is_new)
        self._changed_at: float | None = None  # of the oldest change that has not been drawn
        self._drawn_for: float | None = None  # and of the oldest that is on its way
        self._must_repost = self._must_redraw_result = False
        self._length: tuple[Rules, Length | None] | None = None
        self._posted: asyncio.Future[None] | None = None

    def changed(self) -> None:
        if self._table.info.private:
            return
        if self._changed_at is None:
            self._changed_at = self._delivery.clock.monotonic()
        self.updater.schedule()

    def repost(self) -> None:
        """Bring the board down to the end of the channel."""
        self._must_repost = self._channel.posts.board is not None
        self.changed()

    def redraw_result(self) -> None:
        """For a result that has changed since it was posted, as when a moderator voids the game."""
        self._must_redraw_result = True
        self.changed()

    async def wait_until_posted(self, at_most: float) -> None:
        if self._channel.posts.board is None and not self.updater.is_idle:
            self._posted = asyncio.get_running_loop().create_future()
            await asyncio.wait([self._posted], timeout=at_most)

    async def _deliver(self) -> None:
        channel = self._channel
        try:
            # Closing needs no answer from Discord, so an ended table stops trying.
            if channel.is_writable and (self._table.info.is_open or self.updater.failures < MOST_TRIES):
                await channel.guarded(self._show_board())
                if channel.is_writable and self._table.info.has_result:
                    await channel.guarded(self._show_result())
            await channel.save()
        finally:
            if self._posted and not self._posted.done():
                self._posted.set_result(None)

    async def _show_board(self) -> None:
        table, posts = self._table, self._channel.posts
        await self._estimate_length()
        if self._must_repost:
            await self._message.delete()
            self._must_repost = False
        before = posts.board
        # A closed lobby needs no board, unless one may have been posted and still invites people to join.
        may_post = table.info.is_open or table.public is not None or (not before and self._message.may_exist)
        if not await self._message.show(self._draw, may_post):
            self.changed()
        elif self._drawn_for is not None:
            self._delivery.metrics.delivered("board", self._delivery.clock.monotonic() - self._drawn_for)
        if posts.board and posts.board != before:
            self._on_posted()

    async def _show_result(self) -> None:
        channel, posts = self._channel, self._channel.posts
        must_redraw, self._must_redraw_result = self._must_redraw_result, False
        if posts.result is None:
            posts.result = await channel.send(await self._result(), channel.nonce("r"))
        elif posts.result and must_redraw:
            try:
                await self._edit_result(posts.result)
            except Undelivered as failure:
                if failure.failure_kind is not FailureKind.MISSING:
                    self._must_redraw_result = True
                    raise

    async def _edit_result(self, message_id: int) -> None:
        """If Discord no longer allows that, the result is posted again, and the old one deleted."""
        channel, outgoing = self._channel, await self._result()
        try:
            await self._delivery.api.edit(channel.id, message_id, outgoing)
        except Undelivered as failure:
            if failure.failure_kind is not FailureKind.SEALED:
                raise
            channel.posts.result = await channel.send(outgoing, channel.nonce(f"r{message_id % 2**32:x}"))
            channel.discard(message_id)

    async def _result(self) -> OutgoingMessage:
        """The result, once it is its turn to be sent."""
        channel, delivery = self._channel, self._delivery
        ratings = await Rankings(delivery.store).of_table(self._table.id)
        scene = Scene.of(self._table, None, events=None)
        scene.next_level = await next_level(delivery.store, self._table.info)
        with channel.speaking():
            message = result(scene, ratings)
            outgoing = await delivery.painter.pack(message, AT_LEISURE, channel.may_attach)
        await delivery.budget.turn(BOARD)
        return outgoing

    def _draw(self) -> Message:
        self._drawn_for, self._changed_at = self._changed_at, None
        scene, info = Scene.of(self._table, None), self._table.info
        if scene.dealt:
            return board(scene)
        # Other rules may have been set while the board waited for its turn.
        return lobby_board(scene, self._length[1] if self._length and self._length[0] == info.rules else None)

    async def _estimate_length(self) -> None:
        info = self._table.info
        if info.status == "lobby":
            self._length = info.rules, await self._delivery.lengths.of(info, self.changed)
