"""The threads in which a night's tables are played."""

from collections.abc import Collection

import discord

from bot.delivery.budget import BOARD, PING
from bot.delivery.parcel import Parcel
from bot.delivery.services import Delivery
from bot.delivery.threads import NoThread, open_thread
from bot.delivery.trouble import Trouble, Undelivered
from bot.screens.night import posts
from engine.language import speaking
from engine.night.state import Match, Night
from engine.night.usher import NoRoom, RoomGone


class ThreadRooms:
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
            raise _refusal(failure.trouble, failure.retry_after) from None

    def _existing(self, night: Night, name: str, gone: Collection[int]) -> int | None:
        """An earlier night's, or one whose id was lost to a kill: threads have no nonce."""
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
            await self._delivery.wire.send(channel_id, Parcel(greeting), nonce)
        except Undelivered as failure:
            # A heading that was deleted or refused is no reason not to play there.
            if failure.trouble not in (Trouble.MISSING, Trouble.INVALID):
                raise _refusal(failure.trouble, failure.retry_after) from None

    async def is_gone(self, channel_id: int) -> bool:
        await self._delivery.budget.turn(BOARD)
        try:
            await self._delivery.wire.look_up_channel(channel_id)
        except Undelivered as failure:
            return failure.trouble is Trouble.NO_CHANNEL
        return False


def _refusal(trouble: Trouble, wait: float) -> Exception:
    if trouble is Trouble.NO_CHANNEL:
        return RoomGone()
    if trouble is Trouble.FULL:
        return NoRoom("thread-limit")
    if trouble in (Trouble.FORBIDDEN, Trouble.INVALID):
        return NoRoom("permission")
    return NoRoom("rate-limit", wait) if wait else NoRoom("unreachable")
