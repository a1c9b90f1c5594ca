"""Moderators' commands, and leaderboards in public."""

import pytest

from data.naming import table_name
from data.store import Person
from engine.table.time_limits import DAY, HOUR
from tests.data.samples import finish
from tests.data.test_referee import rated


@pytest.fixture
async def mo(world):
    moderator = world.person("Mo", moderator=True)
    await world.settle()
    return moderator


def announced(world):
    return [screen.text for screen in world.screens() if "**Mo**" in screen.text and not screen.has("hand")]


async def test_every_referee_command_checks_for_a_moderator_itself(world):
    await world.won_game()
    (command,) = [one for one in await world.bot.tree.fetch_commands() if one.name == "referee"]
    assert command.default_member_permissions.manage_messages
    world.guild.set_command_permissions(command.id, {world.ana.actor: True})
    for name in ("void", "season", "log"):
        assert "Only a moderator" in (await world.ana.command(f"referee {name}")).text
    assert "Only a moderator" in (await world.ana.command("referee bar", user=world.ben)).text
    assert not await world.bot.app.referee.is_barred(world.guild.id, world.ben.id)


async def test_a_moderator_gives_a_stalling_players_seat_to_a_computer(world, mo):
    await world.game("fire", "water", "wood")
    await mo.command("referee replace", player=world.ana, in_public=True)
    assert "You have left" in (await world.ana.command("cyclemental hand")).text
    (told,) = announced(world)
    assert "gave the seat of **Ana**" in told
    assert "gave the seat of **Ana**" in (await mo.command("referee log")).text


async def test_a_barred_user_loses_their_seats_and_gets_none_until_the_bar_is_lifted(world, mo):
    await world.lobby(world.ana, world.ben)
    await mo.command("referee bar", user=world.ben, in_public=True)
    assert "Ben" not in world.board.text
    await world.restart()
    assert "barred you" in (await world.ben.click(world.board, "join")).text
    assert "barred you" in (await world.ben.command("cyclemental start", world.new_channel())).text
    assert "already barred" in (await mo.command("referee bar", user=world.ben)).text
    await mo.command("referee unbar", user=world.ben, in_public=True)
    await world.ben.click(world.board, "join")
    assert "Ben" in world.board.text
    assert ["barred **Ben**" in told for told in announced(world)] == [True, False]


@pytest.mark.parametrize("by_name", [False, True])
async def test_a_voided_game_stays_unrated_and_the_channel_is_told(world, mo, by_name):
    await world.won_game()
    table_id = world.result.table_id
    if by_name:
        question = await mo.command("referee void", table=f"Table {table_name(table_id).lower()}")
    else:
        question = await mo.choose(await mo.command("referee void"), "void-ask", str(table_id))
    assert "(provisional)" in (await world.ana.command("spellcraft stats")).text
    await mo.click(question, "void", in_public=True)
    figures = (await world.ana.command("spellcraft stats")).text
    assert "none yet" in figures
    assert "**Won:** 1" in figures
    assert "Voided" in world.result
    assert "provisional" not in world.result
    assert table_name(table_id) in announced(world)[0]
    assert "not among" in (await mo.command("referee void", table=table_name(table_id))).text


async def test_a_closed_season_has_its_winners_announced_and_can_still_be_read(world, mo):
    await world.won_game()
    first, second = await mo.command("referee season"), await mo.command("referee season")
    await mo.click(first, "season", in_public=True)
    assert "already closed" in (await mo.click(second, "season")).text
    (told,) = announced(world)
    assert "winners of season 1" in told
    assert "**1.** Ana" in told
    assert "No rated game yet in this season" in (await world.ben.command("spellcraft leaderboard")).text
    assert "**2.** Ben (you)" in (await world.ben.command("spellcraft leaderboard", season=1)).text
    assert "only in season 2" in (await world.ben.command("spellcraft leaderboard", season=3)).text


async def test_a_leaderboard_is_posted_for_all_without_its_readers_mark(world):
    await world.won_game()
    await world.ben.click(await world.ben.command("spellcraft leaderboard"), "leaderboard", in_public=True)
    (posted,) = [screen for screen in world.screens() if "leaderboard" in screen.text]
    assert "**2.** Ben ·" in posted.text


async def test_a_quiet_week_is_not_called_no_game_yet(world):
    await world.won_game()
    await world.wait(8 * DAY)
    assert (
        "No rated game in the last week"
        in (await world.ana.command("spellcraft leaderboard", period="week")).text
    )


@pytest.mark.parametrize("command", ["leave", "end"])
async def test_the_other_games_command_changes_nothing_and_names_the_right_one(world, command):
    await world.lobby(world.ana, game="spellcraft")
    assert f"/spellcraft {command}" in (await world.ana.command(f"cyclemental {command}")).text.replace(
        "\u200b", ""
    )
    assert "Ana" in world.board.text


async def test_a_moderator_cannot_void_a_game_that_they_lost(world, mo):
    world.ben = world.people[1] = mo
    await world.won_game()
    question = await mo.command("referee void", table=table_name(world.result.table_id))
    assert "another moderator" in (await mo.click(question, "void")).text
    assert len(await world.store.rating_changes(world.result.table_id)) == 2


async def test_a_bar_that_cannot_take_a_seat_says_why_and_another_moderator_can_finish_it(world, mo):
    world.ana = world.people[0] = mo
    await world.game("fire", "water")
    answer = await mo.command("referee bar", user=world.ben)
    assert f"<#{world.channel.id}>: This is a rated game of your own" in answer
    assert "barred **Ben**" in announced(world)[0]
    await world.person("Max", moderator=True).command("referee bar", user=world.ben, in_public=True)
    assert "You have left" in await world.ben.command("cyclemental hand")


async def test_a_barred_moderator_cannot_lift_their_own_bar(world, mo):
    await world.person("Max", moderator=True).command("referee bar", user=mo, in_public=True)
    assert "another moderator" in await mo.command("referee unbar", user=mo)
    assert "barred you" in await mo.command("cyclemental start")


async def test_a_replaced_player_cannot_sit_down_again_by_being_forgotten(world, mo):
    await world.lobby(world.ana, world.ben)
    await mo.command("referee replace", player=world.ben, in_public=True)
    await world.ben.click(await world.ben.command("cyclemental forget"), "forget")
    assert "removed" in await world.ben.click(world.board, "join")


async def store_duels(world, people):
    """The first beats the second, the third the fourth, and so on."""
    seated = [Person(0, person.id, "Earlier name", "seated") for person in people]
    for number in range(0, len(people), 2):
        game = finish(world.store, number + 1, rated(seated[number : number + 2]), guild_id=world.guild.id)
        await world.in_real_time(game)


async def test_a_ranking_shows_the_members_as_they_are_now(world):
    await store_duels(world, world.people[:2])
    assert "1. Ana" in await world.ben.command("cyclemental leaderboard")
    world.guild.remove_member(world.ana.actor)
    await world.wait(HOUR + 1)
    board = await world.ben.command("cyclemental leaderboard")
    assert "Ana" not in board
    assert "1. Ben" in board
    assert "place 1 of 1" in await world.ben.command("cyclemental stats")


async def test_a_member_whom_discord_does_not_answer_for_keeps_their_place(world):
    await store_duels(world, world.people[:2])
    world.fail("GET", f"/guilds/*/members/{world.ana.id}", 503)
    assert "1. Earlier name" in await world.ben.command("cyclemental leaderboard")


async def test_a_long_leaderboard_has_pages_and_a_podium_has_everyone_who_shares_a_place(world, mo):
    people = [world.person(f"Player {letter}") for letter in "ABCDEFGHIJKL"]
    await store_duels(world, people)
    board = await people[-1].command("cyclemental leaderboard")
    assert board.text.count("**1.**") == 6
    assert "7. Player L (you)" in board
    assert "Player J" not in board
    assert "7. Player J" in await people[-1].click(board, "ranking", "Next")
    await mo.click(await mo.command("referee season"), "season", in_public=True)
    assert announced(world)[0].count("**1.**") == 6


async def test_stats_shows_a_game_alone_under_its_level(world):
    await world.game(
        "energy earth", "water fire", game="spellcraft", computers=1, options={"level": "easy"}, hp=[9, 1]
    )
    await world.ana.command("spellcraft leave")
    assert "Easy: won 0, lost 1" in await world.ana.command("spellcraft stats")
