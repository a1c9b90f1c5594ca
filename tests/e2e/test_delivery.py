"""Pings, boards and pictures, when Discord works and when it does not."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from bot import art
from bot.delivery import painter
from bot.delivery.painter import Painter
from engine.games import GAMES
from engine.table.time_limits import HOUR, MINUTE

BOARD = "/channels/*/messages/*"
PANEL = "/webhooks/*/messages/@original"


def in_channel(world, since, method=None):
    return [
        sent for sent in world.requests(since) if "/channels/" in sent.path and method in (None, sent.method)
    ]


def uploads(world, since):
    return [
        sent
        for sent in world.requests(since)
        if 0 in [file["id"] for file in sent.message.get("attachments", ())]
    ]


async def test_a_player_who_is_elsewhere_is_pinged_at_once_until_the_question_closes(world):
    await world.game("fire", "wood", options={"pace": "slow"})
    await world.wait(6 * MINUTE)
    await world.ana.play("end")
    (ping,) = world.pings
    assert ping.pinged == [world.ben.id]
    assert ping.has("hand")
    await world.wait(60)
    assert [one.id for one in world.pings] == [ping.id]
    await world.ben.play("end")
    assert ping.id not in [screen.id for screen in world.screens()]


async def test_a_player_who_has_just_clicked_is_pinged_after_a_third_of_their_time(world):
    await world.game("fire", "wood")
    await world.wait(28)
    assert world.pings == []
    await world.wait(3)
    assert [ping.pinged for ping in world.pings] == [[world.ana.id]]


async def test_a_brisk_game_posts_nothing_but_its_board_and_edits_that_in_place(world):
    await world.game("fire", "wood")
    since = world.request_count
    for person in (world.ana, world.ben) * 2:
        await world.wait(5)
        await person.play("end")
    assert {(sent.method, sent.path.split("/")[-1]) for sent in in_channel(world, since)} == {
        ("PATCH", str(world.board.id))
    }


async def test_a_restart_neither_repeats_a_ping_nor_leaves_it_behind(world):
    await world.game("fire", "wood")
    await world.wait(31)
    (ping,) = world.pings
    await world.restart()
    assert [one.id for one in world.pings] == [ping.id]
    await world.ana.play("end")
    assert [one.pinged for one in world.pings] == [[world.ben.id]]


async def test_after_a_restart_the_next_player_is_pinged_and_the_countdown_is_true(world):
    await world.game("fire", "wood")
    await world.restart(after=HOUR)
    assert [ping.pinged for ping in world.pings] == [[world.ana.id]]
    assert world.board.deadline == pytest.approx(world.now + 90, abs=3)


async def test_nothing_lapses_while_the_gateway_is_down(world):
    await world.game("fire", "wood")
    await world.gateway("disconnect")
    await world.wait(10 * MINUTE)
    await world.gateway("resumed")
    await world.wait(85)
    assert await world.moves() == []
    assert world.board.deadline == pytest.approx(world.now + 5, abs=2)
    await world.wait(10)
    assert await world.moves() == ["0 end"]


async def test_a_click_is_answered_before_anything_else_is_sent_for_it(world):
    await world.game("fire", "wood")
    await world.deny("attach_files")
    since = world.request_count
    await world.ana.play("end")
    first, *others = world.requests(since)
    assert first.path.endswith("/callback")
    assert len(others) == 2


async def test_a_burst_is_merged_and_the_latest_wins(world):
    await world.restart(merge_delay=1)
    await world.game("fire", "wood")
    await world.wait(5)
    since = world.request_count
    for person in (world.ana, world.ben) * 3:
        await person.play("end")
    await world.wait(2)
    assert len(in_channel(world, since)) == 2
    assert "Turn 7" in world.board


async def test_unchanged_content_is_not_sent(world):
    await world.game("fire", "wood")
    options = await world.ben.click(world.ben.panel, "options")
    since = world.request_count
    await world.ben.click(options, "auto-pass")
    assert len(world.requests(since)) == 1


@pytest.mark.parametrize("path", [BOARD, PANEL])
async def test_the_latest_is_sent_again_after_a_doubtful_failure(world, path):
    await world.game("fire", "wood")
    world.fail("PATCH", path, 503, times=2)
    await world.ana.play("end")
    await world.wait(5)
    assert "Turn 2" in world.board
    assert bool(world.ben.panel.moves)
    assert len(world.boards()) == 1


async def test_boards_may_lag_behind_the_budget_but_panels_and_pings_do_not(world, monkeypatch):
    world.let_requests_queue(monkeypatch)
    await world.game("fire", "wood", "metal", options={"pace": "slow"})
    await world.restart(requests_per_second=1)
    await world.wait(MINUTE)
    since, began = world.request_count, world.now
    for person in (world.ana, world.ben):
        person.panel = await person.click(world.board, "hand")
    await world.ana.play("end")
    assert world.ben.panel.moves
    await world.ben.play("end")
    await world.wait(1.1)
    assert len(in_channel(world, since)) <= 1 + (world.now - began)
    assert [world.cleo.id] in [ping.pinged for ping in world.pings]
    await world.wait(5)
    assert "Turn 3" in world.board
    assert len(world.pings) == 1


async def test_table_reposts_the_board_and_leaves_one(world, game):
    await world.game("fire", "fire", game=game)
    old = world.board
    await world.cleo.command(f"{game} table")
    assert [board.id > old.id for board in world.boards()] == [True]
    await world.restart()
    await world.wait(91)
    assert ["Turn 2" in board for board in world.boards()] == [True]


@pytest.mark.parametrize("code", [10008, 30046, 50083], ids=["deleted", "too old", "archived"])
async def test_a_board_that_an_edit_finds_unusable_is_reposted(world, code):
    await world.game("fire", "wood")
    old = world.board
    if code == 10008:
        world.delete_message(old)
    else:
        world.fail("PATCH", f"*/{old.id}", 429 if code == 30046 else 400, code, times=None)
    if code == 50083:
        world.fail("DELETE", f"*/{old.id}", 400, code)
    await world.ana.play("end")
    await world.wait(2)
    assert [(board.id > old.id, "Turn 2" in board) for board in world.boards()] == [(True, True)]


async def test_a_table_that_cannot_write_pauses_and_the_next_click_names_the_permission(world):
    await world.game("fire", "wood")
    await world.deny("send_messages")
    await world.wait(31)
    since = world.request_count
    await world.wait(10 * MINUTE)
    assert await world.moves() == []
    assert in_channel(world, since) == []
    assert "Send Messages" in await world.ana.click(world.board, "hand")
    await world.deny()
    await world.ana.play("end")
    assert "Turn 2" in world.board
    assert "Paused" not in world.board


async def test_a_table_closes_with_no_answer_from_discord(world):
    await world.game("fire", "wood")
    world.fail("*", "/channels/*", 503, times=None)
    await world.person("Mo", moderator=True).command("cyclemental end")
    assert await world.store.open_in(world.guild.id) == []
    await world.wait(HOUR)
    since = world.request_count
    await world.wait(HOUR)
    assert world.requests(since) == []


async def test_a_table_closes_when_its_channel_is_deleted(world):
    await world.game("fire", "wood")
    world.delete_channel(world.channel)
    await world.wait(MINUTE)
    assert await world.store.open_in(world.guild.id) == []


@pytest.mark.parametrize(("status", "code"), [(404, 10015), (401, 50027)])
async def test_a_dead_token_is_dropped_and_a_ping_takes_the_panels_place(world, status, code):
    await world.game("fire", "wood")
    world.fail("PATCH", PANEL, status, code, times=None)
    since = world.request_count
    await world.ana.play("end")
    await world.wait(31)
    (ping,) = world.pings
    await world.cleo.command("cyclemental table")
    assert sum(sent.method == "PATCH" and sent.reader == world.ben.id for sent in world.requests(since)) == 1
    assert (await world.ben.click(ping, "hand")).moves


async def test_no_token_is_used_after_its_15_minutes(world):
    await world.game("fire", "wood", options={"pace": "slow"})
    await world.wait(15 * MINUTE)
    since = world.request_count
    await world.ana.play("end")
    assert world.ben.id not in [sent.reader for sent in world.requests(since)]


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (503, 0)])
async def test_a_move_whose_answer_is_lost_counts_once_and_the_table_goes_on(world, status, code):
    await world.game("fire", "wood")
    world.fail("POST", "/interactions/*", status, code)
    with pytest.raises(AssertionError, match="unanswered"):
        await world.ana.play("end")
    await world.wait(5)
    await world.ben.play("end")
    assert await world.moves() == ["0 end", "1 end"]


async def test_a_refusal_whose_answer_is_lost_is_told_when_the_panel_is_drawn_again(world):
    await world.game("fire", "wood")
    click = world.ana.press("end")
    await world.ana.play("end")
    world.fail("POST", "/interactions/*", 503, times=2)  # with its picture, and then without
    with pytest.raises(AssertionError, match="unanswered"):
        await world.at_once(click)
    await world.wait(5)
    assert "Your first click counted" in world.ana.panel
    await world.ben.play("end")
    assert "⚠️" not in world.ana.panel


async def test_a_slow_click_is_deferred_within_three_seconds_and_stays_private(world, monkeypatch):
    async def slowly(*args):
        # The bot's timers ring only when told to, so this stands for two slow seconds.
        while world.bot.app.clock.next_due <= world.now + 2:
            world.bot.app.clock.ring()
        await asyncio.sleep(0.02)
        await commit(*args)

    await world.game("fire", "water", "wood", computers=1)
    commit, since = world.store.commit, world.request_count
    monkeypatch.setattr(world.store, "commit", slowly)
    world.cleo.panel = await world.cleo.click(world.board, "join")
    await world.ana.play("end")
    callbacks = [sent.json["type"] for sent in world.requests(since) if sent.path.endswith("/callback")]
    assert callbacks == [5, 6]
    assert "Water" in world.cleo.panel
    assert "Water" not in world.board
    assert not world.ana.panel.moves


async def test_the_hand_is_one_picture_with_alt_text_and_the_live_board_has_none(world, game, unabridged):
    await world.game("fire fire earth", "water", game=game)
    ((picture,), board) = world.ana.panel.pictures, world.board
    assert "Fire ×2" in picture["description"]
    assert len(world.download(world.ana.panel)) > 1000
    assert board.pictures == []
    assert board.attachments == []


async def test_an_unchanged_hand_is_not_uploaded_again(world):
    await world.game("devour earth fire water wood", "qi", "metal")
    since = world.request_count
    await world.ana.use(world.ana.panel, *world.ana.panel.way_to(world.played, "devour fire @1")[:2])
    await world.ana.click(world.ana.panel, "move", "Back")
    await world.ana.play("end")
    assert [sent.reader for sent in uploads(world, since)] == [world.ana.id]
    assert all(
        len(person.panel.attachments) == len(person.panel.pictures) == 1 for person in world.people[:3]
    )


async def test_without_attach_files_a_game_goes_on_to_its_result_in_text(world):
    await world.deny("attach_files")
    await world.won_game()
    await world.ana.command("spellcraft card", name="fire")
    assert uploads(world, 0) == []
    assert "Ana won" in world.result
    assert "Attach Files" in await world.ana.click(await world.ana.click(world.result, "replay"), "record")


async def test_a_panel_goes_on_without_its_picture_when_drawing_lags(world, monkeypatch):
    draw, pack, answered = art.hand_picture, Painter.pack, threading.Event()

    def slowly(groups):
        assert threading.current_thread() is not threading.main_thread()
        assert answered.wait(20)
        return draw(groups)

    def wait(jobs, **options):
        return world.in_real_time(asyncio.wait(jobs, **options))

    async def then_let_it_finish(painter, message, *args):
        outgoing = await pack(painter, message, *args)
        if message.upload:
            answered.set()
        return outgoing

    await world.game("fire", "qi", computers=1, deck="wood-absorb nullify")
    monkeypatch.setattr(art, "hand_picture", slowly)
    monkeypatch.setattr(Painter, "pack", then_let_it_finish)
    monkeypatch.setattr(painter, "asyncio", SimpleNamespace(**vars(asyncio) | {"wait": wait}))
    since = world.request_count
    await world.ana.play("end")
    answer = next(sent for sent in world.requests(since) if sent.path.endswith("/callback"))
    assert "Absorb" in str(answer.message)
    assert "attachment://" not in str(answer.message)


async def test_the_self_test_says_which_checks_the_imitation_cannot_make(world):
    mo = world.person("Mo", moderator=True)
    step = await mo.click(await mo.command("referee selftest"), "selftest", "I see both")
    report = await mo.fill(await mo.click(step, "selftest", "It has"), word="OK", number=["1"])
    assert "FAIL" not in report
    assert "SKIP A repeated post counts once: The demo’s imitation" in report


def is_archived(world, thread):
    return any(sent.json == {"archived": True} and str(thread.id) in sent.path for sent in world.requests())


async def test_a_closed_tables_own_thread_is_archived_and_a_members_thread_is_not(world):
    await world.ana.command("cyclemental start", thread=True)
    (own,) = world.channel.threads
    world._env.backend.create_thread(world.channel.id, "Ben’s thread", world.ben.id)
    (theirs,) = [thread for thread in world.channel.threads if thread.id != own.id]
    await world.ben.command("cyclemental start", theirs)
    await world.wait(120)
    assert not is_archived(world, own)
    await world.ana.command("cyclemental end", own)
    await world.ben.command("cyclemental end", theirs)
    await world.wait(120)
    assert is_archived(world, own)
    assert not is_archived(world, theirs)


@pytest.mark.parametrize("is_reused", [False, True])
async def test_a_thread_with_a_result_is_archived_later_even_after_a_restart_unless_reused(world, is_reused):
    await world.ana.command("spellcraft start", thread=True, computers=1)
    (thread,) = world.channel.threads
    world.played, world.ana.panel = GAMES["spellcraft"], await world.ana.command("spellcraft hand", thread)
    world.dealer.stack(["energy earth", "water"], hp=[9, 1])
    await world.ana.click(world.ana.panel, "start")
    await world.ana.play("play energy @1")
    await world.wait(600)
    assert not is_archived(world, thread)
    if is_reused:
        await world.ben.command("spellcraft start", thread, pace="slow")
    await world.restart()
    await world.wait(1200)
    assert is_archived(world, thread) != is_reused
