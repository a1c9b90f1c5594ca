"""A database of schema 2, which every later version must open and resume.

`version-2.sqlite` was written by the bot itself and must never be edited or made again. Its one server is set
to German, is in its second season, and has barred a user. It holds a game with feedback, a slow game in the
middle of an invented spell, and a weekly night in its first round, with one of its two tables finished.
"""

import shutil
from pathlib import Path

import pytest

from engine.table.time_limits import HOUR
from tests.e2e.nights import Evening
from tests.e2e.test_database_version_1 import click_old, play_to_the_end
from tests.e2e.test_feedback import report
from tests.e2e.world import NAMES

GUILD, INVENTED = 1 << 40, 141627870021625
THREADS = (1456075073126400029, 1456075073126400032)


@pytest.fixture
async def world(world):
    """The server, channels and people that the database knows, an hour after it was written."""
    world.guild = world.with_id(GUILD, world.new_guild)
    world.channels = {id_: world.with_id(id_, world.new_channel) for id_ in range(11, 16)}
    for id_ in THREADS:
        world.with_id(id_, world.new_thread, world.channels[14])
    world.people = [world.with_id(id_, world.person, name) for id_, name in enumerate(NAMES[:5], 21)]
    world.ana, world.ben, world.cleo, world.dev, world.barred = world.people
    world.mo = world.with_id(30, world.person, "Mo", moderator=True)
    world.channel = world.channels[11]
    await world.settle()
    world.dealer.reseed(1)  # or the next table would get the id of the database's first
    old = Path(__file__).with_name("version-2.sqlite")
    await world.restart(after=HOUR, meanwhile=lambda: shutil.copyfile(old, world.database))
    return world


async def in_english(world, channel):
    world.channel = world.channels[channel]
    await world.mo.command("referee language", language="en")


async def test_its_seasons_bar_rulings_language_and_preference_hold(world):
    for season in (1, 2):
        assert "Ana · 1116" in (await world.cleo.command("spellcraft leaderboard", season=season)).text
    assert "barred you" in await world.barred.command("cyclemental start")
    log = (await world.mo.command("referee log")).text
    assert "barred" in log
    assert "season 1" in log
    await world.dev.command("cyclemental start")
    assert "Plätze" in world.board
    assert (await world.bot.app.registry.in_channel(11)).info.seats[0].auto_pass


async def test_its_feedback_is_in_the_report(world):
    page = await report(world)
    for phrase in ("Glass", "2.0 out of 5", "Far too short", "I never got a turn"):
        assert phrase in page.text


async def test_its_invented_spell_turns_the_old_menu_into_buttons_and_is_played_out(world):
    await in_english(world, 13)
    panel = await click_old(world, world.dev, f"menu:{INVENTED}:3:give:0:foot", "!give.5.")
    assert panel.controls("move")
    await world.cleo.command("cyclemental table")
    for phrase in ("Tithe test", "Cleo · 4 cards", "Dev · 6 cards"):
        assert phrase in world.board
    assert await world.moves() == ["0 tithe @1", "1 pass"]
    await play_to_the_end(world, [world.cleo, world.dev])


async def test_its_night_keeps_its_points_runs_to_a_champion_and_comes_back_next_week(world):
    await in_english(world, 14)
    evening = Evening(world)
    evening.director = world.mo
    await world.ana.command("spellcraft night")
    assert "Dev · **70**" in evening.notice.text
    for _ in ("round 2", "the final"):
        await evening.play()
        await evening.desk("next")
    await evening.play()
    await world.wait(6)
    assert len(evening.champions) == 1
    assert ["Every week at 20:00" in notice for notice in evening.notices] == [False, True]
