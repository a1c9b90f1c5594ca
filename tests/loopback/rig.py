"""The real bot and simulated people, in a hurry."""

import asyncio
import sys
from contextlib import asynccontextmanager

import pytest

from benchmarks.loopback import HURRIED, BotProcess, Config, Loopback
from benchmarks.people import Crowd, Habits, audit, reading

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")

PATIENCE = 60  # only a failing test waits this long
BRISK = Habits(patience=1)


@asynccontextmanager
async def running(env=None, **options):
    async with (
        Loopback(Config.unlimited()) as discord,
        BotProcess(discord, HURRIED | (env or {}), **options) as bot,
    ):
        await bot.wait_ready()
        yield Crowd(discord, habits=BRISK), bot


def seat(crowd, game="cyclemental", people=2, channel=None, **options):
    discord = crowd.discord
    return crowd.party(channel or discord.channel(discord.guild()), game, people, **options)


async def play_a_little(crowd, moves=2):
    """Until each party has made that many more moves, and is at rest in mid-game with its board up."""

    async def play(party):
        enough = party.moves + moves
        while not (party.moves >= enough and party.awaited and party.board):
            await party.step()

    async with asyncio.timeout(PATIENCE):
        await asyncio.gather(*map(play, crowd.parties))


async def play_out(crowd, bot):
    """Every game in play must end in a result, with no promise broken."""
    tables = [party.table for party in crowd.parties if party.table]
    assert tables
    assert await crowd.finish(PATIENCE) == []
    assert [(await stored(bot, table)).table.status for table in tables] == ["finished"] * len(tables)
    assert (await audit(crowd, bot)).breaches() == {}


async def stored(bot, table):
    async with reading(bot) as store:
        return await store.load(table)


async def command(crowd, bot, *args, env=None):
    """Another cyclemental command, with the bot's settings and folder: its status and output."""
    async with BotProcess(crowd.discord, bot.env | (env or {}), directory=bot.directory, args=args) as tool:
        return await tool.wait(PATIENCE), tool.output()
