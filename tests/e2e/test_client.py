"""The bot itself: how it is made, and what it tells Discord about its commands."""

import discord

from bot.client import create_bot
from engine.games import GAMES
from tests.e2e.players import Players

COMMANDS = "start hand table rules card tables leave end stats leaderboard replay forget"


def syncs(world):
    return [sent.json for sent in world.requests() if sent.method == "PUT"]


async def test_create_bot_needs_no_token_and_neither_connects_nor_opens_a_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    bot = create_bot()
    assert isinstance(bot, discord.Client)
    assert not bot.is_ready()
    assert [*tmp_path.iterdir()] == []
    assert not any([bot.intents.members, bot.intents.presences, bot.intents.message_content])


async def test_both_games_have_the_same_commands_for_guild_installs_alone(world):
    (synced,) = syncs(world)
    challenges = ["Challenge to Cyclémental", "Challenge to Spellcraft"]
    assert [group["name"] for group in synced] == [*GAMES, "referee", *challenges]
    for group in synced[: len(GAMES)]:
        assert {command["name"] for command in group["options"]} >= set(COMMANDS.split())
    for group in synced:
        assert group["contexts"] == [0]
        assert group["integration_types"] == [0]


async def test_commands_are_synced_only_when_they_have_changed(world, monkeypatch):
    await world.restart()
    assert len(syncs(world)) == 1
    monkeypatch.delitem(GAMES, "spellcraft")
    await world.restart()
    assert [len(synced) for synced in syncs(world)] == [5, 3]


async def test_all_but_pings_are_components_v2_and_no_log_line_holds_a_secret(world, caplog):
    for package in ("bot", "cogs", "data", "engine"):
        caplog.set_level("DEBUG", package)
    await world.lobby(world.ana, world.ben)
    await world.ana.click(world.board, "start")
    world.fail("PATCH", "*", 503, times=3)
    await Players(world, [world.ana, world.ben]).play(20)
    messages = [sent.message for sent in world.requests() if "components" in sent.message]
    assert all(bool(message["flags"] & 1 << 15) != ("content" in message) for message in messages)
    table = (await world.store.load(world.board.table_id)).table
    tokens = [sent.path.split("/")[3] for sent in world.requests() if sent.reader]
    assert f"Table {table.id % 0x10000:04X}:" in caplog.text
    assert not [
        secret for secret in (str(table.seed), *tokens, *await world.moves()) if secret in caplog.text
    ]
