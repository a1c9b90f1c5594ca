"""One public message that is edited as things change."""

from collections.abc import Callable
from typing import Any, Protocol

import discord

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.outgoing import OutgoingMessage
from bot.delivery.channel import GONE, PublicChannel
from bot.delivery.painter import AT_LEISURE
from bot.delivery.throttles.budget import BOARD, PING
from bot.screens.components.builders import Message

# Discord caps the edits of a message that is over an hour old, so such a message is soon replaced.
_OLD_AGE, _OLD_EDITS = 3600, 2

Draw = Callable[[], Message]


class Place(Protocol):
    """Where a live message's id is stored."""

    id: int | None
    serial: int  # how many messages it has replaced, which gives each a nonce of its own


class LiveMessage:
    """A table's board, or a night's notice or champion. Their presenters call `show` after a change.

    It is posted again if it was deleted, or if Discord no longer lets it be edited.
    """

    def __init__(self, channel: PublicChannel[Any], place: Place, name: str, is_new: bool) -> None:
        """`name` goes into its nonces. `is_new` says that no earlier process can have posted it."""
        self._channel, self._delivery = channel, channel.delivery
        self._place, self._name = place, name
        self._nonce_is_unused = is_new
        self._old_edits = 0
        self.shown: Message | None = None  # what Discord is known to have

    @property
    def may_exist(self) -> bool:
        return self._place.id is not None or not self._nonce_is_unused

    async def show(self, draw: Draw, may_post: bool = True) -> bool:
        """Bring it up to date. Returns False if that takes another call."""
        if self._place.id and await self._edit(self._place.id, draw):
            return True
        return await self._post(draw) if may_post else True

    async def delete(self) -> None:
        """The next `show` posts a new message. The old one goes first, so that two are never live."""
        if message_id := self._place.id:
            await self._delivery.budget.turn(BOARD)
            try:
                await self._delivery.api.delete(self._channel.id, message_id)
            except Undelivered as failure:
                if failure.failure_kind is FailureKind.SEALED:
                    # Its thread is archived. Posting the new message reopens it.
                    self._channel.posts.to_delete.append(message_id)
                elif failure.failure_kind is not FailureKind.MISSING:
                    raise
            self.abandon()

    def abandon(self) -> None:
        """Leave the message as it is. The next `show` posts a new one."""
        self._place.id = self.shown = None
        self._place.serial += 1
        self._old_edits, self._nonce_is_unused = 0, True

    async def _edit(self, message_id: int, draw: Draw) -> bool:
        """Returns False if the message is no more."""
        await self._delivery.budget.turn(BOARD)
        # It is drawn after the wait, so that one edit carries all that happened meanwhile.
        message = self._drawn(draw)
        if message == self.shown:
            self._delivery.budget.give_back()
            return True
        if self._old_edits >= _OLD_EDITS:
            await self.delete()
            return False
        is_old = self._delivery.clock.now() - discord.utils.snowflake_time(message_id).timestamp() > _OLD_AGE
        self.shown = None
        try:
            await self._delivery.api.edit(self._channel.id, message_id, await self._packed(message))
        except Undelivered as failure:
            if failure.failure_kind is FailureKind.SEALED:
                await self.delete()
            elif failure.failure_kind is FailureKind.MISSING:
                self.abandon()
            else:
                raise
            return False
        self._old_edits += is_old
        self.shown = message
        return True

    async def _post(self, draw: Draw) -> bool:
        channel = self._channel
        await channel.save()
        await self._delivery.budget.turn(PING)  # without it nobody can join or reach their hand
        was_unused, self._nonce_is_unused = self._nonce_is_unused, False
        message = self._drawn(draw)
        nonce = channel.nonce(f"{self._name}{self._place.serial}")
        message_id = await channel.send(await self._packed(message), nonce)
        if message_id == GONE:
            self.abandon()
            return False
        self._place.id = message_id
        channel.sweep()
        # A nonce that was used before returns the earlier message, with its earlier content.
        self.shown = message if was_unused else None
        return was_unused

    def _drawn(self, draw: Draw) -> Message:
        with self._channel.speaking():
            return draw()

    async def _packed(self, message: Message) -> OutgoingMessage:
        with self._channel.speaking():
            return await self._delivery.painter.pack(message, AT_LEISURE, self._channel.may_attach)
