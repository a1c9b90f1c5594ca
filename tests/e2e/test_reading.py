"""The pile, the guide, the log and replays, and the way back from each."""

import threading

import pytest

from engine import language
from engine import replay as review
from tests.engine.catalogues import catalogue_of

RULES = b"""
copies = { freeze = 0 }
new.tithe = { name = "Tithe", kind = "spell", copies = 2, effect = [{ give = 1 }] }
"""


async def test_the_pile_is_listed_and_any_card_is_looked_up_from_the_panel(world):
    await world.game("fire", "wood", discard=["metal", "metal", "freeze"])
    screen = await world.ana.click(world.ana.panel, "pile")
    assert all(words in screen for words in ("3 cards", "Metal ×2", "Freeze"))
    await world.ana.use(screen, screen.controls("pile")[1], ["wood-absorb"])
    assert "Striker · 2 in the deck" in screen
    await world.ana.click(screen, "pile", "Pile")
    assert "Metal ×2" in screen


@pytest.mark.parametrize("action", ["pile", "log", "rules"])
async def test_a_player_goes_back_to_a_live_panel_and_a_spectator_closes(world, action):
    await world.game("fire", "wood")
    screen = await world.ben.click(world.ben.panel, action)
    assert [part["label"] for part in screen.controls() if part.get("label") == "Back"] == ["Back"]
    assert (await world.ben.click(screen, "hand", "Back")).id == screen.id
    await world.ana.play("end")
    assert "Your turn" in screen

    screen = await world.cleo.click(world.board, "log" if action == "log" else "rules")
    before = world.request_count
    await world.cleo.click(screen, "close")
    assert world.requests(before)[-1].method == "DELETE"


@pytest.mark.parametrize("command", [{}, {"name": "Fire"}])
async def test_back_leads_to_a_lobbys_panel_too(world, command):
    await world.lobby(world.ana, computers=1)
    screen = await world.ana.command("cyclemental card" if command else "cyclemental rules", **command)
    await world.ana.click(screen, "hand", "Back")
    assert screen.has("start")


async def test_card_follows_the_tables_rules(world):
    await world.lobby(world.ana, rules=("mine.toml", RULES))
    assert await world.ben.complete("cyclemental card", "name", "tith") == {"Tithe": "tithe"}
    assert "Freeze" not in await world.ben.complete("cyclemental card", "name", "freeze")
    assert "Spell · 2 in the deck" in await world.ben.command("cyclemental card", name="Tithe")
    assert "not in play" in await world.ben.command("cyclemental card", name="Freeze")


@pytest.fixture
def a_little_italian(monkeypatch):
    italian = catalogue_of("it", {("", "Red Pocket"): ("Busta rossa",)})
    monkeypatch.setattr(language, "languages", lambda: ("en", "it"))
    monkeypatch.setattr(language, "catalogue", {"en": catalogue_of("en", {}), "it": italian}.get)
    language.nearest_language.cache_clear()
    yield
    language.nearest_language.cache_clear()


async def test_card_finds_a_card_by_its_english_or_its_local_name(world, a_little_italian):
    reader = world.person("Zoé", locale="it")
    for typed in ("bust", "red po"):
        assert (await reader.complete("cyclemental card", "name", typed))["Busta rossa"] == "red-pocket"
        assert "Busta rossa" in await reader.command("cyclemental card", name=typed)


async def test_the_log_and_the_replay_tell_a_timeout(world):
    await world.game("energy earth", "water fire", game="spellcraft", hp=[9, 1])
    await world.ana.play("play earth")
    await world.wait(130)
    await world.ana.play("play energy @1")
    assert "Time ran out for Ben" in await world.ana.click(world.ana.panel, "log")
    replay = await world.ana.click(world.result, "replay")
    await world.ana.use(replay, replay.controls("replay")[0], ["2"])
    assert "Turn 2 of 3" in replay
    assert "Time ran out for Ben" in replay


async def test_a_game_is_replayed_once_and_off_the_event_loop(world, monkeypatch):
    threads, replayed = [], review.Replay
    monkeypatch.setattr(
        review, "Replay", lambda record: threads.append(threading.current_thread()) or replayed(record)
    )
    await world.won_game()
    replay = await world.cleo.click(world.result, "replay")
    for label in ("Next", "Last", "First"):
        await world.cleo.click(replay, "replay", label)
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()

    monkeypatch.setattr(review, "_CARDS_KEPT", 1)
    await world.restart()  # with room for one replay
    await world.cleo.click(replay, "replay", "Next")
    threads.clear()
    await world.won_game()
    await world.cleo.click(world.result, "replay")
    await world.cleo.click(replay, "replay", "Next")
    assert len(threads) == 2


async def test_a_turn_can_be_typed(world):
    await world.won_game()
    replay = await world.cleo.click(world.result, "replay")
    for typed, shown in ((" 2 ", "Turn 2 of 3"), ("99", "Turn 3 of 3"), ("two", "whole number")):
        (form,) = await world.at_once((world.cleo, replay, f"replay:{replay.table_id}:ask"))
        assert shown in await world.cleo.fill(form, turn=typed)


async def test_the_replay_list_tells_games_of_the_same_players_apart(world):
    for _ in range(2):
        await world.won_game()
    first, second = (await world.cleo.command("spellcraft replay")).control("replays")["options"]
    assert first["label"] == "Ana and Ben"
    assert first["emoji"]["name"] == "🏆"
    assert "3 turns" in first["description"]
    assert first["description"] != second["description"]
