"""The answer to one interaction: always given, in time, and in private."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from typing import Any, Literal

import discord

from bot.delivery.painter import SOON
from bot.delivery.services import Delivery
from bot.delivery.wire import EPHEMERAL, Parcel, Trouble, Undelivered
from bot.screens.names import escape_lightly
from bot.screens.parts import Message, Part, note
from data.errors import Refusal
from data.store import ChannelTaken, StoreError
from engine.table.faults import log_fault
from engine.table.info import Guest

log = logging.getLogger(__name__)

_NEW, _THINKING, _SILENT, _UPDATE, _MODAL = 4, 5, 6, 7, 9
# Discord allows 3 s from the click, and the click has already travelled.
_DEFER_AFTER = 1.5
_GO_ON = "Your game is safe; press My hand to go on."


def explain(refusal: Refusal) -> str:
    """A refusal as a player should read it. The store's own words are for whoever hosts the bot."""
    if isinstance(refusal, StoreError) and not isinstance(refusal, ChannelTaken):
        log.warning("A click was refused: %s", refusal)
        return "My database is not answering, so nothing has changed. Try again in a moment."
    return escape_lightly(str(refusal))


class Reply:
    def __init__(self, delivery: Delivery, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.delivery = delivery
        self.received_at = delivery.clock.now()
        self.table_id: int | None = None  # for the log
        source = interaction.message
        # Only a private message is ever edited through a token. Any other could put a hand on the board.
        self.on_private_message = source is not None and source.flags.ephemeral
        # What the token's "original" message is, once there has been a first response.
        self._original: Literal["source", "placeholder", "new", "public"] | None = None
        self._lock = asyncio.Lock()

    @property
    def guest(self) -> Guest:
        user = self.interaction.user
        return Guest(user.id, user.display_name, self.interaction.permissions.manage_messages)

    @property
    def guild_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal("Games are played in servers, not in direct messages.")
        return self.interaction.guild_id

    @property
    def channel_id(self) -> int:
        assert self.interaction.channel_id
        return self.interaction.channel_id

    @property
    def may_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    async def show(self, message: Message) -> None:
        """In place of the private message that was clicked, or else as a new one."""
        await self.deliver(await self.delivery.painter.pack(message, SOON, self.may_attach), in_place=True)

    async def open(self, message: Message) -> None:
        """As a new private message."""
        await self.deliver(await self.delivery.painter.pack(message, SOON, self.may_attach), in_place=False)

    async def note(self, words: str) -> None:
        await self.deliver(Parcel(note(words)), in_place=False)

    async def done(self) -> None:
        """For a click whose effect shows on another message."""
        async with self._lock:
            if self._original is None and self.interaction.message:
                await self._respond({"type": _SILENT}, "source" if self.on_private_message else "public")
        if self._original in (None, "placeholder"):
            await self.note("Done.")

    async def form(self, modal: Part) -> None:
        async with self._lock:
            if self._original:
                raise Refusal("That took too long to open. Press it again.")
            await self._respond({"type": _MODAL, "data": modal}, "public")

    async def deliver(self, parcel: Parcel, in_place: bool) -> bool:
        """Returns whether this interaction's token can edit the message from now on."""
        wire, token = self.delivery.wire, self.interaction.token
        in_place = in_place and self.on_private_message
        async with self._lock:
            if self._original is None:
                kind, flags = (_UPDATE, 0) if in_place else (_NEW, EPHEMERAL)
                await self._respond(
                    {"type": kind, "data": parcel.body(flags)}, "source" if in_place else "new", parcel
                )
            elif self._original == "placeholder" or (self._original == "source" and in_place):
                await wire.edit_original(token, parcel)
                self._original = "new" if self._original == "placeholder" else "source"
            else:
                await wire.follow_up(token, parcel)
                return False
        return True

    async def defer(self) -> None:
        async with self._lock:
            if self._original is None and self.on_private_message:
                await self._quietly(self._respond({"type": _SILENT}, "source"))
            elif self._original is None:
                await self._quietly(
                    self._respond({"type": _THINKING, "data": {"flags": EPHEMERAL}}, "placeholder")
                )

    async def _respond(
        self,
        body: dict[str, Any],
        original: Literal["source", "placeholder", "new", "public"],
        parcel: Parcel | None = None,
    ) -> None:
        try:
            await self.delivery.wire.respond(self.interaction, body, parcel)
        except Undelivered as failure:
            if failure.trouble in (Trouble.DOUBTFUL, Trouble.ANSWERED):
                self._original = original
            raise
        self._original = original
        self.delivery.metrics.click_answered(self.delivery.clock.now() - self.received_at)

    async def _quietly(self, sending: Awaitable[object]) -> None:
        try:
            await sending
        except Undelivered as failure:
            self.failed(failure)

    def failed(self, failure: Undelivered) -> None:
        self.delivery.metrics.error("answer")
        level = logging.ERROR if failure.trouble is Trouble.INVALID else logging.INFO
        log.log(
            level, "Table %s: a click's answer was not delivered: %s", self.table_id or "unknown", failure
        )


@asynccontextmanager
async def replying(delivery: Delivery, interaction: discord.Interaction) -> AsyncIterator[Reply]:
    """Whatever the handler does or raises, the person hears back."""
    reply = Reply(delivery, interaction)
    watchdog = delivery.clock.run_later(_DEFER_AFTER, reply.defer)
    try:
        with delivery.clock.under_way():
            try:
                yield reply
            except Refusal as refusal:
                await reply.note(explain(refusal))
            except Undelivered as failure:
                if failure.trouble is not Trouble.INVALID:
                    raise
                reply.failed(failure)
                await reply.note(f"Discord refused my answer. {_GO_ON}")
            except Exception as error:
                delivery.metrics.error("click")
                log_fault(reply.table_id, "a click failed", error)
                await reply.note(f"Something went wrong on my side. {_GO_ON}")
    except Undelivered as failure:
        reply.failed(failure)
    finally:
        watchdog.cancel()
