"""A night whose message is deleted, whose players vanish, or whose options do not fit together."""

import pytest

from engine.table.time_limits import DAY, MINUTE
from tests.e2e.nights import Evening, controls, press


@pytest.fixture
def evening(world):
    return Evening(world)


async def test_a_round_too_short_for_a_no_show_to_time_out_is_refused(world):
    assert "at least 11520 minutes" in await world.ana.command("cyclemental night", pace="slow", minutes=600)
    assert world.screens() == []
    await world.ana.command("cyclemental night", pace="relaxed", minutes=20)
    assert len(world.screens()) == 1


@pytest.mark.parametrize("stage", ["sign-up", "round", "restart"])
async def test_a_deleted_message_comes_back_unasked(world, evening, stage):
    await evening.open(world.people[:4], pace="slow")
    if stage != "sign-up":
        await press(evening.director, evening.notice, "start")
    world.delete_message(evening.notice)
    if stage == "restart":
        await world.restart()
    await world.wait(MINUTE + 1)
    assert "Ana" in evening.notice.text


async def test_a_quiet_sign_up_is_checked_less_and_less_and_an_ended_night_not_at_all(world, evening):
    await evening.open([], start="in 2 days")
    asked = world.request_count
    await world.wait(DAY / 4)
    assert world.request_count - asked < 30
    world.delete_message(evening.notice)
    await world.wait(30 * MINUTE)
    await evening.desk("ask-end", "end")
    asked = world.request_count
    await world.wait(DAY)
    assert world.request_count == asked


async def test_in_the_last_round_nobody_is_sent_to_a_sign_up_that_is_gone(world, evening):
    await evening.begin(world.people[:6], rounds=1, table_size=6)
    (thread,) = evening.threads
    assert "If you reach the final" in world.screens(thread)[0]
    await world.ana.command("spellcraft leave", thread)
    await press(world.ben, evening.notice, "drop")
    await evening.play()
    assert "missed or left your game" in await press(world.ana, evening.notice, "me")
    await evening.desk("next")
    assert controls(evening.notice, "join") == []
    assert "💤" not in evening.notice
    for person in (world.ana, world.ben):
        assert "no more games" in await press(person, evening.notice, "me")


async def test_a_final_that_nobody_came_to_decides_nothing_and_its_board_says_why_it_closed(world, evening):
    await evening.begin(world.people[:4], table_size=2, rounds=1)
    await evening.play()
    await world.wait(10 * MINUTE)
    assert "Final standings" in evening.notice
    assert "The final decides" not in evening.notice
    assert "Time was called" in world.boards(evening.threads[0])[-1]


async def finish_while_shut_out(world, evening):
    await evening.begin(world.people[:4], table_size=4, rounds=1)
    await world.deny("send_messages")
    await evening.play()
    await world.wait(10 * MINUTE)
    assert evening.champions == []


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_champion_who_could_not_be_posted_is_posted_unasked_once_that_is_allowed(
    world, evening, restarts
):
    await finish_while_shut_out(world, evening)
    if restarts:
        await world.restart()
    await world.deny()
    await world.wait(30 * MINUTE)
    assert len(evening.champions) == 1


async def test_a_champion_is_given_up_after_a_day_of_refusals(world, evening):
    await finish_while_shut_out(world, evening)
    asked = world.request_count
    await world.wait(DAY + 60 * MINUTE)
    assert world.request_count - asked < 150
    await world.restart()
    asked = world.request_count
    await world.wait(DAY)
    assert world.request_count == asked
