"""The answer to one interaction: always given, in time, and in private."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Literal, TypeVar

import discord

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.outgoing import EPHEMERAL, Json, OutgoingMessage, Receipt
from bot.delivery.clicked_message import with_refusal
from bot.delivery.painter import AT_LEISURE, SOON
from bot.delivery.services import Delivery
from bot.delivery.throttles.admission import waited
from bot.screens.components.builders import Message, Modal, note
from bot.screens.components.names import escape_lightly
from data.errors import Refusal
from data.naming import table_name
from data.store import ChannelTaken, StoreError
from engine.language import nearest_language, speaking, tr
from engine.runtime.faults import log_fault
from engine.table.info import User

log = logging.getLogger(__name__)

T = TypeVar("T")
# What a token's "original" message is, once there has been a first response.
_Original = Literal["source", "placeholder", "new", "other"]

_THINKING, _SILENT, _MODAL = 5, 6, 9
# Discord allows 3 s from the click, and the click has already travelled.
_DEFER_AFTER = 1.5
# Time spent waiting to be admitted counts only up to this, because deferring costs a busy bot a request.
_MOST_DEDUCTED = 1.0


def explain(refusal: Refusal) -> str:
    """A refusal as a player should read it. The store's own words are for whoever hosts the bot."""
    if isinstance(refusal, StoreError) and not isinstance(refusal, ChannelTaken):
        log.warning("A click was refused: %s", refusal)
        return tr("My database is not answering, so nothing has changed. Try again in a moment.")
    return escape_lightly(str(refusal))


class Reply:
    """The answer to one click or command. Every handler speaks to its user through one of these.

    It remembers which first response Discord has had, since that decides whether what follows must be a
    response, an edit or a follow-up.
    """

    def __init__(self, delivery: Delivery, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.delivery = delivery
        self.received_at = delivery.clock.monotonic() - waited(interaction)
        self.language = nearest_language(str(interaction.locale))
        self.table_id: int | None = None  # for the log
        source = interaction.message
        # Only a private message is ever edited through a token. Any other could put a hand on the board.
        self.private_message_id = source.id if source and source.flags.ephemeral else None
        self.on_private_message = self.private_message_id is not None
        self.showed_another_screen = False  # in place of the clicked one, which may have been a panel
        self.showed_refusal = False  # in the clicked message, as it stood at the click
        self._original: _Original | None = None
        self._lock = asyncio.Lock()

    @cached_property
    def user(self) -> User:
        user = self.interaction.user
        return User(user.id, user.display_name, self.interaction.permissions.manage_messages)

    @property
    def guild_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal(tr("Games are played in servers, not in direct messages."))
        return self.interaction.guild_id

    @property
    def channel_id(self) -> int:
        assert self.interaction.channel_id
        return self.interaction.channel_id

    @property
    def may_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    @property
    def message_age(self) -> float:
        """The seconds from the clicked message's last edit to the click, both by Discord's clock."""
        source = self.interaction.message
        assert source
        return max(0, (self.interaction.created_at - (source.edited_at or source.created_at)).total_seconds())

    async def show(self, message: Message) -> None:
        """Show it in place of the private message that was clicked, or else as a new private message."""
        self.showed_another_screen = self.on_private_message
        await self.deliver(await self._pack(message), in_place=True)

    async def open(self, message: Message) -> None:
        """Show it as a new private message."""
        await self.deliver(await self._pack(message), in_place=False)

    async def revise(self, message: Message) -> None:
        """Replace the private message that this reply has just shown or opened."""
        outgoing = await self._pack(message, AT_LEISURE)
        async with self._lock:
            is_editable = self._original in ("new", "source")
            send = self.delivery.api.edit_original if is_editable else self.delivery.api.follow_up
            await send(self.interaction.token, outgoing)

    async def note(self, words: str) -> None:
        await self.deliver(OutgoingMessage(note(words)), in_place=False)

    async def refuse(self, words: str) -> None:
        """Write a refusal into the private message that was clicked, or failing that as a note."""
        source, data = self.interaction.message, dict(self.interaction.data or {})
        is_unanswered = source and self.on_private_message and self._original is None
        if source and is_unanswered and (redrawn := with_refusal(source, str(data.get("custom_id")), words)):
            self.showed_refusal = True
            await self.deliver(OutgoingMessage(redrawn), in_place=True)
        else:
            await self.note(words)

    async def announce(self, message: Message) -> None:
        """Post it as a new public message, which this token then never edits."""
        api, token = self.delivery.api, self.interaction.token
        outgoing = await self._pack(message)
        async with self._lock:
            if self._original is None:
                await self._first(api.respond(self.interaction, outgoing, in_place=False, flags=0), "other")
                return
            if self._original == "placeholder":
                # Otherwise the follow-up would fill it, and stay private.
                await api.edit_original(token, OutgoingMessage(note(tr("Done."))))
                self._original = "new"
            await api.follow_up(token, outgoing, flags=0)

    async def done(self) -> None:
        """Acknowledge a click whose effect shows on another message."""
        async with self._lock:
            if self._original is None and self.interaction.message:
                await self._acknowledge({"type": _SILENT}, "source" if self.on_private_message else "other")
        if self._original in (None, "placeholder"):
            await self.note(tr("Done."))

    async def close(self) -> None:
        """Take away the private message that was clicked."""
        await self.done()
        if self._original == "source":
            self.showed_another_screen = True
            self._original = "other"
            await self.delivery.api.delete_original(self.interaction.token)

    async def form(self, modal: Modal) -> None:
        async with self._lock:
            if self._original:
                raise Refusal(tr("That took too long to open. Press it again."))
            await self._acknowledge({"type": _MODAL, "data": modal}, "other")

    async def deliver(self, outgoing: OutgoingMessage, in_place: bool) -> Receipt:
        """Send a private message by whichever route Discord still allows."""
        api, token = self.delivery.api, self.interaction.token
        in_place = in_place and self.on_private_message
        async with self._lock:
            if self._original is None:
                responding = api.respond(self.interaction, outgoing, in_place)
                receipt = await self._first(responding, "source" if in_place else "new")
                if not receipt.is_original:
                    self._original = "other"
            elif self._original == "placeholder" or (self._original == "source" and in_place):
                receipt = await api.edit_original(token, outgoing)
                self._original = "new" if self._original == "placeholder" else "source"
            else:
                await api.follow_up(token, outgoing)
                receipt = Receipt(None, as_sent=True, is_original=False)
        return receipt

    async def defer(self) -> None:
        async with self._lock:
            try:
                if self._original is None and self.on_private_message:
                    await self._acknowledge({"type": _SILENT}, "source")
                elif self._original is None:
                    await self._acknowledge({"type": _THINKING, "data": {"flags": EPHEMERAL}}, "placeholder")
            except Undelivered as failure:
                self.failed(failure)

    def failed(self, failure: Undelivered) -> None:
        self.delivery.metrics.error("answer")
        level = logging.ERROR if failure.failure_kind is FailureKind.INVALID else logging.INFO
        table = f"Table {table_name(self.table_id)}" if self.table_id else "No table"
        log.log(level, "%s: a click's answer was not delivered: %s", table, failure)

    async def _pack(self, message: Message, patience: float = SOON) -> OutgoingMessage:
        """A picture may be left out when the bot is busy, but a download is what the reader asked for."""
        if not (message.upload and message.is_download):
            return await self.delivery.painter.pack(message, patience, self.may_attach)
        if not self.may_attach:
            raise Refusal(tr("I am missing the Attach Files permission here, so I cannot hand you the file."))
        return OutgoingMessage(message, message.upload.make())

    async def _acknowledge(self, body: Json, original: _Original) -> None:
        await self._first(self.delivery.api.acknowledge(self.interaction, body), original)

    async def _first(self, responding: Awaitable[T], original: _Original) -> T:
        try:
            answer = await responding
        except Undelivered as failure:
            if failure.failure_kind in (FailureKind.DOUBTFUL, FailureKind.ANSWERED):
                self._original = original
            raise
        self._original = original
        self.delivery.metrics.click_answered(self.delivery.clock.monotonic() - self.received_at)
        return answer


@asynccontextmanager
async def replying(delivery: Delivery, interaction: discord.Interaction) -> AsyncIterator[Reply]:
    """Whatever the handler does or raises, the person hears back, in their own language."""
    reply = Reply(delivery, interaction)
    watchdog = delivery.clock.run_later(_DEFER_AFTER - min(waited(interaction), _MOST_DEDUCTED), reply.defer)
    try:
        with delivery.clock.under_way(), speaking(reply.language):
            try:
                yield reply
            except Refusal as refusal:
                await reply.refuse(explain(refusal))
            except Undelivered as failure:
                if failure.failure_kind is not FailureKind.INVALID:
                    raise
                reply.failed(failure)
                await reply.note(tr("Discord refused my answer. Your game is safe; press My hand to go on."))
            except Exception as error:
                log_fault(reply.table_id, "a click failed", error, kind="click")
                await reply.note(
                    tr("Something went wrong on my side. Your game is safe; press My hand to go on.")
                )
    except Undelivered as failure:
        reply.failed(failure)
    finally:
        watchdog.cancel()
