"""The threads in which a night's tables are played."""

from collections.abc import Collection

import discord

from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.outgoing import OutgoingMessage
from bot.delivery.services import Delivery
from bot.delivery.threads import NoThread, open_thread
from bot.delivery.throttles.budget import BOARD, PING
from bot.screens.night import posts
from engine.language import speaking
from engine.night.rooms import NoRoom, RoomGone
from engine.night.state import Match, Night


class ThreadRooms:
    """Opens and checks a night's threads in Discord, for its `RoomAllocator`."""

    def __init__(self, client: discord.Client, delivery: Delivery) -> None:
        self._client, self._delivery = client, delivery

    async def open(self, night: Night, number: int, gone: Collection[int]) -> int:
        with speaking(self._delivery.languages.of(night.guild_id)):
            name = posts.thread_name(number)
        try:
            return self._existing(night, name, gone) or await open_thread(
                self._delivery, night.channel_id, name, f"🌙 {number}"
            )
        except NoThread as failure:
            raise _refusal(failure.failure_kind, failure.retry_after) from None

    def _existing(self, night: Night, name: str, gone: Collection[int]) -> int | None:
        """An earlier night's thread, or one that was opened just before a crash and never stored."""
        guild, me = self._client.get_guild(night.guild_id), self._client.user
        taken = {*gone, *(room.id for room in night.rooms)}
        for thread in guild.threads if guild and me else ():
            is_ours = me and (thread.parent_id, thread.owner_id, thread.name) == (
                night.channel_id,
                me.id,
                name,
            )
            if is_ours and not thread.locked and thread.id not in taken:
                return thread.id
        return None

    async def greet(self, night: Night, match: Match, channel_id: int) -> None:
        with speaking(self._delivery.languages.of(night.guild_id)):
            greeting = posts.greeting(night)
        await self._delivery.budget.turn(PING)
        try:
            nonce = f"{match.table_id:x}g{channel_id % 2**32:x}"
            await self._delivery.api.send(channel_id, OutgoingMessage(greeting), nonce)
        except Undelivered as failure:
            # A heading that was deleted or refused is no reason not to play there.
            if failure.failure_kind not in (FailureKind.MISSING, FailureKind.INVALID):
                raise _refusal(failure.failure_kind, failure.retry_after) from None

    async def is_gone(self, channel_id: int) -> bool:
        await self._delivery.budget.turn(BOARD)
        try:
            await self._delivery.api.look_up_channel(channel_id)
        except Undelivered as failure:
            return failure.failure_kind is FailureKind.NO_CHANNEL
        return False


def _refusal(failure_kind: FailureKind, wait: float) -> Exception:
    if failure_kind is FailureKind.NO_CHANNEL:
        return RoomGone()
    if failure_kind is FailureKind.FULL:
        return NoRoom("thread-limit")
    if failure_kind in (FailureKind.FORBIDDEN, FailureKind.INVALID):
        return NoRoom("permission")
    return NoRoom("rate-limit", wait) if wait else NoRoom("unreachable")
