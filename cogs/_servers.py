"""Channels and servers that go away: their tables close, and in time their data is deleted."""

import logging

import discord
from discord.ext import commands

from bot.client import _Bot
from data._store import StoreError
from engine._table.clock import Timer
from engine._table.paces import DAY, HOUR

log = logging.getLogger(__name__)


class Servers(commands.Cog):
    def __init__(self, bot: _Bot) -> None:
        self._bot, self._venue = bot, bot.venue
        self._purge_timer: Timer | None = None

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._venue.hall.close_where(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._venue.hall.close_where(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._left(guild.id)
        await self._purge()

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._venue.store.guild_returned([guild.id])

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up on removals and returns that happened while the bot was down."""
        shards = self._venue.settings.shard_count
        known = {guild for guild in await self._venue.store.guild_ids() if (guild >> 22) % shards == shard_id}
        present = {guild for guild in known if self._bot.get_guild(guild)}
        await self._venue.store.guild_returned(present)
        for guild_id in known - present:
            await self._left(guild_id)
        await self._purge()

    async def _left(self, guild_id: int) -> None:
        await self._venue.store.guild_left(guild_id, self._venue.clock.now())
        await self._venue.hall.close_where(guild_id)

    async def _purge(self) -> None:
        store, clock, kept = self._venue.store, self._venue.clock, self._venue.settings.retention_days * DAY
        try:
            if purged := await store.purge_guilds(clock.now() - kept):
                log.info("Deleted the data of %d servers that removed the bot", purged)
            earliest = await store.next_purge()
            delay = None if earliest is None else max(earliest + kept - clock.now(), 0) + HOUR
        except StoreError as error:
            log.warning("Old servers' data could not be deleted yet: %s", error)
            delay = HOUR
        if self._purge_timer:
            self._purge_timer.cancel()
        self._purge_timer = None if delay is None else clock.run_later(delay, self._purge)


async def setup(bot: _Bot) -> None:
    await bot.add_cog(Servers(bot))
