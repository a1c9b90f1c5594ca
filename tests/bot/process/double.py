"""`cyclemental` with a bare bot in place of the real one, talking to the loopback port in argv[1]."""

import sys
import types

import discord
import yarl
from discord.ext import commands

from bot.cli import main
from bot.process.metrics import Metrics
from data.store import open_store


class Double(commands.AutoShardedBot):
    def __init__(self, settings):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True), shard_count=1)
        self.settings = settings
        self.metrics = Metrics()
        self.gateway_live = False
        self.store = None

    async def open_store(self):
        self.store = self.store or await open_store(self.settings.database_path)
        return self.store

    async def on_shard_connect(self, shard_id):
        self.gateway_live = True

    async def close(self):
        await super().close()
        if self.store:
            await self.store.close()


if __name__ == "__main__":
    port = int(sys.argv[1])
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.modules["bot.client"] = types.SimpleNamespace(create_bot=Double)
    sys.exit(main(["run"]))
