"""After the game: the result, rematches, figures, replays, and being forgotten."""

import asyncio
import json
import re

import pytest

from bot.cli import main
from bot.screens.components.ids import control
from data.errors import Refusal
from engine.games.spellcraft.rules.state import SpellcraftState
from engine.table.time_limits import DAY, MINUTE
from tests.e2e.players import Players


async def test_the_result_names_the_winner_tells_the_story_and_shows_rating_changes(world, unabridged):
    await world.won_game()
    result = world.result
    assert all(phrase in result for phrase in ("Ana won", "3 turns", "Ana knocked out Ben"))
    assert re.search(r"Ana.*\(\+\d+\)\n.*Ben.*\(−\d+\)", result.text)
    assert len(world.download(result)) > 1000
    assert result.pinged == []
    assert world.ana.panel.moves == []
    assert not world.board.has("hand")


async def test_cyclementals_result_tells_how_qi_was_won(world):
    await world.game("qi qi fire fire nullify", "qi nullify", options={"rules": ("r.toml", b"hand_size = 4")})
    for person, move in [(0, "ignite fire fire @1"), (1, "nullify"), (0, "nullify")]:
        await world.people[person].play(move)
    while not world.screens()[-1].has("replay"):
        person = next(person for person in (world.ana, world.ben) if person.panel.moves)
        await person.play("pass" if "Pass" in [part.get("label") for part in person.panel.moves] else "end")
    for phrase in ("Ana won", "Ignite took the last of them from Ben", "Unrated"):
        assert phrase in world.result


async def test_a_result_that_a_crash_cut_off_is_posted_once_after_the_restart(world):
    await world.game("energy", "water", game="spellcraft", hp=[9, 1])
    world.fail("POST", "/channels/*/messages", 503)
    await world.ana.play("play energy @1")
    assert len(world.screens()) == 1
    for _ in range(2):
        await world.restart()
    assert len(world.screens()) == 2
    assert "Games: 1" in await world.ana.command("spellcraft stats")


async def test_rematch_opens_one_lobby_with_the_same_settings_and_seats_kept(world):
    await world.game("energy", "water", game="spellcraft", hp=[9, 1], options={"pace": "relaxed"})
    await world.ana.play("play energy @1")
    await world.restart(after=DAY)
    await world.ben.click(world.result, "rematch")
    assert all(phrase in world.board for phrase in ("Ana (invited)", "relaxed", "Spellcraft"))
    await world.ana.click(world.result, "rematch")
    assert world.board.has("hand")
    assert len(await world.store.open_in(world.guild.id)) == 1


async def test_two_who_press_rematch_together_sit_at_one_table(world):
    await world.won_game()
    rematch = world.result.control("rematch")["custom_id"]
    answers = await world.at_once((world.ana, world.result, rematch), (world.ben, world.result, rematch))
    assert [answer.has("options") for answer in answers] == [True, True]
    assert len(await world.store.open_in(world.guild.id)) == 1


async def test_a_lone_players_rematch_is_dealt_at_once(world):
    await world.game("energy", "water", game="spellcraft", computers=1, hp=[9, 1])
    await world.ana.play("play energy @1")
    assert (await world.ana.click(world.ana.panel, "rematch")).moves


async def test_a_lone_players_double_tap_on_rematch_gives_one_game(world):
    await world.game("energy", "water", game="spellcraft", computers=1, hp=[9, 1])
    await world.ana.play("play energy @1")
    for _ in range(2):
        assert (await world.ana.click(world.result, "rematch")).moves
    assert len(await world.store.open_in(world.guild.id)) == 1


async def test_a_leaver_whose_seat_was_taken_can_open_the_next_table(world):
    await world.game(*["qi"] * 6, computers=4)
    await world.ana.command("cyclemental leave")
    await world.cleo.click(world.board, "join")
    (request,) = [ping for ping in world.pings if ping.has("let-in")]
    await world.ben.click(request, "let-in", "Let them in")
    await world.person("Mo", moderator=True).command("cyclemental end")
    assert (await world.ana.click(world.board, "rematch")).has("start")


async def test_a_rematch_stays_in_its_thread(world):
    await world.ana.command("spellcraft start", thread=True, computers=1)
    (thread,) = world.channel.threads
    world.ana.panel = await world.ana.command("spellcraft hand", thread)
    world.dealer.stack(["energy", "water"], hp=[9, 1])
    await world.ana.click(world.ana.panel, "start")
    await world.ana.click(world.ana.panel, "move", "damage")
    await world.ana.click(world.ana.panel, "rematch")
    assert [table.channel_id for table in await world.store.open_in(world.guild.id)] == [thread.id]


async def test_rematch_does_not_seat_anyone_at_another_games_lobby(world):
    await world.won_game()
    await world.cleo.command("cyclemental start")
    assert "Your table is open in" in await world.ana.click(world.result, "rematch")
    assert "Ana" not in world.board


async def test_stats_are_kept_for_each_server_and_game(world):
    await world.won_game()
    own, other = (
        await world.ana.command("spellcraft stats"),
        await world.ana.command("spellcraft stats", player=world.ben),
    )
    assert "Won: 1" in own
    assert "place 1 of 2" in own
    assert "Lost: 1" in other
    assert "not finished" in await world.ana.command("cyclemental stats")
    elsewhere = world.new_guild()
    visitor = world.person("Zed", guild=elsewhere)
    assert "Ana" not in await visitor.command("spellcraft leaderboard", world.new_channel(elsewhere))


async def test_the_leaderboard_covers_its_period(world):
    await world.won_game()
    await world.wait(8 * DAY)
    for period, listed in (("week", False), ("month", True), ("year", True), ("all", True)):
        board = await world.cleo.command("spellcraft leaderboard", period=period)
        assert bool(re.search(r"1\..*Ana.*\n.*2\..*Ben", board.text)) == listed


async def test_a_replay_steps_through_the_turns_with_all_hands_face_up(world):
    await world.won_game()
    replay = await world.cleo.click(world.result, "replay")
    assert all(card in replay for card in ("Energy", "Earth", "Water", "Fire"))
    for label, heading in (("Next", "Turn 1 "), ("Last", "Turn 3 "), ("Back", "Turn 2 "), ("First", "deal")):
        assert (await world.cleo.click(replay, "replay", label)).id == replay.id
        assert heading in replay


async def test_the_replay_command_lists_finished_games_and_their_record_replays(
    world, game, tmp_path, capsys
):
    assert "No game" in await world.ana.command(f"{game} replay")
    rules = {"cyclemental": b"qi_to_win = 2", "spellcraft": b"hit_points = 3"}[game]
    await world.lobby(world.ana, game=game, computers=1, rules=("short.toml", rules))
    await world.ana.click(world.ana.panel, "start")
    await Players(world, [world.ana]).play()
    await world.restart(after=DAY)
    games = await world.ben.command(f"{game} replay")
    replay = await world.ben.choose(games, "replays", *games.values("replays"))
    (path := tmp_path / "game.json").write_bytes(world.download(await world.ben.click(replay, "record")))

    assert main(["replay", str(path), "--json"]) == 0
    record, winner = json.loads(path.read_bytes()), json.loads(capsys.readouterr().out)["winner"]
    assert f"{record['names'][winner]} won" in world.result
    assert str(world.ana.id) not in str(record)


async def test_a_game_is_replayed_once_however_often_its_record_is_asked_for(world, monkeypatch):
    await world.won_game()
    replay = await world.ana.click(world.result, "replay")
    monkeypatch.delattr(SpellcraftState, "apply")
    record = json.loads(world.download(await world.ana.click(replay, "record")))
    assert record["names"][record["result"]["winner"]] == "Ana"


@pytest.mark.parametrize("action", ["leaderboard", "replay", "record"])
async def test_each_user_waits_for_one_slow_read_at_a_time(world, monkeypatch, action):
    await world.won_game()
    app, asked, both_asked = world.bot.app, [], asyncio.Event()
    if action == "leaderboard":
        custom_id, read = control(action, 0, "spellcraft", "all", 1), (app.members, "current")
    else:
        custom_id, read = control(action, world.result.table_id), (app.replays, "of")
    ana, ben = (world.ana, world.result, custom_id), (world.ben, world.result, custom_id)

    async def slow(*where):
        asked.append(where)
        if len(asked) == 2:
            both_asked.set()
        await both_asked.wait()
        raise Refusal("Read.")

    with monkeypatch.context() as patch:
        patch.setattr(*read, slow)
        answers = await world.at_once(ana, ana, ana, ben)
    assert ["Read." in answer for answer in answers] == [True, False, False, True]
    assert "still looking up" in answers[1]
    assert len(asked) == 2
    assert "Won: 1" in await world.ana.command("spellcraft stats")


async def test_a_record_that_cannot_be_attached_is_not_replayed(world, monkeypatch):
    await world.won_game()
    await world.deny("attach_files")
    monkeypatch.delattr(SpellcraftState, "apply")
    (answer,) = await world.at_once((world.ana, world.result, control("record", world.result.table_id)))
    assert "Attach Files" in answer


async def prying(world, person, screen, table_id):
    clicks = [(control(action, table_id),) for action in ("replay", "record")]
    clicks.append((control("replays"), str(table_id)))
    return [(await world.at_once((person, screen, *click)))[0].text for click in clicks]


@pytest.mark.parametrize("state", ["playing", "paused", "ended early"])
async def test_a_game_that_did_not_finish_has_no_replay_and_no_record(world, state):
    await world.game("qi", "qi", deck="nullify " * 20)
    if state == "paused":
        await world.wait(10 * MINUTE)
    elif state == "ended early":
        await world.person("Mo", moderator=True).command("cyclemental end")
    answers = await prying(world, world.ana, world.board, world.board.table_id)
    assert all("Only a finished game" in answer for answer in answers)
    assert "No game" in await world.ana.command("cyclemental replay")


async def test_another_server_gets_no_replay_and_no_record(world):
    await world.won_game()
    elsewhere = world.new_guild()
    visitor = world.person("Zed", guild=elsewhere)
    note = await visitor.command("spellcraft replay", world.new_channel(elsewhere))
    assert "No game" in note
    assert all("gone" in answer for answer in await prying(world, visitor, note, world.board.table_id))


def on_disk(world):
    return b"".join(path.read_bytes() for path in world.database.parent.glob("bot.db*") if path.is_file())


async def test_forget_asks_first_then_removes_a_user_and_leaves_the_others_games_whole(world):
    world.ben = world.people[1] = world.person("Benedicta")
    await world.won_game()
    await world.ben.click(await world.ben.command("cyclemental forget"), "keep")
    assert "Benedicta" in await world.ana.command("spellcraft leaderboard")

    await world.ben.click(await world.ben.command("cyclemental forget"), "forget")
    assert "not finished" in await world.ben.command("spellcraft stats")
    assert "Won: 1" in await world.ana.command("spellcraft stats")
    replay = await world.ana.click(world.result, "replay")
    record = world.download(await world.ana.click(replay, "record")).decode()
    shown = [await world.ana.command(f"spellcraft {command}") for command in ("leaderboard", "replay")]
    assert "Benedicta" not in record + "".join(screen.text for screen in (replay, *shown))
    await world.bot.close()
    assert b"Benedicta" not in on_disk(world)


async def test_forgetting_in_mid_game_hands_the_seat_to_a_computer(world):
    await world.game("qi", "qi", "qi")
    await world.ana.click(await world.ana.command("cyclemental forget"), "forget")
    assert "Ana" not in world.board
    assert "Ana" not in world.ben.panel
    assert world.ben.panel.moves
    assert world.ana.panel.controls() == []


@pytest.mark.parametrize("while_down", [False, True])
async def test_a_servers_tables_close_when_it_removes_the_bot_and_its_data_goes_in_30_days(world, while_down):
    await world.won_game()
    finished = world.board.table_id
    await world.lobby(world.ana, pace="slow")
    if while_down:
        await world.restart(meanwhile=world.remove_bot)
    else:
        world.remove_bot()
        await world.settle()
    assert await world.store.open_in(world.guild.id) == []
    await world.wait(29 * DAY)
    assert await world.store.load(finished)
    await world.wait(2 * DAY)
    assert await world.store.load(finished) is None
    assert await world.store.guild_ids() == set()


async def test_a_server_that_invites_the_bot_back_in_time_keeps_its_figures(world):
    await world.won_game()
    world.remove_bot()
    await world.settle()
    await world.wait(10 * DAY)
    world.invite_bot_again()
    await world.settle()
    await world.wait(60 * DAY)
    assert len(await world.store.standings(world.guild.id, "spellcraft")) == 2


async def test_the_leaderboard_looks_up_nobody_who_has_just_played(world):
    await world.won_game()
    since = world.request_count
    assert "Ben" in await world.cleo.command("spellcraft leaderboard")
    assert [request.path for request in world.requests(since) if "/members/" in request.path] == []
