"""A database of schema 3, which every later version must open and resume.

`version-3.sqlite` was written by the bot itself and must never be edited or made again. Its one server has a
time zone, a finished night, and a channel for the daily puzzle. It holds a slow game in which Ana has left
standing answers, Cleo's invitation to Dev, Cleo's private game with a hint, and Ana's puzzle streak. Ben has
turned invitations off.
"""

import shutil
from pathlib import Path

import pytest

from engine.puzzles.daily import day_at
from engine.table.time_limits import DAY, HOUR
from tests.e2e.test_database_version_1 import play_to_the_end
from tests.e2e.world import NAMES

GUILD = 1 << 40


@pytest.fixture
async def world(world):
    """The server, channels and people that the database knows, an hour after it was written."""
    world.guild = world.with_id(GUILD, world.new_guild)
    world.channels = {id_: world.with_id(id_, world.new_channel) for id_ in range(11, 16)}
    world.people = [world.with_id(id_, world.person, name) for id_, name in enumerate(NAMES[:4], 21)]
    world.ana, world.ben, world.cleo, world.dev = world.people
    world.channel = world.channels[15]
    await world.settle()
    world.dealer.reseed(1)  # or the next table would get the id of the database's first
    old = Path(__file__).with_name("version-3.sqlite")
    await world.restart(after=HOUR, meanwhile=lambda: shutil.copyfile(old, world.database))
    return world


async def test_its_slow_game_keeps_its_standing_answers_and_is_played_out(world):
    world.channel = world.channels[11]
    await world.ana.command("cyclemental table")
    info = (await world.bot.app.registry.in_channel(11)).info
    assert info.standing[info.seat_of(world.ana.id)].defences == ("nullify", "petrify", "deflect", "freeze")
    await play_to_the_end(world, [world.ana, world.ben])


async def test_its_invitation_can_be_accepted_and_its_refusal_of_invitations_holds(world):
    assert "turned off for Ben" in await world.ana.command("cyclemental start", friend1=world.ben)
    world.channel = world.channels[12]
    await world.cleo.command("spellcraft table")
    await world.dev.click(world.board, "join")
    assert world.board.has("hand")


async def test_its_private_game_comes_back_and_is_still_marked_as_hinted(world):
    panel = await world.cleo.command("cyclemental hand")
    assert panel.has("hint")
    assert (await world.bot.app.registry.get(panel.table_id, GUILD)).info.hinted


async def test_its_night_points_streak_and_puzzle_channel_hold(world):
    assert "Night points" in await world.ana.command("spellcraft stats")
    assert (await world.bot.app.puzzles.score(world.ana.id, day_at(world.now))).streak == 1
    await world.wait(DAY)
    (announcement,) = world.screens(world.channels[13])
    assert "Solved yesterday by Ana." in announcement
