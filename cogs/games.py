"""The slash commands. Every game gets the same ones, under its own name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from types import new_class
from typing import Literal

import aiohttp
import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot import limits
from bot.app import App
from bot.client import Bot
from bot.delivery.reply import replying
from bot.languages import worded
from bot.screens import lines
from bot.screens.help import privacy
from bot.screens.history import replay
from bot.screens.lobby.board import pace_words
from cogs.context import Context
from cogs.handlers.help import learning, puzzle, reading
from cogs.handlers.history import stats
from cogs.handlers.lobby import finding
from cogs.handlers.lobby.opening import as_friends, open_table, usual_request
from cogs.handlers.night.clicks import own_night_table, show_night
from cogs.handlers.night.opening import open_night, start_choices, zone_choices
from cogs.handlers.play import moves, seating
from data.errors import Refusal
from engine import rules_files
from engine.core.game import PLAYERS, Game
from engine.games import GAMES
from engine.games.cyclemental import CYCLEMENTAL
from engine.language import marked, tr
from engine.night.state import MOST_ROUNDS, Plan
from engine.puzzles.daily import MOST_DAYS_BACK
from engine.rules.resolved import Rules
from engine.rules.text_files import check_size
from engine.table.info import User
from engine.table.time_limits import PACES, PaceName

_MOST_CHOICES = 25
_CHANGING = ("leave", "end")
_FRIEND = marked("Invite a friend")
# discord.py shows a Literal's values as they are, so these reach the catalogues from here.
_CHOICES = (
    *(marked("easy"), marked("normal"), marked("hard")),
    # Translators: The period of a leaderboard; "all" is the whole season.
    *(marked("week"), marked("month"), marked("year"), marked("all")),
)


def _pace_choice(pace: PaceName) -> Choice[str]:
    return Choice(name=worded(lambda: f"{lines.pace_name(pace)}: {pace_words(pace)}"), value=pace)


@app_commands.guild_only()
class GameCommands(commands.GroupCog):
    """One game's slash commands. Each makes a `Context` and calls its handler in `cogs/handlers/`."""

    def __init__(self, app: App, game: Game) -> None:
        self._app, self._game = app, game

    @asynccontextmanager
    async def _context(self, interaction: discord.Interaction) -> AsyncIterator[Context]:
        async with replying(self._app.delivery, interaction) as reply:
            yield Context(self._app, reply)

    async def _find_table(self, context: Context, action: str) -> None:
        context.action, context.detail = action, "dealt"
        context.found = context.found or await finding.table_meant(context, self._game.name, action)
        if context.found is None:
            raise Refusal(
                tr("No table is open here. The start command opens one, and tables lists the others.")
            )
        if action in _CHANGING and context.found.game is not self._game:
            other = context.found.game
            raise Refusal(
                tr(
                    "This is a table of {game}. Use `/{command}`.",
                    game=other.card_file.title,
                    command=f"{other.name} {action}",
                )
            )
        await context.arrive()

    @app_commands.command(description=marked("Open a table and take the first seat"))
    @app_commands.describe(
        pace=marked("How long players get"),
        computers=marked("How many computers to seat"),
        thread=marked("Open the table in a new thread"),
        private=marked("Play alone against computers, where only you see it"),
        level=marked("How well the computers play"),
        rules=marked("A rules file (TOML) with house rules"),
        **{f"friend{number}": _FRIEND for number in range(1, PLAYERS[-1])},
    )
    @app_commands.choices(pace=[_pace_choice(pace) for pace in PACES])
    async def start(
        self,
        interaction: discord.Interaction,
        pace: str | None = None,
        computers: app_commands.Range[int, 0, 5] = 0,
        thread: bool = False,
        level: Literal["easy", "normal", "hard"] | None = None,
        rules: discord.Attachment | None = None,
        friend1: discord.User | None = None,
        friend2: discord.User | None = None,
        friend3: discord.User | None = None,
        friend4: discord.User | None = None,
        friend5: discord.User | None = None,
        private: bool = False,
    ) -> None:
        async with self._context(interaction) as context:
            usual = await usual_request(context, self._game)
            request = replace(
                usual,
                rules=await self._read(rules) if rules else usual.rules,
                pace=next(name for name in PACES if name == (pace or usual.pace)),
                computers=computers,
                level=level or usual.level,
                friends=as_friends([one for one in (friend1, friend2, friend3, friend4, friend5) if one]),
                in_thread=thread,
                private=private,
            )
            await open_table(context, request)

    @app_commands.command(description=marked("Run a game night: sign-up, rounds in threads, and a champion"))
    @app_commands.describe(
        start=marked("Pick a day and time, or type a wait like “in 30m”; by default, when you press Start"),
        rounds=marked("How many rounds before the final; 3 by default"),
        table_size=marked("Players a table, as near as numbers allow; 4 by default"),
        final=marked("Whether the best play a final; yes by default"),
        pace=marked("How long players get"),
        minutes=marked("A round’s time limit; 30 at the live pace"),
        rules=marked("A rules file (TOML) with house rules"),
        weekly=marked("Repeat it every week; for moderators"),
        timezone=marked("The server’s time zone, needed only once; type a country or its capital"),
    )
    @app_commands.autocomplete(start=start_choices, timezone=zone_choices)
    @app_commands.choices(pace=[_pace_choice(pace) for pace in PACES])
    async def night(
        self,
        interaction: discord.Interaction,
        start: str | None = None,
        rounds: app_commands.Range[int, 1, MOST_ROUNDS] = 3,
        table_size: app_commands.Range[int, 2, 6] = 4,
        final: bool = True,
        pace: str = "live",
        minutes: app_commands.Range[int, 10, 20160] | None = None,
        rules: discord.Attachment | None = None,
        weekly: bool = False,
        timezone: str | None = None,
    ) -> None:
        async with self._context(interaction) as context:
            chosen = (
                await self._read(rules)
                if rules
                else await self._app.default_rules(context.reply.guild_id, self._game)
            )
            pace_name = next(name for name in PACES if name == pace)
            plan = Plan.of(chosen, pace_name, rounds, table_size, final, minutes)
            await open_night(context, plan, start, weekly, timezone)

    async def _read(self, attachment: discord.Attachment) -> Rules:
        check_size(attachment.size, rules_files.MAX_BYTES, tr("A rules file"))
        try:
            content = await attachment.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal(tr("I could not download that rules file. Attach it again.")) from None
        return rules_files.read_rules_file(content, self._game).rules

    @app_commands.command(description=marked("Show your hand and your moves, privately"))
    async def hand(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            night_table = await own_night_table(context)
            context.found = night_table or await finding.table_meant(context, self._game.name, "hand")
            if context.found is None and await show_night(context):
                return
            await self._find_table(context, "hand")
            await moves.hand(context)

    @app_commands.command(description=marked("Post the board again, at the bottom of the channel"))
    async def table(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await self._find_table(context, "table")
            self._app.limits.spend(limits.POSTS, context.reply.user.id)
            context.presenter.board.repost()
            await context.reply.note(tr("The board is on its way down."))

    @app_commands.command(description=marked("Give up your seat; after the deal that counts as a loss"))
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await self._find_table(context, "leave")
            await seating.leave(context)

    @app_commands.command(
        description=marked("End this table with no result, if the others agree or you are a moderator")
    )
    async def end(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await self._find_table(context, "end")
            await seating.end(context)

    @app_commands.command(description=marked("Learn the game, with this table's house rules"))
    async def rules(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await reading.show_guide(context, self._game)

    @app_commands.command(description=marked("Learn by playing: a private lesson of about three minutes"))
    async def learn(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await learning.start_lesson(context, self._game)

    @app_commands.command(description=marked("Look up a card or a combo"))
    @app_commands.describe(name=marked("Its name, or the start of it"))
    async def card(self, interaction: discord.Interaction, name: str) -> None:
        async with self._context(interaction) as context:
            await reading.show_card(context, self._game, name)

    @card.autocomplete("name")
    async def _card_names(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        names = await reading.card_choices(self._app, interaction, self._game, typed)
        return [Choice(name=name, value=key) for key, name in names.items()]

    @app_commands.command(
        description=marked("List your games and this server’s open tables, and choose your pings")
    )
    async def tables(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await finding.list_tables(context, self._game.name)

    @app_commands.command(description=marked("Show a player's games and rating in this server"))
    @app_commands.describe(player=marked("Whose figures; your own by default"))
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        async with self._context(interaction) as context:
            shown = player or interaction.user
            await stats.stats(context, self._game, User(shown.id, shown.display_name))

    @app_commands.command(description=marked("Show this server's best players"))
    @app_commands.describe(
        period=marked("The whole season by default"), season=marked("An earlier season’s number")
    )
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        period: Literal["week", "month", "year", "all"] = "all",
        season: app_commands.Range[int, 1, 9999] | None = None,
    ) -> None:
        async with self._context(interaction) as context:
            await stats.leaderboard(context, self._game, period, season)

    @app_commands.command(description=marked("Step through a finished game, with all hands face up"))
    async def replay(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            stored = await self._app.store.finished_in(context.reply.guild_id, self._game.name, _MOST_CHOICES)
            await context.reply.open(
                replay.replay_list(finding.readable(stored), self._app.clock.now(), self._game.name)
            )

    @app_commands.command(description=marked("Remove your id, name and figures from the bot"))
    async def forget(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await context.reply.open(privacy.forget_question(self._app.settings.privacy_url))


class CyclementalCommands(GameCommands):
    """Adds the daily puzzle, which only Cyclémental has."""

    @app_commands.command(description=marked("Solve today’s puzzle, privately"))
    @app_commands.describe(
        days_ago=marked("Play an earlier day’s puzzle, which does not count for your streak")
    )
    async def puzzle(
        self, interaction: discord.Interaction, days_ago: app_commands.Range[int, 0, MOST_DAYS_BACK] = 0
    ) -> None:
        async with self._context(interaction) as context:
            await puzzle.open_puzzle(context, days_ago)


def _cog_of(game: Game) -> type[GameCommands]:
    """discord.py takes a group's name from its class, so each game needs one."""

    about = worded(lambda: tr("Play {game}", game=game.card_file.title))

    base = CyclementalCommands if game is CYCLEMENTAL else GameCommands
    return new_class("Named", (base,), {"name": game.name, "group_description": about})


async def setup(bot: Bot) -> None:
    for game in GAMES.values():
        await bot.add_cog(_cog_of(game)(bot.app, game))
