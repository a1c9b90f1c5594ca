"""A database of the first release, which every later version must open and resume.

`version-1.sqlite` was written by the bot itself and must never be edited or made again. It has one
server, whose default for Cyclémental is the Aggressive preset, and in it a finished rated game of
Spellcraft, a slow lobby, a slow game of Spellcraft, and a live game of Cyclémental in mid-chain.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from engine.table.time_limits import HOUR
from tests.e2e.players import Players
from tests.e2e.world import NAMES

GUILD, FINISHED, MID_CHAIN, SPELLCRAFT = 1 << 40, 51557030307488, 141627870021625, 203255396838366
BOARDS = {12: 1456074695639040002, 13: 1456074989240320001, 14: 1456074989240320007}
PING = 1456075412865024000


@pytest.fixture
async def world(world):
    """The server, channels and people that the database knows, an hour after it was written."""
    world.guild = world.with_id(GUILD, world.new_guild)
    world.channels = {id_: world.with_id(id_, world.new_channel) for id_ in range(11, 15)}
    world.people = [world.with_id(id_, world.person, name) for id_, name in enumerate(NAMES[:3], 21)]
    world.ana, world.ben, world.cleo = world.people
    await world.settle()
    world.dealer.reseed(1)  # or the next table would get the id of the database's first
    old = Path(__file__).with_name("version-1.sqlite")
    await world.restart(after=HOUR, meanwhile=lambda: shutil.copyfile(old, world.database))
    return world


async def click_old(world, person, custom_id, *values):
    """A button from before, on a private message that stands in for the panel that it was on."""
    (answer,) = await world.at_once((person, await person.command("cyclemental tables"), custom_id, *values))
    return answer


async def play_to_the_end(world, people):
    for person in people:
        person.panel = await person.click(world.board, "hand")
    await Players(world, people).play()
    assert "won" in world.result


async def test_its_game_in_mid_chain_takes_the_old_button_and_is_played_out_and_rated(world):
    world.channel = world.channels[14]
    for phrase in ("Turn 4", "Ignite", "Petrify"):
        assert phrase in world.board
    assert "Deflect" in await world.ana.command("cyclemental hand")
    await click_old(world, world.ana, f"move:{MID_CHAIN}:10:!deflect..2")
    assert (await world.moves())[9:] == ["0 deflect @2"]
    await play_to_the_end(world, world.people)
    assert len(await world.store.rating_changes(MID_CHAIN)) == 3


async def test_its_game_of_spellcraft_keeps_its_house_rules_and_its_computer(world):
    world.channel = world.channels[12]
    panel = await click_old(world, world.cleo, f"move:{SPELLCRAFT}:5:!play.1.")
    assert "4 HP" in next(line for line in panel.text.replace("**", "").splitlines() if "You ·" in line)
    for phrase in ("Quick", "Tiger"):
        assert phrase in world.board
    assert (await world.bot.app.registry.in_channel(12)).info.pace_name == "slow"
    await play_to_the_end(world, [world.ben, world.cleo])


async def test_its_lobby_keeps_its_host_its_rules_and_its_reserved_seat(world):
    world.channel = world.channels[13]
    await world.ben.command("cyclemental table")
    for phrase in ("Ana (invited)", "Free-for-all", "Tiger"):
        assert phrase in world.board
    await world.ana.click(world.board, "join")
    await world.cleo.click(world.board, "start")
    assert world.board.has("hand")


async def test_its_saved_messages_are_the_ones_that_the_bot_edits_and_deletes(world):
    world.channel = world.channels[14]
    await click_old(world, world.ana, f"move:{MID_CHAIN}:10:!pass..")
    for channel in (12, 13):
        await world.ana.command("cyclemental table", world.channels[channel])
    touched = {sent.path for sent in world.requests() if sent.method in ("PATCH", "DELETE")}
    assert touched >= {
        f"/channels/{channel}/messages/{id_}" for channel, id_ in [*BOARDS.items(), (14, PING)]
    }
    assert world.screens(world.channels[11]) == []


async def test_its_figures_and_its_finished_game_can_be_read(world):
    world.channel = world.channels[11]
    assert re.search(r"Ana.*1116.*\n.*Ben.*905", (await world.cleo.command("spellcraft leaderboard")).text)
    assert "Won: 1" in await world.ana.command("spellcraft stats")
    replay = await click_old(world, world.cleo, f"replay:{FINISHED}:")
    record = json.loads(world.download(await world.cleo.click(replay, "record")))
    assert record["names"] == ["Ana", "Ben"]
    assert record["result"] == {"winner": 0}
    assert len(record["moves"]) == 51


async def test_its_server_default_still_applies(world):
    world.channel = world.channels[11]
    await world.ben.command("cyclemental start")
    assert "Aggressive" in world.board
