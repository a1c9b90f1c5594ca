"""The Review button, the Hint, and the offer of the next level."""

import pytest

from engine.coach import review as reviewing
from engine.coach import reviews
from tests.e2e.screens import words


@pytest.fixture(autouse=True)
def reviewed(monkeypatch):
    """The seats whose reviews have been worked out, in short steps."""
    seats = []
    monkeypatch.setattr(reviewing, "_A_STEP", 6000)
    monkeypatch.setattr(reviews, "review", lambda *args: seats.append(args[1]) or reviewing.review(*args))
    return seats


async def blunder(world):
    """Ana heals instead of knocking Ben out, and loses."""
    await world.game("energy water", "energy fire", game="spellcraft", hp=[1, 3])
    await world.ana.play("play water")
    await world.ben.play("play energy @0")


async def test_a_review_shows_that_it_is_working_and_then_a_mistake_that_opens_in_the_replay(world, reviewed):
    await blunder(world)
    before = world.request_count
    screen = await world.ana.click(world.result, "review")
    first, *later = world.requests(before)
    assert "Reviewing the game" in words(first.message)
    assert {request.reader for request in (first, *later)} == {world.ana.id}
    assert "1 clear mistake" in screen
    assert "It knocks Ben out" in screen
    assert screen.pictures

    await world.ana.click(screen, "replay", "Turn 1")
    assert "Turn 1 of 2" in screen
    await world.ana.click(screen, "review")
    assert "1 clear mistake" in screen
    assert reviewed == [0]


async def test_each_player_gets_their_own_review_and_a_spectator_only_the_chart(world):
    await blunder(world)
    winner = await world.ben.click(world.result, "review")
    assert "No clear mistakes" in winner
    assert "Best move, turn 2" in winner
    spectator = await world.cleo.click(world.result, "review")
    assert "You did not play in this game" in spectator
    assert spectator.pictures


async def test_a_game_that_is_still_on_has_no_review(world, reviewed):
    await world.game("fire", "wood")
    (answer,) = await world.at_once((world.cleo, world.board, f"review:{world.board.table_id}:"))
    assert "Only a finished game" in answer
    assert not reviewed


async def test_a_refused_review_can_be_asked_for_again_even_after_a_restart(world, monkeypatch):
    await blunder(world)
    with monkeypatch.context() as busy:
        busy.setattr(reviews, "_MOST_WAITING", 0)
        screen = await world.ana.click(world.result, "review")
    assert "Try again in a minute" in screen
    await world.restart()
    await world.ana.click(screen, "review")
    assert "1 clear mistake" in screen


async def test_a_hint_names_a_move_and_its_reason_and_marks_the_game(world):
    await world.game("fire qi", "qi qi qi", computers=1)
    table_id = world.board.table_id
    await world.ana.click(world.ana.panel, "hint")
    assert "Attack with 🔥 Fire →" in world.ana.panel
    assert "it takes a Qi from" in world.ana.panel
    assert await world.moves() == []
    await world.restart()
    assert (await world.bot.app.registry.get(table_id, world.guild.id)).info.hinted


async def test_there_is_no_hint_with_another_person_at_the_table(world):
    await world.game("fire qi", "wood qi", "qi", computers=1)
    assert not world.ana.panel.has("hint")
    await world.at_once((world.ana, world.ana.panel, f"hint:{world.board.table_id}:"))
    assert "A hint is for when you play alone" in world.ana.panel
    assert "Attack with 🔥 Fire →" not in world.ana.panel


async def win_alone(world, hint=False):
    await world.game(
        "energy fire", "fire", game="spellcraft", computers=1, options={"level": "easy"}, hp=[9, 1]
    )
    if hint:
        await world.ana.click(world.ana.panel, "hint")
    await world.ana.play("play energy @1")
    return "Next level: normal" in world.result


async def test_the_third_win_without_a_hint_offers_the_next_level(world):
    offered = [await win_alone(world, hint) for hint in (False, True, False, False)]
    assert offered == [False, False, False, True]
    assert "Next level: normal" in world.ana.panel
    panel = await world.ana.click(world.result, "rematch", "Next level")
    assert (await world.bot.app.registry.get(panel.table_id, world.guild.id)).info.level == "normal"
