"""A game from outside the source gets everything that ours have, with no change to shared code."""

import pytest

from bot.screens.games import PRESENTATIONS
from engine.games import GAMES
from engine.records import read_record
from tests import third_game
from tests.e2e.players import Players


@pytest.fixture(autouse=True)
def snowballs():
    """Before the bot starts, which autouse fixtures are."""
    third_game.install()
    yield
    del GAMES["snowballs"], PRESENTATIONS["snowballs"]


@pytest.mark.parametrize(("humans", "computers"), [(2, 0), (2, 2)])
async def test_it_is_played_to_its_end_by_clicks_across_a_restart(unabridged, world, humans, computers):
    ana, people = world.ana, world.people[:humans]
    await world.lobby(*people, game="snowballs", computers=computers)
    assert "The first to 6 points wins" in world.ben.panel
    assert (await ana.click(ana.panel, "settings")).controls()
    await ana.click(ana.panel, "start")
    assert len(ana.panel.pictures) == 1
    for action in ("pile", "log", "rules", "options"):
        ana.panel = await ana.click(await ana.click(ana.panel, action), "hand")
        assert "Your hand" in ana.panel

    players = Players(world, people)
    await players.play(2)
    await world.restart(after=60)
    await players.play()

    assert "won!" in world.result
    replay = await ana.click(world.result, "replay")
    record = read_record(world.download(await ana.click(replay, "record")))
    state, _ = record.replay()
    assert state.points[state.result().winner] >= 6
    assert "Score 2" in (await ana.command("snowballs card", name="ice")).text.title()
    assert "Snowballs" in await ana.command("snowballs stats")
