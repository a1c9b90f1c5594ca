"""Game night, as its players and its director see it."""

import csv
import io
import re

import pytest

from bot.screens.night import posts
from engine.table.time_limits import MINUTE
from tests.e2e.nights import Evening, controls, press


@pytest.fixture
def evening(world):
    return Evening(world)


async def test_a_night_from_sign_up_to_champion(world, evening):
    people = world.people[:6]
    await evening.open(people, rounds=1, table_size=3)
    assert all(person.name in evening.notice.text for person in people)
    assert "director" in await press(world.ana, evening.notice, "start")
    await press(evening.director, evening.notice, "start")

    pinged = [
        user for thread in evening.threads for screen in world.screens(thread) for user in screen.pinged
    ]
    assert sorted(pinged) == sorted(person.id for person in people)
    assert [f"<#{thread.id}>" in evening.notice for thread in evening.threads] == [True, True]
    (call,) = [s for thread in evening.threads for s in world.screens(thread) if world.ana.id in s.pinged]
    assert f"playing in <#{call.channel_id}>" in await press(world.ana, evening.notice, "me")
    assert (await world.ana.click(call, "hand")).has("options")

    standings = evening.notice
    await evening.play(evening.threads[0])
    assert standings.text.count("✅") == 1
    assert standings.text.count("▶️") == 1
    assert "70 · 1 win" in standings
    assert not any(screen.has("rematch") for screen in world.screens(evening.threads[0]))
    await evening.play()
    assert "The final begins" in standings
    await world.wait(61)
    await evening.play()
    (champion,) = evening.champions
    assert evening.notice.id == standings.id
    assert len(evening.threads) == 2
    assert len(champion.pictures) == 1
    results = world.download(await press(world.ben, champion, "csv"))
    rows = list(csv.DictReader(io.StringIO(results.decode("utf-8-sig"))))
    assert len(rows) == 6
    assert rows[0]["final_place"] == "1"
    assert f"{rows[0]['name']} is the champion" in champion

    (winner,) = [person for person in people if person.name == rows[0]["name"]]
    figures = await winner.command("spellcraft stats")
    assert "Night points: 70, place 1 of 6, from 1 night" in figures
    assert "1 championship" in figures
    board = await world.ben.click(await world.ben.command("spellcraft leaderboard"), "ranking")
    assert re.search(rf"1\.\*\* {winner.name}.* · 70 · 1 night · 🏆", board.text)


async def test_the_results_file_arrives_with_pictures_off(world, evening):
    await world.restart(pictures=False)
    await evening.begin(world.people[:4], rounds=1, final=False)
    await evening.play()
    assert b"Ana" in world.download(await press(world.ben, evening.notice, "csv"))


async def test_with_no_options_a_night_has_three_rounds_of_four_and_a_final(world, evening, game):
    await world.ana.command(f"{game} night")
    assert "3 rounds of 30 min at tables of 4, then a final" in evening.notice
    assert "already open" in await world.ben.command("spellcraft night")
    assert len(world.screens()) == 1


@pytest.mark.parametrize("denied", ["Create Public Threads", "Send Messages in Threads", "Send Messages"])
async def test_a_missing_permission_is_named_before_sign_up_opens(world, denied):
    await world.deny(denied.lower().replace(" ", "_"))
    assert denied in await world.ana.command("cyclemental night")
    assert world.screens() == []


async def test_a_full_bot_opens_no_night_but_seats_one_that_is_open(world, evening):
    await world.restart(max_tables=1)
    await evening.open(world.people[:4])
    elsewhere = world.new_channel()
    await world.people[5].command("cyclemental start", elsewhere)
    assert "full" in await world.ana.command("cyclemental night", elsewhere)
    await press(evening.director, evening.notice, "start")
    assert f"<#{evening.threads[0].id}>" in evening.notice


async def test_a_thread_cannot_hold_a_night(world):
    await world.ana.command("cyclemental start", thread=True)
    assert "ordinary text channel" in await world.ben.command("cyclemental night", world.channel.threads[0])


async def test_the_desk_pauses_adds_time_drops_corrects_and_ends(world, evening):
    await evening.begin(world.people[:5], table_size=2, pace="relaxed")
    assert "director" in await press(world.ana, evening.notice, "desk")
    ends = evening.notice.deadline
    await evening.desk("add-time", "pause")
    assert "Paused" in evening.notice
    assert "Paused" in world.boards(evening.threads[0])[-1]
    await evening.desk("resume")
    assert evening.notice.deadline == pytest.approx(ends + 10 * MINUTE, abs=1)
    await evening.play()

    assert "Ana is dropped" in await press(evening.director, await evening.desk("players"), "remove", "1")
    assert "Ana 🚫" in evening.notice
    assert "The director dropped Ana" in world.pings[-1]
    assert world.pings[-1].pinged == [world.ana.id]
    assert "been dropped" in await press(world.ana, evening.notice, "join")
    await press(evening.director, await evening.desk("players"), "restore", "1")
    assert "next round" in await press(world.ana, evening.notice, "join")

    await evening.desk("ask-end", "end")
    (champion,) = evening.champions
    assert "only a moderator" in await evening.desk()
    assert not controls(await evening.desk(), "results")
    evening.director = world.person("Mo", moderator=True)
    for table in (0, 1):
        menu = await evening.desk("results")
        step = await press(
            evening.director, menu, "result", controls(menu, "result")[0]["options"][table]["value"]
        )
        last = controls(step, "order")[-1]["label"]
        await press(evening.director, await press(evening.director, step, "order", label=last), "correct")
        assert f"A moderator corrected a result (Round 1 of 3). The order is now: {last}." in world.pings[-1]
        for screen in (evening.notice, champion):
            assert re.search(rf"{last} (🚫 )?✏️ · \*\*70", screen.text)
    log = await evening.director.command("referee log")
    assert "Dira dropped Ana" in log
    assert "Mo corrected" in log
    assert len(evening.champions) == 1


async def test_a_table_is_warned_once_even_across_a_restart_and_then_time_is_called(world, evening):
    await evening.begin(world.people[:4], pace="relaxed", minutes=20)
    await world.wait(17 * MINUTE)
    await world.restart()
    assert sum("Time is called" in screen for screen in world.screens(evening.threads[0])) == 1
    await world.wait(3 * MINUTE)
    assert "time called" in evening.notice


async def test_deleted_standings_come_back_at_the_next_result_or_by_the_command(world, evening):
    await evening.begin(world.people[:4])
    world.delete_message(evening.notice)
    await world.ana.command("spellcraft night", evening.threads[0])
    world.delete_message(evening.notice)
    await evening.play()
    assert "70" in evening.notice


async def test_a_message_too_old_to_edit_is_replaced(world, evening):
    await evening.open([])
    old = evening.notice.id
    world.fail("PATCH", "/channels/*/messages/*", 400, 30046)
    await press(world.ana, evening.notice, "join")
    assert evening.notice.id != old
    assert "Ana" in evening.notice.text


async def test_a_deleted_thread_is_replaced_and_its_players_are_called_again(world, evening):
    await evening.begin(world.people[:4])
    world.delete_channel(evening.threads[0])
    await world.settle()
    (thread,) = evening.threads
    assert f"<#{thread.id}>" in evening.notice
    assert len(world.screens(thread)[-1].pinged) == 4


async def test_at_the_thread_limit_the_standings_say_so_and_play_goes_on_in_the_channel(world, evening):
    world.fail("POST", "/channels/*/threads", 400, 160006, times=100)
    await evening.begin(world.people[:4], table_size=2, rounds=1, final=False)
    assert "active threads" in evening.notice
    assert "1 table is yet to open" in evening.notice
    await evening.play(world.channel, world.channel)
    assert len(evening.champions) == 1


async def test_a_permission_lost_meanwhile_is_named_and_a_click_after_its_return_mends_all(world, evening):
    await evening.open(world.people[:4])
    await world.deny("send_messages", "send_messages_in_threads")
    notice = evening.notice
    assert "Send Messages" in await press(evening.director, notice, "start")
    assert "I need the Create Public Threads and Send Messages in Threads" in evening.notice
    asked = world.request_count
    await world.wait(5 * MINUTE)
    assert world.request_count - asked < 15
    await world.deny()
    await press(world.ana, evening.notice, "me")
    assert f"<#{evening.threads[0].id}>" in evening.notice
    assert "⚠️" not in evening.notice


async def test_a_thread_whose_id_was_lost_to_a_kill_is_used_and_not_opened_again(world, evening):
    await evening.open(world.people[:4], start="in 1m")
    await world.bot.app.delivery.api.open_thread(world.channel.id, posts.thread_name(1))
    await world.restart(after=MINUTE)
    (thread,) = evening.threads
    assert f"<#{thread.id}>" in evening.notice


async def test_a_kill_before_the_champion_is_posted_loses_nothing(world, evening):
    await evening.begin(world.people[:4], rounds=1, final=False)
    world.fail("POST", f"/channels/{world.channel.id}/messages", 503)
    await evening.play()
    assert evening.champions == []
    for _ in range(2):
        await world.restart()
        assert len(evening.champions) == 1
    assert world.download(await press(world.ana, evening.notice, "csv"))


async def test_a_weekly_night_is_followed_by_next_weeks_sign_up_until_a_moderator_stops_it(world, evening):
    evening.director = world.person("Mo", moderator=True)
    await evening.begin(
        world.people[:4], rounds=1, final=False, start="in 2 days", timezone="Europe/Lisbon", weekly=True
    )
    assert evening.threads == []  # so long before its time, Start asks first
    await evening.desk("start")
    await evening.play()
    await world.wait(6)
    _, champion, following = world.screens()
    assert "Next night" in champion
    assert "in Lisbon" in following
    assert following.deadline - world.now < 15 * 86400
    desk = await press(evening.director, following, "desk")
    for action in ("weekly", "ask-end", "end"):
        desk = await press(evening.director, desk, action)
    await world.wait(6)
    assert "Called off" in world.screens()[-1]
    assert len(world.screens()) == 3


async def test_forget_takes_a_name_off_the_standings(world, evening):
    await evening.begin(world.people[:4])
    await evening.play()
    await world.ana.click(await world.ana.command("spellcraft forget"), "forget")
    assert "Ana" not in evening.notice.text
    assert "Former player" in evening.notice


async def test_a_made_up_control_or_another_servers_night_changes_nothing(world, evening):
    await evening.begin(world.people[:4])
    notice, before = evening.notice, evening.notice.text
    start = controls(notice, "me")[0]["custom_id"].removesuffix("me")
    for detail in (
        "",
        "nonsense",
        "remove",
        "remove:0:99",
        "standings",
        "correct:5:1",
        "order:-1",
        "weekly:" + "9" * 30,
        "next",
    ):
        (answer,) = await world.at_once((evening.director, notice, start + detail))
        assert "went wrong" not in answer
    assert notice.text == before
    elsewhere = world.new_guild()
    stranger, channel = world.person("Eve", guild=elsewhere), world.new_channel(elsewhere)
    (answer,) = await world.at_once(
        (stranger, await stranger.command("spellcraft night", channel), start + "csv")
    )
    assert "is gone" in answer
