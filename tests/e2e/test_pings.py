"""Who is pinged, who is spared, and who is called to a table."""

import pytest

from engine.table.time_limits import HOUR, MINUTE

VORTEX = "vortex water water water"
SLOW = {"pace": "slow"}


def pinged(world):
    return [sorted(ping.pinged) for ping in world.pings]


async def test_a_ping_is_plain_text_that_names_the_game_and_the_move(world):
    await world.game("fire", "wood")
    await world.wait(31)
    (turn,) = world.pings
    assert turn.stored.content.startswith(f"<@{world.ana.id}>: your turn in Cyclémental")
    await world.ana.play("attack fire @1")
    await world.wait(11)
    assert all(
        ping.stored.content.startswith(f"<@{world.ben.id}>: your move in Cyclémental") for ping in world.pings
    )
    assert [ping.has("hand") for ping in world.pings] == [True]


async def test_players_who_keep_up_are_never_pinged_however_long_a_round_takes(world):
    await world.game("fire", "wood", "metal", "earth")
    since = world.request_count
    for person in world.people[:4] * 2:
        await world.wait(25)
        await person.play("end")
    assert not [sent for sent in world.requests(since) if sent.method == "POST" and "/channels/" in sent.path]


async def test_someone_who_needed_their_ping_gets_the_next_at_once(world):
    await world.game("fire", "wood")
    await world.wait(40)
    await world.ana.play("end")
    await world.wait(25)
    await world.ben.play("end")
    assert pinged(world) == [[world.ana.id]]


async def test_nobody_is_pinged_in_the_midst_of_their_turn(world):
    await world.game("fire", "wood")
    await world.wait(25)
    await world.ana.click(world.board, "log")
    await world.wait(19)
    assert pinged(world) == []
    await world.wait(2)
    assert pinged(world) == [[world.ana.id]]


async def test_a_slow_tables_grace_is_not_hours_long(world):
    await world.game("fire", "wood", options=SLOW)
    await world.wait(2 * MINUTE)
    assert pinged(world) == [[world.ana.id]]


async def test_a_shared_question_pings_only_those_who_are_elsewhere(world):
    await world.game("water water water", "wood", "metal", options=SLOW)
    await world.wait(6 * MINUTE)
    await world.ben.click(world.board, "hand")
    await world.ana.play(VORTEX)
    assert pinged(world) == [[world.cleo.id]]
    await world.wait(HOUR)
    assert pinged(world) == [[world.cleo.id]]


@pytest.mark.parametrize("ben_passes", [False, True])
async def test_no_later_ping_tells_who_answered_a_shared_question(world, ben_passes):
    await world.game("water water water", "wood", "nullify", options=SLOW)
    await world.wait(6 * MINUTE)
    await world.ana.play(VORTEX)
    if ben_passes:
        await world.ben.play("pass")
    await world.cleo.play("nullify")
    await world.ana.play("end")
    assert pinged(world) == [[world.ben.id]]


async def test_a_late_deal_calls_those_who_wandered_off_once_until_each_has_had_a_turn(world):
    await world.lobby(world.ben, world.ana, world.cleo, pace="slow")
    await world.wait(9 * MINUTE)
    world.dealer.stack(["fire", "wood", "metal"])
    await world.ben.click(world.ben.panel, "start")
    (call,) = world.pings
    assert pinged(world) == [[world.ana.id, world.cleo.id]]
    assert "has begun" in call
    world.ana.panel = await world.ana.click(call, "hand")
    await world.restart()
    assert [ping.id for ping in world.pings if "has begun" in ping] == [call.id]
    for person in (world.ben, world.ana, world.cleo):
        person.panel = await person.click(world.board, "hand")
        await person.play("end")
    assert not [ping for ping in world.pings if "has begun" in ping]


async def test_the_call_to_a_deal_stands_for_the_first_ping_even_across_a_restart(world, monkeypatch):
    await world.lobby(world.ana, world.ben, pace="slow")
    await world.wait(9 * MINUTE)
    monkeypatch.setattr("secrets.SystemRandom.shuffle", lambda self, seats: seats.reverse())
    await world.ana.click(world.ana.panel, "start")
    await world.restart()
    await world.wait(10 * MINUTE)
    assert pinged(world) == [[world.ben.id]]


async def test_a_prompt_deal_calls_nobody(world):
    await world.game("fire", "wood")
    assert pinged(world) == []


async def test_a_ping_whose_nonce_is_spent_is_not_sent_for_ever(world):
    await world.game("fire", "wood", options=SLOW)
    world.fail("POST", "/channels/*/messages", 404, 10008, times=None)
    since = world.request_count
    await world.wait(HOUR)
    assert sum(sent.method == "POST" for sent in world.requests(since)) == 1


async def test_a_ping_that_discord_refuses_holds_up_no_other(world, faults):
    await world.lobby(world.ana, world.ben, pace="slow")
    await world.wait(9 * MINUTE)
    world.fail("POST", "/channels/*/messages", 400, 200000, times=2)  # also in its plainest form
    await world.wait(2 * MINUTE)
    assert pinged(world) == [[world.ana.id]]
    assert "your turn" in world.pings[0]
    assert faults.take()
