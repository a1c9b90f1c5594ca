"""What players read and press when people leave, stall, vote and play again."""

import pytest

from bot.screens.components.ids import control
from engine.games import GAMES
from engine.table.time_limits import MINUTE


async def a_round_played(world):
    await world.game("qi", "qi", deck="nullify " * 20)
    for person in (world.ana, world.ben):
        await person.play("end")


def result(world):
    return [screen for screen in world.screens() if screen.has("rematch")][-1]


async def test_the_last_player_takes_the_win_from_the_board(world):
    await a_round_played(world)
    await world.ben.command("cyclemental leave")
    assert "Ana can take the win" in world.board
    assert "rivals have all left" in await world.cleo.click(world.board, "claim")
    await world.ana.click(world.board, "claim")
    phrases = ("Ana won", "No rival was left", "Ana: 1116 (+116)", "Ben (left): 905", "Provisional")
    assert [phrase for phrase in phrases if phrase not in result(world)] == []
    assert "You won" in world.ana.panel


async def test_the_result_says_why_a_walkover_in_the_first_round_gave_no_points(world):
    await world.game("qi", "qi")
    await world.ben.command("cyclemental leave")
    assert "You won" in await world.ana.command("cyclemental end")
    assert "Nobody gains points" in result(world)
    assert "Ana: 1" not in result(world)


@pytest.mark.parametrize("ben", ["leaves", "never moves"])
async def test_a_computers_win_in_a_leavers_seat_crowns_nobody(world, ben):
    await world.game("water " * 5, "energy " * 5, game="spellcraft", hp=[1, 30], turn=1, deck="energy " * 30)
    if ben == "leaves":
        await world.ben.command("spellcraft leave")
    else:
        for _ in range(2):
            await world.wait(90)
            await world.ana.play("discard water")
    assert "A computer won in Ben’s seat" in world.result
    assert "Ben (left)" in world.result
    assert "Ben won" not in world.result
    assert "Ben won" not in world.board


async def test_the_leave_button_asks_first_and_staying_brings_the_hand_back(world):
    await world.game("fire", "wood")
    question = await world.ana.click(await world.ana.click(world.ana.panel, "options"), "leave")
    assert (await world.ana.click(question, "hand")).moves
    assert "(left)" not in world.board


async def test_options_give_more_time_and_lead_back_to_the_hand(world):
    await world.game("fire", "wood")
    deadline, options = world.board.deadline, await world.ana.click(world.ana.panel, "options")
    await world.ana.click(options, "more-time")
    assert world.board.deadline - deadline == 90
    assert "1 more time in" in options
    back = await world.ana.click(options, "hand")
    assert back.id == options.id
    assert back.moves


async def test_players_pause_and_go_on_by_agreement(world):
    await world.game("fire", "wood")
    await world.ana.click(await world.ana.click(world.ana.panel, "options"), "pause")
    assert "Pause the game? 1 of 2 agree: Ana" in world.board
    await world.ben.click(world.board, "pause")
    await world.wait(5 * MINUTE)
    assert "agreed on a break" in world.board
    assert world.ana.panel.moves == []
    for person in (world.ana, world.ben):
        await person.click(world.board, "resume")
    await world.ana.play("end")


async def test_a_lapsed_vote_leaves_the_board(world):
    await world.game("fire", "wood", options={"pace": "relaxed"})
    await world.wait(10)
    await world.ben.command("cyclemental end")
    await world.wait(5 * MINUTE - 5)
    assert world.board.has("agree")
    await world.wait(10)
    assert not world.board.has("agree")


async def test_a_timeout_is_told_on_the_board_the_panel_and_the_log(world):
    await world.game("fire", "wood")
    await world.wait(91)
    assert world.ana.panel.text.count("Time ran out") == 1
    for screen in (world.board, await world.cleo.click(world.board, "log")):
        assert "Time ran out for Ana" in screen


async def test_auto_pass_is_remembered_at_the_next_table(world):
    await world.game("fire", "wood")
    await world.ben.click(await world.ben.click(world.ben.panel, "options"), "auto-pass")
    world.channel = world.new_channel()
    await world.game("fire", "wood")
    await world.ana.play("attack fire @1")
    assert await world.moves() == ["0 attack fire @1", "1 pass"]


async def test_a_rematch_beside_a_strangers_lobby_is_one_table_in_a_thread_and_pings_once(world):
    await world.won_game()
    await world.cleo.command("spellcraft start")
    for person in (world.ana, world.ana, world.ben):
        await person.click(world.result, "rematch")
    (thread,) = world.channel.threads
    (board,) = world.boards(thread)
    assert "Ana" not in world.board
    assert board.has("hand")
    calls = [sent for sent in world.requests() if sent.method == "POST" and f"/{thread.id}/" in sent.path]
    assert sum(f"<@{world.ben.id}>: Ana asks for a rematch" in str(sent.json) for sent in calls) == 1


async def test_an_onlookers_rematch_is_not_the_players(world):
    await world.won_game()
    await world.cleo.click(world.result, "rematch")
    await world.ana.click(world.result, "rematch")
    assert "Ana" not in world.board
    assert len(world.channel.threads) == 1


async def test_rematches_of_two_keep_the_series_score_and_alternate_the_first_seat(world):
    await world.won_game()
    for first, score in [(world.ben, "Ben 1 · Ana 1"), (world.ana, "Ana 2 · Ben 1")]:
        await world.restart()
        world.ana.panel = await world.ana.click(world.result, "rematch")
        assert "Series after" in world.board
        world.dealer.stack(["energy", "water"], hp=[9, 1])
        world.ben.panel = await world.ben.click(world.result, "rematch")
        await first.play("play energy @1")
        assert score in world.result


@pytest.mark.parametrize("fate", ["closed", "purged"])
async def test_a_click_on_a_lobby_that_is_closed_or_gone_offers_a_new_table(world, game, fate):
    await world.lobby(world.ana, game=game)
    board, table_id = world.board, world.board.table_id
    await world.ana.command(f"{game} end")
    (answer,) = await world.at_once((world.ben, board, control("join", table_id + (fate == "purged"))))
    assert "closed" in answer
    offer = (
        answer.control("new-table", GAMES[game].card_file.title)
        if fate == "purged"
        else answer.control("rematch")
    )
    assert offer["label"].startswith("New table")
    assert (await world.ben.use(answer, offer)).has("start")
    assert [table.game for table in await world.store.open_in(world.guild.id)] == [game]


@pytest.mark.parametrize(
    ("options", "lobby", "reason"),
    [
        ({}, "Rated: it counts", None),
        ({"computers": 1}, "Unrated: a computer", "it began with a computer"),
        (
            {"rules": ("r.toml", b'name = "*Swift* 2"\nheal_cap = true')},
            "Unrated: these are not",
            "standard rules",
        ),
    ],
    ids=["standard", "a computer", "named rules"],
)
async def test_the_lobby_says_whether_it_is_rated_and_the_result_why_not(world, options, lobby, reason):
    people = world.people[: 2 - options.get("computers", 0)]
    await world.lobby(*people, game="spellcraft", **options)
    shown = [world.board.text]
    assert lobby in world.board
    world.dealer.stack(["energy", "water"], hp=[9, 1])
    await world.ana.click(world.ana.panel, "start")
    shown.append(world.board.text)
    await world.ana.play("play energy @1")
    assert reason in world.result if reason else "Unrated" not in world.result
    assert [r"\*Swift\* 2" in text for text in (*shown, world.result.text)] == ["rules" in options] * 3


async def test_the_lobby_panel_offers_the_lesson_until_a_player_has_finished_a_game(world):
    await world.lobby(world.ana, game="spellcraft")
    assert world.ana.panel.has("learn")
    world.channel = world.new_channel()
    await world.won_game()
    assert not (await world.ana.click(world.result, "rematch")).has("learn")
