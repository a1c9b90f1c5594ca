"""The one entry for moves: checked, committed, then shown."""

import asyncio

import pytest

from data.errors import Refusal
from data.naming import table_name
from data.store import StoreError
from engine.table.actions import seating
from engine.table.time_limits import MINUTE
from tests.engine.table.room import ANA, BEN, CLEO, COMPUTER_DELAY, holders, let_in, play, play_all

VORTEX = "0 vortex water water water"


async def test_each_stored_move_is_marked_with_who_made_it(room):
    table = await room.game("qi", "qi", "qi", computers=1)
    await play(table, "0 end")
    await room.wait(90 + COMPUTER_DELAY)
    assert await room.moves(table) == [("0 end", "player"), ("1 end", "clock"), ("2 end", "computer")]


async def test_a_move_is_not_shown_until_it_is_committed(room):
    table = await room.game("fire", "wood")
    commit, seen, room.shown = room.store.commit, [], []

    async def watched(*args):
        await commit(*args)
        seen.append((table.public.turn, len(room.shown)))

    room.store.commit = watched
    await play(table, "0 end")
    assert seen == [(0, 0)]
    assert table.public.turn == 1
    assert len(room.shown) == 1


async def test_a_failed_commit_leaves_the_table_as_it_was(room):
    table = await room.game("fire", "wood")
    before = table.view(0, None), table.info.copy(), table.deadline, len(room.shown)
    room.break_commits(1)
    with pytest.raises(StoreError):
        await play(table, "0 end")
    assert (table.view(0, None), table.info, table.deadline, len(room.shown)) == before
    await play(table, "0 end")
    assert await room.moves(table) == [("0 end", "player")]


async def test_a_commit_that_only_seemed_to_fail_counts_once(room):
    table = await room.game("fire", "wood")
    room.break_commits(1, after_writing=True)
    with pytest.raises(StoreError):
        await play(table, "0 end")
    with pytest.raises(Refusal):
        await play(table, "0 end")
    assert await room.moves(table) == [("0 end", "player")]
    assert table.public.turn == 1


async def test_an_illegal_move_changes_nothing_and_says_why(room):
    table = await room.game("fire", "wood")
    with pytest.raises(Refusal, match="no Water"):
        await play(table, "0 attack water @1")
    assert await room.moves(table) == []


async def test_the_clicking_user_decides_the_seat(room):
    table = await room.game("fire", "wood")
    for guest, why in ((BEN, "turn"), (CLEO, "no seat")):
        with pytest.raises(Refusal, match=why):
            await table.play(guest, table.view(0).ticket, [table.game.read_move("0 end")])
    assert await room.moves(table) == []


@pytest.mark.parametrize("cards", [["wood"], ["wood", "fire"], ["wood", "wood"], ["wood", "metal", "earth"]])
async def test_cards_chosen_together_commit_together_or_not_at_all(room, cards):
    table = await room.game("fire fire", "wood metal earth")
    await play_all(table, "0 ignite fire fire @1", "1 pass")
    with pytest.raises(Refusal):
        await play(table, *(f"1 give {card}" for card in cards))
    assert table.public.hand_sizes == (0, 3)
    version = table.info.version
    await play(table, "1 give wood", "1 give earth")
    assert table.view(0).hand == ("earth", "wood")
    assert table.info.version == version + 1


async def test_a_repeated_click_counts_once_even_when_its_move_is_legal_again(room):
    table = await room.game("red-pocket red-pocket", "wood")
    clicks = [play(table, "0 red-pocket") for _ in range(2)]
    first, second = await asyncio.gather(*clicks, return_exceptions=True)
    assert first is None
    assert "first click counted" in str(second)
    assert await room.moves(table) == [("0 red-pocket", "player")]


async def test_a_click_on_last_turns_question_changes_nothing(room):
    table = await room.game("fire", "wood")
    stale = table.view(0).ticket
    await play_all(table, "0 end", "1 end")
    with pytest.raises(Refusal):
        await play(table, "0 end", ticket=stale)
    assert len(await room.moves(table)) == 2


async def test_another_seats_pass_does_not_outdate_a_question(room):
    table = await room.game("water water water fire", "wood", "nullify")
    await play(table, VORTEX)
    await asyncio.gather(play(table, "1 pass"), play(table, "2 nullify"))
    assert [text for text, _ in await room.moves(table)][1:] == ["1 pass", "2 nullify"]


@pytest.mark.parametrize("click_first", [True, False])
async def test_a_move_in_the_last_instant_or_the_timeout_counts_but_never_both(room, click_first):
    table = await room.game("fire", "wood")
    await room.wait(89.999)
    click = play(table, "0 attack fire @1")
    if click_first:
        click = asyncio.ensure_future(click)
        await asyncio.sleep(0)
    room.now += 0.001
    room.clock.ring()
    for _ in range(3):
        await asyncio.sleep(0)
    (outcome,) = await asyncio.gather(click, return_exceptions=True)
    await room.clock.settle()
    if click_first:
        assert outcome is None
        assert await room.moves(table) == [("0 attack fire @1", "player")]
        assert table.info.seats[0].timeouts == 0
        assert table.times_out_at - room.now == pytest.approx(30, abs=0.01)
    else:
        assert "Time ran out" in str(outcome)
        assert await room.moves(table) == [("0 end", "clock")]


async def test_a_freeze_out_of_turn_holds_while_it_would_cost_the_same_turn(room):
    table = await room.game("red-pocket", "wood", "freeze metal", "fire")
    ticket = table.view(2).ticket
    await play_all(table, "0 red-pocket", "0 end")
    await play(table, "2 freeze metal @3", ticket=ticket)
    assert (await room.moves(table))[-1] == ("2 freeze metal @3", "player")


async def test_a_freeze_out_of_turn_is_refused_once_it_would_cost_a_later_turn(room):
    table = await room.game("fire", "red-pocket", "freeze metal")
    ticket = table.view(2).ticket
    await play_all(table, "0 end", "1 red-pocket")
    with pytest.raises(Refusal, match="moved on"):
        await play(table, "2 freeze metal @1", ticket=ticket)
    assert table.view(2).hand == ("freeze", "metal")


async def test_a_player_who_is_away_is_told_how_to_play_again(room):
    table = await room.game("qi", "qi", deck="nullify " * 20)
    for _ in range(2):
        await room.wait(90)
        await play(table, "1 end")
    with pytest.raises(Refusal, match="I’m back"):
        await play(table, "0 end")


async def test_a_table_takes_clicks_while_a_computer_thinks_and_a_latecomer_keeps_the_turn(room):
    table = await room.game("qi", "qi", computers=1)
    think, thinking, go_on = room.thinker.think, asyncio.Event(), asyncio.Event()

    async def slowly(view, level, patience):
        thinking.set()
        await go_on.wait()
        return await think(view, level)

    room.thinker.think = slowly
    await play(table, "0 end")
    await thinking.wait()
    await asyncio.wait_for(let_in(table, BEN), 10)
    go_on.set()
    await room.wait(10)
    assert table.awaited() == (1,)
    assert holders(table) == ["present", "present"]


async def test_a_computer_is_given_its_seats_view_and_never_the_seed(room):
    think, views = room.thinker.think, []
    room.thinker.think = lambda view, level, patience: views.append(view) or think(view, level)
    table = await room.game("wood-absorb", "qi", computers=1)
    await play(table, "0 end")
    await room.wait(0)
    (seen,) = views
    assert seen == table.view(1)
    assert str(table.info.seed) not in repr(seen)


async def test_a_timeout_that_cannot_be_saved_is_tried_again(room):
    table = await room.game("fire", "wood")
    room.break_commits(2)
    await room.wait(90 + 2 + 4 + 90)
    assert await room.moves(table) == [("0 end", "clock")]
    assert table.info.paused is None


@pytest.mark.parametrize("computers", [0, 1], ids=["the clock's", "a computer's"])
async def test_an_automatic_move_that_keeps_failing_pauses_the_table_until_a_click(room, computers):
    table = await room.game("qi", "qi", computers=computers)
    await play(table, "0 end")
    room.break_commits()
    await room.wait(3 * MINUTE)
    assert table.info.paused == "error"
    assert table.public.turn == 1
    room.mend_commits()
    await table.change(seating.resume, ANA)
    await room.wait(90)
    assert table.info.paused is None
    assert table.public.turn == 0


async def test_a_computer_that_crashes_pauses_the_table_and_logs_no_card(room, faults):
    async def crash(view, level, patience):
        raise RuntimeError(f"cannot play {view.hand}")

    room.thinker.think = crash
    table = await room.game("fire", "wood-absorb", computers=1)
    await play(table, "0 end")
    await room.wait(MINUTE)
    logged = "\n".join(faults.take())
    assert table.info.paused == "error"
    assert table_name(table.id) in logged
    assert "wood-absorb" not in logged
    await room.wait(30 * MINUTE)
    assert await room.status(table) == "closed"


async def test_a_game_outlasts_a_long_outage_of_the_database_and_goes_on_unasked(room):
    table = await room.game("fire", "wood")
    room.break_commits()
    await room.wait(40 * MINUTE)
    assert table.info.paused == "error"
    room.mend_commits()
    await room.wait(89)
    assert await room.status(table) == "playing"
    assert table.info.paused is None
    assert await room.moves(table) == []


@pytest.mark.parametrize("reason", ["error", "permission"])
async def test_every_pause_stops_the_clock_and_has_a_closing_time(room, reason):
    table = await room.game("fire", "wood")
    await table.pause(reason)
    await room.wait(30 * MINUTE - 1)
    assert await room.status(table) == "playing"
    assert await room.moves(table) == []
    await room.wait(2)
    assert await room.status(table) == "closed"


@pytest.mark.parametrize("dealt_in", [True, False], ids=["a computer", "a leaver's stand-in"])
async def test_only_a_computer_that_was_dealt_in_freezes_out_of_turn(room, dealt_in):
    hands = "qi wood", "qi qi fire", "qi freeze metal wood"
    table = await room.game(*hands, computers=int(dealt_in), deck="qi " * 3, turn=1)
    if not dealt_in:
        await table.change(seating.leave, CLEO)
    await room.wait(COMPUTER_DELAY)
    assert [text.split()[:2] for text, _ in await room.moves(table)] == [["2", "freeze"]] * dealt_in
