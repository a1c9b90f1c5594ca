"""The bot. `create_bot` is public: it returns a configured discord.py bot that has not connected."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app import App
from bot.command_sync import sync_commands
from bot.delivery.icon_uploader import IconUploader
from bot.languages import Translator
from bot.process.metrics import Metrics
from bot.settings import Settings, load_settings
from data.store import Store, open_store
from engine.icons import use_icons
from engine.runtime.clock import Timer

__all__ = ["Settings", "create_bot"]

_EXTENSIONS = ("cogs.games", "cogs.challenges", "cogs.clicks", "cogs.referee", "cogs.servers")


class _Tree(app_commands.CommandTree["Bot"]):
    """Has slash commands wait for admission, as clicks do."""

    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        return await self.client.app.delivery.admission.admit(interaction)


class Bot(commands.AutoShardedBot):
    """The discord.py client. It opens the store, builds the `App`, and tells it when Discord is in reach."""

    app: App

    def __init__(self, settings: Settings) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        self.settings = settings
        self.metrics = Metrics()
        self._store: Store | None = None
        self._live_shards: set[int] = set()
        self._ban: Timer | None = None  # rings when Discord's ban ends

    @property
    def gateway_live(self) -> bool:
        return self._live_shards >= set(self.settings.shard_ids)

    async def open_store(self) -> Store:
        if self._store is None:
            settings = self.settings
            self._store = await open_store(
                settings.database_path,
                settings.postgres_url,
                shard_count=settings.shard_count,
                shard_ids=settings.shard_ids,
                backup_dir=settings.backup_dir,
            )
        return self._store

    async def setup_hook(self) -> None:
        self.app = App(self, self.settings, await self.open_store(), self.metrics)
        await self.app.start()
        for extension in _EXTENSIONS:
            await self.load_extension(extension)
        await self.tree.set_translator(Translator())
        if 0 in self.settings.shard_ids:
            await sync_commands(self.tree, self.app.delivery)
        if self.settings.icons:
            IconUploader(self.app.delivery).start()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._live_shards.add(shard_id)
        if self._ban is None:
            self.app.registry.connected(shard_id)

    on_shard_resumed = on_shard_ready = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._live_shards.discard(shard_id)
        self.app.registry.disconnected(shard_id)

    async def on_ban(self, seconds: float) -> None:
        """Nobody can be shown anything during a ban, so tables treat it as a lost connection."""
        if self._ban:
            self._ban.cancel()
        self._ban = self.app.clock.call_later(seconds, self._ban_ended)
        self.app.delivery.admission.close_for(seconds)
        for shard_id in self._live_shards:
            self.app.registry.disconnected(shard_id)

    def _ban_ended(self) -> None:
        self._ban = None
        for shard_id in self._live_shards:
            self.app.registry.connected(shard_id)

    async def close(self) -> None:
        if hasattr(self, "app"):
            await self.app.close()
            await self.app.delivery.api.close()
            use_icons({})
        try:
            await super().close()
        finally:
            if self._store:
                await self._store.close()


def create_bot(settings: Settings | None = None) -> Bot:
    """With no settings given, they come from the environment and `.env`. No token is needed yet."""
    return Bot(settings or load_settings())
