"""The entries in a member's Apps menu that challenge them to a game."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.app import App
from bot.client import Bot
from bot.delivery.reply import replying
from bot.languages import worded
from cogs.context import Context
from cogs.handlers.lobby.opening import as_friends, open_table, usual_request
from data.errors import Refusal
from engine.core.game import Game
from engine.games import GAMES
from engine.language import tr


def _challenge_command(app: App, game: Game) -> app_commands.ContextMenu:
    async def challenge(interaction: discord.Interaction, member: discord.User) -> None:
        async with replying(app.delivery, interaction) as reply:
            if member.id == reply.user.id:
                raise Refusal(tr("You cannot challenge yourself. To play alone, use the start command."))
            context = Context(app, reply)
            await open_table(
                context, replace(await usual_request(context, game), friends=as_friends([member]))
            )

    # Discord allows 32 characters, so a title of several words is shortened to its last.
    name = worded(lambda: tr("Challenge to {game}", game=game.card_file.title.split()[-1]))
    return app_commands.guild_only()(app_commands.ContextMenu(name=name, callback=challenge))


async def setup(bot: Bot) -> None:
    for game in GAMES.values():
        bot.tree.add_command(_challenge_command(bot.app, game))
