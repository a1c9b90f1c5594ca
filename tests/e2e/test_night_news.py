"""Picking a night's start, and what those who signed up are told."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from engine.table.time_limits import HOUR, MINUTE
from tests.e2e.nights import Evening, controls, press

TOKYO = ZoneInfo("Asia/Tokyo")


@pytest.fixture
def evening(world):
    return Evening(world)


def in_tokyo(world, days, hour, minute=0):
    """The form's fields for that time, and the moment that they mean."""
    local = datetime.fromtimestamp(world.now, TOKYO) + timedelta(days=days)
    local = local.replace(hour=hour, minute=minute, second=0, microsecond=0)
    return {
        "day": [local.date().isoformat()],
        "hour": [str(hour)],
        "minute": [str(minute)],
    }, local.timestamp()


def told(world, phrase):
    return [screen for screen in world.screens() if screen.pinged and phrase in screen]


async def test_any_other_start_opens_a_form_in_the_servers_zone_which_is_chosen_once(world, evening):
    assert "time zone" in await world.ana.command("cyclemental night", start="tonight 10:30 London")
    (zone,) = (await world.ana.complete("cyclemental night", "timezone", "japan")).values()
    await world.ana.command("cyclemental night", start="pick", timezone=zone)
    await world.cleo.command("cyclemental night", start="pick", timezone="Europe/Paris")
    assert world.screens() == []
    await world.restart()
    form = await world.ben.command("cyclemental night", start="tonight 10:30 London", rounds=2)
    refused = await world.ben.fill(form, **in_tokyo(world, 0, 0)[0])
    assert "has passed" in refused
    fields, moment = in_tokyo(world, 1, 22, 30)
    await world.ben.fill(await world.ben.click(refused, "night-pick"), **fields)
    assert f"<t:{moment:.0f}:F>" in evening.notice
    assert "2 rounds" in evening.notice


async def test_a_form_from_before_a_restart_opens_no_night_with_other_options(world):
    form = await world.ana.command("cyclemental night", start="pick", timezone="Asia/Tokyo")
    await world.restart()
    assert "expired" in await world.ana.fill(form, **in_tokyo(world, 1, 20)[0])
    assert world.screens() == []


async def test_those_who_signed_up_are_reminded_once_and_can_drop_out_from_there(world, evening):
    await evening.open(world.people[:5], start="in 2h")
    await world.restart(after=100 * MINUTE)
    assert world.pings == []
    await world.wait(6 * MINUTE)
    await world.restart()
    (reminder,) = told(world, "starts")
    assert set(reminder.pinged) == {person.id for person in world.people[:5]}
    await press(world.ana, reminder, "leave")
    assert "Signed up: 4" in evening.notice
    assert len(told(world, "starts")) == 1
    await world.wait(15 * MINUTE)
    assert "Round 1 of 3" in evening.notice


async def test_a_moved_start_is_announced_once_and_reminded_of_again(world, evening):
    await evening.open(world.people[:2], start="in 10m", timezone="Asia/Tokyo")
    desk = await evening.desk("add-time", "add-time")
    fields, moment = in_tokyo(world, 2, 20)
    await evening.director.fill(await evening.director.click(desk, "night-pick"), **fields)
    await world.wait(MINUTE)
    (moved,) = world.pings
    assert f"new start: <t:{moment:.0f}:F>" in moved
    assert set(moved.pinged) == {world.ana.id, world.ben.id}
    await world.restart(after=moment - world.now - 10 * MINUTE)
    assert len(told(world, "starts")) == 1
    await evening.desk("ask-end", "end")
    (called_off,) = [
        one.message for one in world.requests() if "called off" in one.message.get("content", "")
    ]
    assert set(called_off["allowed_mentions"]["users"]) == {str(world.ana.id), str(world.ben.id)}


async def test_a_director_cannot_ping_the_players_or_open_nights_without_end(world, evening):
    await evening.open(world.people[:1], start="in 1h")
    assert "Try again in" in await evening.desk(*["add-time"] * 7)
    for _ in range(3):
        await evening.desk("ask-end", "end")
        for screen in world.screens():
            world.delete_message(screen)
        answer = await evening.open([])
    assert "opened several nights" in answer
    await world.wait(HOUR)
    assert "Sign-up is open" in await evening.open([])


async def test_time_added_in_a_pause_shows_and_players_are_called_back_after_a_long_one(world, evening):
    await evening.begin(world.people[:4])
    desk = await evening.desk()
    taps = [(evening.director, desk, controls(desk, "pause")[0]["custom_id"])] * 5
    assert not any("Try again" in answer for answer in await world.at_once(*taps))
    assert "30 min on the clock" in desk
    assert "35 min on the clock" in await evening.desk("add-time")
    assert "35 min on the clock" in evening.notice
    await world.wait(3 * MINUTE)
    await evening.desk("resume")
    assert len(told(world, "goes on")[0].pinged) == 4


async def test_hand_in_the_nights_channel_gives_the_panel_or_says_where_one_stands(world, evening):
    await evening.open(world.people[:4])
    assert "You are signed up" in await world.ana.command("spellcraft hand")
    await press(evening.director, evening.notice, "start")
    panel = await world.ana.command("spellcraft hand")
    assert panel.table_id == world.boards(evening.threads[0])[-1].table_id
    assert panel.has("options")
    assert "not signed up" in await world.people[5].command("spellcraft hand")


async def test_a_barred_director_loses_the_night_and_their_place_on_it(world, evening):
    await evening.open([evening.director, world.ana])
    await world.person("Mo", moderator=True).command("referee bar", user=evening.director, in_public=True)
    assert "Dira" not in evening.notice
    assert "Signed up: 1" in evening.notice
    assert not controls(await press(evening.director, evening.notice, "desk"), "start")
