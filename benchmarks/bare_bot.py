"""A discord.py bot that only answers each click: the baseline for what a click costs.

`/button` gives its user a private button, and every click gets a silent acknowledgement. Start it
with `BotProcess(discord, entry="benchmarks.bare_bot:main")`.
"""

import logging
import os
from collections.abc import Sequence

import discord
from discord.ext import commands


class BareBot(commands.AutoShardedBot):
    async def setup_hook(self) -> None:
        self.tree.add_command(button)
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await interaction.response.defer()


@discord.app_commands.command(description="Get a button to click")
async def button(interaction: discord.Interaction) -> None:
    view = discord.ui.LayoutView()
    view.add_item(discord.ui.ActionRow(discord.ui.Button(label="Click", custom_id="click")))
    view.stop()  # keeps it out of discord.py's view store
    await interaction.response.send_message(view=view, ephemeral=True)


def main(_: Sequence[str]) -> int:
    bot = BareBot(commands.when_mentioned, intents=discord.Intents(guilds=True), shard_count=1)
    bot.run(os.environ["DISCORD_TOKEN"], log_level=logging.WARNING)
    return 0
