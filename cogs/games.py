"""The slash commands. Every game gets the same ones, under its own name."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Literal

import aiohttp
import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.client import Bot
from bot.delivery.reply import replying
from bot.screens import reference, replay, stats, tables
from bot.screens.lobby import pace_words
from bot.venue import Venue
from cogs.context import Context
from cogs.handlers import moves, seating
from cogs.handlers.opening import Wish, open_table
from data.errors import Refusal
from data.store import StoredTable
from engine import rules_files
from engine.core.game import PLAYERS, Game
from engine.core.rules import Rules
from engine.core.text_files import check_size
from engine.games import GAMES
from engine.table.info import Guest, TableInfo
from engine.table.paces import DAY, PACES
from engine.table.stored import from_stored

_PERIODS = {"week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}
_MOST_CHOICES = 25
_FRIEND = "Reserve a seat for a friend"


@app_commands.guild_only()
class GameCommands(commands.GroupCog):
    def __init__(self, venue: Venue, game: Game) -> None:
        self._venue, self._game = venue, game

    @asynccontextmanager
    async def _context(self, interaction: discord.Interaction) -> AsyncIterator[Context]:
        async with replying(self._venue.delivery, interaction) as reply:
            yield Context(self._venue, reply)

    async def _find_table(self, context: Context, action: str) -> None:
        context.action, context.detail = action, "dealt"
        context.found = await self._venue.registry.in_channel(context.reply.channel_id)
        if context.found is None:
            raise Refusal("No table is open here. The start command opens one, and tables lists the others.")
        await context.arrive()

    @app_commands.command(description="Open a table and take the first seat")
    @app_commands.describe(
        pace="How long players get",
        computers="How many computers to seat",
        thread="Open the table in a new thread",
        level="How well the computers play",
        rules="A rules file (TOML) with house rules",
        **{f"friend{number}": _FRIEND for number in range(1, PLAYERS[-1])},
    )
    @app_commands.choices(pace=[Choice(name=f"{name}: {pace_words(name)}", value=name) for name in PACES])
    async def start(
        self,
        interaction: discord.Interaction,
        pace: str = "live",
        computers: app_commands.Range[int, 0, 5] = 0,
        thread: bool = False,
        level: Literal["easy", "normal", "hard"] = "normal",
        rules: discord.Attachment | None = None,
        friend1: discord.User | None = None,
        friend2: discord.User | None = None,
        friend3: discord.User | None = None,
        friend4: discord.User | None = None,
        friend5: discord.User | None = None,
    ) -> None:
        async with self._context(interaction) as context:
            friends = [friend for friend in (friend1, friend2, friend3, friend4, friend5) if friend]
            if any(friend.bot for friend in friends):
                raise Refusal("A seat cannot be reserved for a bot. The computers option seats mine.")
            chosen = (
                await self._read(rules)
                if rules
                else await self._venue.default_rules(context.reply.guild_id, self._game)
            )
            guests = [Guest(friend.id, friend.display_name) for friend in friends]
            pace_name = next(name for name in PACES if name == pace)
            await open_table(context, Wish(chosen, pace_name, computers, level, guests, thread))

    async def _read(self, attachment: discord.Attachment) -> Rules:
        check_size(attachment.size, rules_files.MAX_BYTES, "A rules file")
        try:
            content = await attachment.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal("I could not download that rules file. Attach it again.") from None
        return rules_files.read_rules_file(content, self._game).rules

    @app_commands.command(description="Show your hand and your moves, privately")
    async def hand(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await self._find_table(context, "hand")
            await moves.hand(context)

    @app_commands.command(description="Post the board again, at the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await self._find_table(context, "table")
            context.presenter.board.repost()
            await context.reply.note("The board is on its way down.")

    @app_commands.command(description="Give up your seat; after the deal that counts as a loss")
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await self._find_table(context, "leave")
            await seating.leave(context)

    @app_commands.command(
        description="End this table with no result, if the others agree or you are a moderator"
    )
    async def end(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await self._find_table(context, "end")
            await seating.end(context)

    @app_commands.command(description="Learn the game, with this table's house rules")
    async def rules(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            rules, table_id = await self._venue.rules_at(
                context.reply.guild_id, context.reply.channel_id, self._game
            )
            await context.reply.open(reference.guide(rules, table_id, 0))

    @app_commands.command(description="Look up a card or a combo")
    @app_commands.describe(name="Its name, or the start of it")
    async def card(self, interaction: discord.Interaction, name: str) -> None:
        async with self._context(interaction) as context:
            rules, _ = await self._venue.rules_at(
                context.reply.guild_id, context.reply.channel_id, self._game
            )
            names = self._game.card_file.entry_names
            found = names.search(name)
            await context.reply.open(reference.card(rules, found[0] if found else names.read(name)))

    @card.autocomplete("name")
    async def _card_names(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        cards = self._game.card_file
        return [
            Choice(name=cards.entries[key].name, value=key)
            for key in cards.entry_names.search(typed)[:_MOST_CHOICES]
        ]

    @app_commands.command(description="List this server's open tables")
    async def tables(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            stored = await self._venue.store.open_in(context.reply.guild_id)
            await context.reply.open(tables.tables(_infos(stored), self._game.name))

    @app_commands.command(description="Show a player's games and rating in this server")
    @app_commands.describe(player="Whose figures; your own by default")
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        async with self._context(interaction) as context:
            who = player or interaction.user
            standings = await self._venue.store.standings(context.reply.guild_id, self._game.name)
            await context.reply.open(stats.stats(self._game, who.id, who.display_name, standings))

    @app_commands.command(description="Show this server's best players")
    @app_commands.describe(period="All time by default")
    async def leaderboard(
        self, interaction: discord.Interaction, period: Literal["week", "month", "year", "all"] = "all"
    ) -> None:
        async with self._context(interaction) as context:
            since = self._venue.clock.now() - _PERIODS[period] if period in _PERIODS else None
            standings = await self._venue.store.standings(context.reply.guild_id, self._game.name, since)
            named = period if period in _PERIODS else None
            await context.reply.open(stats.leaderboard(self._game, named, standings, interaction.user.id))

    @app_commands.command(description="Step through a finished game, with all hands face up")
    async def replay(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            stored = await self._venue.store.finished_in(
                context.reply.guild_id, self._game.name, _MOST_CHOICES
            )
            await context.reply.open(
                replay.replay_list(_infos(stored), self._venue.clock.now(), self._game.name)
            )

    @app_commands.command(description="Remove your id, name and figures from the bot")
    async def forget(self, interaction: discord.Interaction) -> None:
        async with self._context(interaction) as context:
            await context.reply.open(stats.forget_question(self._venue.settings.privacy_url))


def _infos(stored: Iterable[StoredTable]) -> list[TableInfo]:
    """One damaged table must not hide the others."""
    infos = []
    for table in stored:
        with suppress(Refusal, ValueError, LookupError, OSError):
            infos.append(from_stored(table))
    return infos


def _cog_of(game: Game) -> type[GameCommands]:
    """discord.py takes a group's name from its class, so each game needs one."""

    class Named(GameCommands, name=game.name, description=f"Play {game.card_file.title}"):
        pass

    return Named


async def setup(bot: Bot) -> None:
    for game in GAMES.values():
        await bot.add_cog(_cog_of(game)(bot.venue, game))
