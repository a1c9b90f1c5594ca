"""`/referee`: a server's moderators' commands."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.app import App
from bot.client import Bot
from bot.delivery.reply import replying
from bot.languages import worded
from cogs.context import Context
from cogs.handlers.admin import referee
from cogs.handlers.admin.referee import require_moderator
from cogs.handlers.admin.selftest import run_selftest
from cogs.handlers.help import puzzle
from cogs.handlers.history import feedback
from cogs.handlers.night.opening import zone_choices
from engine.games import GAMES
from engine.language import language_name, languages, marked, tr
from engine.table.info import User

Arguments = ParamSpec("Arguments")


def _language_choices() -> list[Choice[str]]:
    own = Choice(name=worded(lambda: tr("As in the server’s settings")), value=referee.SERVER_LANGUAGE)
    return [own, *(Choice(name=language_name(code), value=code) for code in languages())][:25]


@app_commands.guild_only()
@app_commands.default_permissions(manage_messages=True)
class Referee(commands.GroupCog, name="referee", description=marked("Moderators’ tools for the card tables")):
    """Declares the commands. `handlers/referee.py` carries them out."""

    def __init__(self, app: App) -> None:
        self._app = app

    @app_commands.command(description=marked("Give a stalling player’s seat at this table to a computer"))
    @app_commands.describe(player=marked("Whose seat; it counts as leaving"))
    async def replace(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._run(interaction, referee.replace, _user(player))

    @app_commands.command(description=marked("Bar a user from this server’s tables, and free their seats"))
    @app_commands.describe(user=marked("Whom to bar"))
    async def bar(self, interaction: discord.Interaction, user: discord.User) -> None:
        await self._run(interaction, referee.bar, _user(user))

    @app_commands.command(description=marked("Let a barred user play again"))
    @app_commands.describe(user=marked("Whose bar to lift"))
    async def unbar(self, interaction: discord.Interaction, user: discord.User) -> None:
        await self._run(interaction, referee.unbar, _user(user))

    @app_commands.command(description=marked("Void a finished game’s rating, and work ratings out again"))
    @app_commands.describe(table=marked("Its table’s name, such as 4E0B; leave it out to pick from a list"))
    async def void(
        self, interaction: discord.Interaction, table: app_commands.Range[str, 1, 20] = ""
    ) -> None:
        await self._run(interaction, referee.void, table)

    @app_commands.command(description=marked("Close the season, announce its winners and start the next"))
    async def season(self, interaction: discord.Interaction) -> None:
        await self._run(interaction, referee.season)

    @app_commands.command(description=marked("List the latest rulings of this server’s moderators"))
    async def log(self, interaction: discord.Interaction) -> None:
        await self._run(interaction, referee.log)

    @app_commands.command(description=marked("Set the language of boards and other public messages"))
    @app_commands.describe(language=marked("Each player’s own messages follow their Discord language"))
    @app_commands.choices(language=_language_choices())
    async def language(self, interaction: discord.Interaction, language: str) -> None:
        await self._run(interaction, referee.language, language)

    @app_commands.command(description=marked("Set the time zone in which game nights are planned"))
    @app_commands.describe(zone=marked("Type a country, its capital, or the time there now"))
    @app_commands.autocomplete(zone=zone_choices)
    async def timezone(self, interaction: discord.Interaction, zone: str) -> None:
        await self._run(interaction, referee.time_zone, zone)

    @app_commands.command(description=marked("Get the playtest report on this server’s games, as a file"))
    @app_commands.describe(game=marked("Which game"))
    @app_commands.choices(
        game=[Choice(name=game.card_file.title, value=name) for name, game in GAMES.items()]
    )
    async def report(self, interaction: discord.Interaction, game: str) -> None:
        await self._run(interaction, feedback.report, GAMES[game])

    @app_commands.command(description=marked("Announce each day’s puzzle in this channel"))
    @app_commands.describe(announce=marked("False stops the announcements"))
    async def puzzle(self, interaction: discord.Interaction, announce: bool = True) -> None:
        await self._run(interaction, puzzle.set_announcements, announce)

    @app_commands.command(description=marked("Try, in this channel, everything that a game needs of Discord"))
    async def selftest(self, interaction: discord.Interaction) -> None:
        await self._run(interaction, run_selftest)

    async def _run(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Context, Arguments], Awaitable[None]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        async with replying(self._app.delivery, interaction) as reply:
            context = Context(self._app, reply)
            require_moderator(context)  # an admin can open the command to anyone
            await handler(context, *args, **kwargs)


def _user(user: discord.User) -> User:
    return User(user.id, user.display_name)


async def setup(bot: Bot) -> None:
    await bot.add_cog(Referee(bot.app))
