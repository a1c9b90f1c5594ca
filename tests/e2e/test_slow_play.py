"""Playing over days: the reminder, and the screen of standing answers."""

from engine.table.time_limits import HOUR

SLOW = {"pace": "slow"}


async def test_a_slow_question_gets_one_reminder(world):
    await world.game("fire", "wood", options=SLOW)
    await world.wait(35 * HOUR)
    (first,) = world.pings
    await world.wait(2 * HOUR)
    (reminder,) = world.pings
    assert reminder.id != first.id
    assert reminder.pinged == [world.ana.id]
    assert "Reminder" in reminder
    await world.restart()
    await world.wait(10 * HOUR)
    assert [ping.id for ping in world.pings if "Reminder" in ping] == [reminder.id]
    assert await world.moves() == []


async def test_standing_answers_are_offered_after_a_first_turn_and_told_only_to_their_owner(world):
    await world.game("water nullify", "fire", options=SLOW, deck="wood wood wood")
    panel = world.ana.panel
    assert not panel.has("standing")
    await world.ana.play("end")
    await world.ana.click(panel, "standing")
    since = world.request_count
    await world.ana.click(panel, "standing-allow", "counter")
    await world.ana.choose(panel, "standing-keep", "nullify", "water")
    await world.ana.click(panel, "standing-on", "Turn on")
    assert {sent.reader for sent in world.requests(since)} == {world.ana.id}
    assert not panel.has("standing")

    await world.ben.play("attack fire @0")
    assert (await world.moves())[2] == "0 nullify"
    await world.restart()
    assert "standing answer" in await world.ana.click(world.board, "log")
    assert "standing answer" not in await world.ben.click(world.board, "log")
    assert "standing answer" not in await world.cleo.click(world.board, "log")
