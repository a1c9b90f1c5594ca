"""Channels and servers that go away: their tables close, and in time their data is deleted."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from discord.ext import commands

from bot.client import Bot
from data.store import StoreError, shard_of
from engine.runtime.clock import Timer
from engine.runtime.retry import retry_delay
from engine.table.time_limits import DAY, HOUR

log = logging.getLogger(__name__)

_FIRST_RETRY = 2


class Servers(commands.Cog):
    """Listens to the gateway for what happens to servers, channels and shards, and tells the app."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._app = bot, bot.app
        self._purge_timer: Timer | None = None

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._persist(partial(self._app.close_where, channel.guild.id, channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._persist(partial(self._app.close_where, event.guild_id, event.thread_id))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._persist(partial(self._reconcile, {guild.id}))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._persist(partial(self._app.store.guild_returned, [guild.id]))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.guild_id:
            self._app.members.note(interaction.guild_id, interaction.user.id, interaction.user.display_name)
            await self._app.languages.notice(interaction.guild_id, interaction.guild_locale)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        # Tables resume at the connection. Nights wait until now, when their servers' threads are known.
        self._app.nights.connected(shard_id)
        await self._persist(partial(self._app.nights.resume, shard_id))
        await self._persist(partial(self._catch_up, shard_id))
        self._app.puzzle_announcer.schedule()

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self._app.nights.connected(shard_id)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._app.nights.disconnected(shard_id)

    async def _persist(self, work: Callable[[], Awaitable[None]], failures: int = 0) -> None:
        """Retry until the database takes it, since Discord sends each of these events only once."""
        try:
            await work()
        except StoreError as error:
            log.warning("A change to a server is not saved yet: %s", error)
            delay = retry_delay(failures + 1, _FIRST_RETRY, HOUR)
            self._app.clock.run_later(delay, partial(self._persist, work, failures + 1))

    async def _catch_up(self, shard_id: int) -> None:
        """Find the servers that removed the bot, or added it again, while it was down."""
        shards = self._app.settings.shard_count
        known = await self._app.store.guild_ids()
        await self._reconcile({guild for guild in known if shard_of(guild, shards) == shard_id})

    async def _reconcile(self, guild_ids: set[int]) -> None:
        """The bot may be added again during any wait, so each step looks afresh."""
        store = self._app.store
        for guild_id in guild_ids:
            if not self._bot.get_guild(guild_id):
                await store.guild_left(guild_id, self._app.clock.now())
            if not self._bot.get_guild(guild_id):
                await self._app.close_where(guild_id)
        await self._purge()

    async def _purge(self) -> None:
        store, clock, kept = self._app.store, self._app.clock, self._app.settings.retention_days * DAY
        try:
            # discord.py does not report every return as a join.
            await store.guild_returned([guild.id for guild in self._bot.guilds])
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


async def setup(bot: Bot) -> None:
    await bot.add_cog(Servers(bot))
