"""The slash commands. Every game gets the same ones, under its own name."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Literal

import aiohttp
import discord
from discord import app_commands
from discord.app_commands import Choice

from bot._delivery.reply import replying
from bot._looks import after, figures, reference
from bot._looks.lobby import pace_words
from bot._venue import Venue
from bot.client import _Bot
from cogs import _playing
from cogs._opening import Wish, open_table
from cogs._visit import Visit
from data._errors import Refusal
from data._store import StoredTable
from engine import _rulesfile
from engine._core.game import PLAYERS, Game
from engine._core.rules import Rules
from engine._core.typed import check_size
from engine._games import GAMES
from engine._table.paces import DAY, PACES
from engine._table.sheet import Guest, Sheet
from engine._table.stored import from_stored

_PERIODS = {"week": 7 * DAY, "month": 30 * DAY, "year": 365 * DAY}
_MOST_CHOICES = 25
_FRIEND = "Reserve a seat for a friend"


class GameCommands(app_commands.Group):
    def __init__(self, venue: Venue, game: Game) -> None:
        super().__init__(name=game.name, description=f"Play {game.card_file.title}", guild_only=True)
        self._venue, self._game = venue, game

    @asynccontextmanager
    async def _visit(self, interaction: discord.Interaction) -> AsyncIterator[Visit]:
        async with replying(self._venue.outlet, interaction) as reply:
            yield Visit(self._venue, reply)

    async def _find_table(self, visit: Visit, action: str) -> None:
        visit.action, visit.detail = action, "dealt"
        visit.found = await self._venue.hall.in_channel(visit.reply.channel_id)
        if visit.found is None:
            raise Refusal("No table is open here. The start command opens one, and tables lists the others.")
        await visit.arrive()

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
        async with self._visit(interaction) as visit:
            friends = [friend for friend in (friend1, friend2, friend3, friend4, friend5) if friend]
            if any(friend.bot for friend in friends):
                raise Refusal("A seat cannot be reserved for a bot. The computers option seats mine.")
            chosen = (
                await self._read(rules)
                if rules
                else await self._venue.default_rules(visit.reply.guild_id, self._game)
            )
            guests = [Guest(friend.id, friend.display_name) for friend in friends]
            pace_name = next(name for name in PACES if name == pace)
            await open_table(visit, Wish(chosen, pace_name, computers, level, guests, thread))

    async def _read(self, attachment: discord.Attachment) -> Rules:
        check_size(attachment.size, _rulesfile.MAX_BYTES, "A rules file")
        try:
            content = await attachment.read()
        except (discord.HTTPException, aiohttp.ClientError, OSError):
            raise Refusal("I could not download that rules file. Attach it again.") from None
        return _rulesfile.read_rules_file(content, self._game).rules

    @app_commands.command(description="Show your hand and your moves, privately")
    async def hand(self, interaction: discord.Interaction) -> None:
        async with self._visit(interaction) as visit:
            await self._find_table(visit, "hand")
            await _playing.hand(visit)

    @app_commands.command(description="Post the board again, at the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        async with self._visit(interaction) as visit:
            await self._find_table(visit, "table")
            visit.presenter.board.repost()
            await visit.reply.note("The board is on its way down.")

    @app_commands.command(description="Give up your seat; after the deal that counts as a loss")
    async def leave(self, interaction: discord.Interaction) -> None:
        async with self._visit(interaction) as visit:
            await self._find_table(visit, "leave")
            await _playing.leave(visit)

    @app_commands.command(
        description="End this table with no result, if the others agree or you are a moderator"
    )
    async def end(self, interaction: discord.Interaction) -> None:
        async with self._visit(interaction) as visit:
            await self._find_table(visit, "end")
            await _playing.end(visit)

    @app_commands.command(description="Learn the game, with this table's house rules")
    async def rules(self, interaction: discord.Interaction) -> None:
        async with self._visit(interaction) as visit:
            rules, table_id = await self._venue.rules_at(
                visit.reply.guild_id, visit.reply.channel_id, self._game
            )
            await visit.reply.open(reference.guide(rules, table_id, 0))

    @app_commands.command(description="Look up a card or a combo")
    @app_commands.describe(name="Its name, or the start of it")
    async def card(self, interaction: discord.Interaction, name: str) -> None:
        async with self._visit(interaction) as visit:
            rules, _ = await self._venue.rules_at(visit.reply.guild_id, visit.reply.channel_id, self._game)
            names = self._game.card_file.entry_names
            found = names.search(name)
            await visit.reply.open(reference.card(rules, found[0] if found else names.read(name)))

    @card.autocomplete("name")
    async def _card_names(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        cards = self._game.card_file
        return [
            Choice(name=cards.entries[key].name, value=key)
            for key in cards.entry_names.search(typed)[:_MOST_CHOICES]
        ]

    @app_commands.command(description="List this server's open tables")
    async def tables(self, interaction: discord.Interaction) -> None:
        async with self._visit(interaction) as visit:
            stored = await self._venue.store.open_in(visit.reply.guild_id)
            await visit.reply.open(reference.tables(_sheets(stored), self._game.name))

    @app_commands.command(description="Show a player's games and rating in this server")
    @app_commands.describe(player="Whose figures; your own by default")
    async def stats(self, interaction: discord.Interaction, player: discord.User | None = None) -> None:
        async with self._visit(interaction) as visit:
            who = player or interaction.user
            standings = await self._venue.store.standings(visit.reply.guild_id, self._game.name)
            await visit.reply.open(figures.stats(self._game, who.id, who.display_name, standings))

    @app_commands.command(description="Show this server's best players")
    @app_commands.describe(period="All time by default")
    async def leaderboard(
        self, interaction: discord.Interaction, period: Literal["week", "month", "year", "all"] = "all"
    ) -> None:
        async with self._visit(interaction) as visit:
            since = self._venue.clock.now() - _PERIODS[period] if period in _PERIODS else None
            standings = await self._venue.store.standings(visit.reply.guild_id, self._game.name, since)
            named = period if period in _PERIODS else None
            await visit.reply.open(figures.leaderboard(self._game, named, standings, interaction.user.id))

    @app_commands.command(description="Step through a finished game, with all hands face up")
    async def replay(self, interaction: discord.Interaction) -> None:
        async with self._visit(interaction) as visit:
            stored = await self._venue.store.finished_in(visit.reply.guild_id, self._game.name, _MOST_CHOICES)
            await visit.reply.open(
                after.replay_list(_sheets(stored), self._venue.clock.now(), self._game.name)
            )

    @app_commands.command(description="Remove your id, name and figures from the bot")
    async def forget(self, interaction: discord.Interaction) -> None:
        async with self._visit(interaction) as visit:
            await visit.reply.open(figures.forget_question(self._venue.settings.privacy_url))


def _sheets(stored: Iterable[StoredTable]) -> list[Sheet]:
    """One damaged table must not hide the others."""
    sheets = []
    for table in stored:
        with suppress(Refusal, ValueError, LookupError, OSError):
            sheets.append(from_stored(table))
    return sheets


async def setup(bot: _Bot) -> None:
    for game in GAMES.values():
        bot.tree.add_command(GameCommands(bot.venue, game))
