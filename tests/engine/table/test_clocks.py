"""How long players get, and what happens when their time runs out."""

import pytest

from engine.table.actions import seating, votes
from engine.table.time_limits import DAY, HOUR, MINUTE
from tests.engine.table.room import ANA, BEN, CLEO, COMPUTER_DELAY, DEV, holders, let_in, play, play_all

PACES = [
    ("live", 90, 30, 30 * MINUTE),
    ("relaxed", 5 * MINUTE, 90, 2 * HOUR),
    ("slow", 2 * DAY, 2 * DAY, 7 * DAY),
]
VORTEX = "0 vortex water water water"


async def times_out_after(room, table, seconds):
    """The move that the clock makes after that long, and no sooner."""
    before = await room.moves(table)
    await room.wait(seconds - 0.5)
    assert await room.moves(table) == before
    await room.wait(0.5)
    text, by = (await room.moves(table))[len(before)]
    assert by == "clock"
    return text


@pytest.mark.parametrize(("pace", "turn", "answer", "_"), PACES)
async def test_each_pace_gives_its_time_for_a_turn_a_window_and_a_choice(room, pace, turn, answer, _):
    table = await room.game("wood metal", "fire", pace=pace)
    assert await times_out_after(room, table, turn) == "0 end"
    table = await room.again(table)
    await play_all(table, "1 attack fire @0", "0 pass")
    assert (await times_out_after(room, table, answer)).startswith("0 give")
    table = await room.again(table)
    await play_all(table, "1 end", "0 attack " + table.view(0).hand[0] + " @1")
    assert await times_out_after(room, table, answer) == "1 pass"


async def test_a_timed_out_turn_of_spellcraft_is_a_discard(room):
    table = await room.game("fire water", "fire", game="spellcraft")
    assert (await times_out_after(room, table, 90)).startswith("0 discard")


async def test_a_timed_out_choice_of_several_cards_is_made_whole(room):
    table = await room.game("fire fire", "wood metal earth nullify")
    await play_all(table, "0 ignite fire fire @1", "1 pass")
    await room.wait(30)
    assert table.public.hand_sizes == (2, 2)


async def test_a_turn_is_one_budget_that_stops_while_others_answer_and_gains_with_a_play(room):
    table = await room.game("fire", "wood")
    await room.wait(50)
    await play(table, "0 attack fire @1")
    await room.wait(25)
    await play(table, "1 pass")
    assert await times_out_after(room, table, 90 - 50 + 15) == "0 end"


async def test_a_play_that_asks_nobody_gains_time_too(room):
    table = await room.game("red-pocket", "wood")
    await room.wait(80)
    await play(table, "0 red-pocket")
    assert await times_out_after(room, table, 10 + 15) == "0 end"


async def test_the_next_turn_has_a_whole_budget(room):
    table = await room.game("fire", "wood")
    await room.wait(80)
    await play(table, "0 end")
    assert await times_out_after(room, table, 90) == "1 end"


async def test_what_others_do_at_the_table_does_not_restart_the_clock(room):
    table = await room.game("fire", "wood", "metal", computers=1)
    await room.wait(60)
    await table.change(seating.join, CLEO)
    await table.change(seating.set_auto_pass, ANA, True)
    await table.change(seating.come_back, ANA)
    await table.change(votes.ask_to_end, BEN)
    assert await times_out_after(room, table, 30) == "0 end"


async def test_time_starts_when_the_question_is_delivered(room):
    room.delivers = False
    table = await room.game("fire", "wood")
    await room.wait(12)
    table.reached(0, table.public.question)
    assert table.deadline == room.now + 90
    assert await times_out_after(room, table, 90) == "0 end"


async def test_time_starts_30_seconds_after_the_commit_at_the_latest(room):
    room.delivers = False
    table = await room.game("fire", "wood")
    await room.wait(70)
    table.reached(0, table.public.question)
    assert await times_out_after(room, table, 30 + 90 - 70) == "0 end"


async def test_the_delivery_of_an_old_question_starts_no_clock(room):
    room.delivers = False
    table = await room.game("fire", "wood")
    old = table.public.question
    await play(table, "0 end")
    table.reached(1, old)
    assert await times_out_after(room, table, 30 + 90) == "1 end"


async def test_a_shared_window_gives_the_last_one_reached_their_full_time(room):
    table = await room.game("water water water", "wood", "metal")
    room.delivers = False
    await play(table, VORTEX)
    table.reached(1, table.public.question)
    await room.wait(10)
    table.reached(2, table.public.question)
    assert await times_out_after(room, table, 30) == "1 pass"


async def test_a_pass_in_a_shared_window_changes_nothing_that_others_can_see(room):
    table = await room.game("water water water", "wood", "metal", "fire", computers=1)
    await play(table, VORTEX)
    seen = table.view(None, None), table.view(0, None), table.deadline
    await play_all(table, "1 pass", "2 pass")
    assert table.awaited() == (3,)
    assert (table.view(None, None), table.view(0, None), table.deadline) == seen


async def test_two_timeouts_in_a_row_make_a_player_away_until_they_are_back(room):
    table = await room.game("fire", "qi", deck="nullify " * 20)
    await room.wait(90)
    await play(table, "1 end")
    assert holders(table) == ["present", "present"]
    await room.wait(90)
    assert holders(table) == ["away", "present"]
    await play(table, "1 end")
    await room.wait(COMPUTER_DELAY)
    assert (await room.moves(table))[4][1] == "computer"
    await table.change(seating.come_back, ANA)
    assert holders(table) == ["present", "present"]


async def test_a_move_between_two_timeouts_keeps_a_player_present(room):
    table = await room.game("fire", "wood")
    await room.wait(90)
    await play_all(table, "1 end", "0 end", "1 end")
    await room.wait(90)
    assert holders(table) == ["present", "present"]


async def test_a_shared_window_that_times_out_counts_against_nobody(room):
    table = await room.game("red-pocket red-pocket", "wood", "metal", rules={"nullify_anything": True})
    for _ in range(2):
        await play(table, "0 red-pocket")
        await room.wait(30)
    assert [by for _, by in await room.moves(table)].count("clock") == 4
    assert holders(table) == ["present"] * 3


async def test_a_player_who_is_back_while_the_computer_thinks_keeps_their_turn(room):
    table = await room.game("qi", "qi", deck="nullify " * 20)
    for _ in range(2):
        await room.wait(90)
        await play(table, "1 end")
    await room.wait(COMPUTER_DELAY / 2)
    await table.change(seating.come_back, ANA)
    assert await times_out_after(room, table, 90) == "0 end"
    assert holders(table) == ["present", "present"]  # coming back began the count afresh


@pytest.mark.parametrize(("pace", "turn", "_", "closing"), PACES)
async def test_with_all_humans_away_a_table_pauses_and_in_time_closes(room, pace, turn, _, closing):
    table = await room.game("qi", "qi", pace=pace, deck="nullify " * 20)
    await room.wait(3 * turn + COMPUTER_DELAY / 2)
    await room.wait(turn)
    moves = await room.moves(table)
    assert (await room.again(table)).info.paused == "away"
    await room.wait(closing - 10)
    assert await room.status(table) == "playing"
    assert await room.moves(table) == moves
    await room.wait(10)
    assert await room.status(table) == "closed"


async def test_coming_back_lifts_the_pause_and_its_closing_time(room):
    table = await room.game("qi", "qi", deck="nullify " * 20)
    await room.wait(4 * 90 + 29 * MINUTE)
    table = await room.again(table)
    await table.change(seating.come_back, ANA)
    await room.wait(80)
    assert table.info.status == "playing"
    assert table.info.paused is None
    assert table.closes_at is None


async def test_a_lone_human_has_no_clock_and_their_table_closes_after_a_day_unplayed(room):
    table = await room.game("fire", "qi", computers=1, deck="nullify " * 20)
    await room.wait(DAY - 1)
    assert await room.moves(table) == []
    await play(await room.again(table), "0 end")
    await room.wait(DAY - 1)
    assert await room.status(table) == "playing"
    await room.wait(2)
    assert await room.status(table) == "closed"


async def test_a_latecomer_starts_the_clock_and_a_leaver_stops_it(room):
    table = await room.game("fire", "wood", computers=1)
    await let_in(table, DEV)
    assert table.deadline == room.now + 90
    await table.change(seating.leave, DEV)
    await room.wait(HOUR)
    assert await room.moves(table) == []


async def test_auto_pass_starts_on_for_a_lone_human_alone(room):
    assert (await room.game("fire", "wood", computers=1)).info.auto_passes(0)
    assert not (await room.game("fire", "wood")).info.auto_passes(0)


@pytest.mark.parametrize(("hand", "passes"), [("wood", True), ("water", False), ("nullify", False)])
async def test_auto_pass_passes_only_for_a_player_with_no_answer(room, hand, passes):
    table = await room.game("fire", hand)
    await table.change(seating.set_auto_pass, BEN, True)
    await play(table, "0 attack fire @1")
    assert table.awaited() == ((0,) if passes else (1,))


async def test_without_auto_pass_a_player_with_no_answer_is_asked_all_the_same(room):
    table = await room.game("fire", "wood")
    await play(table, "0 attack fire @1")
    assert await times_out_after(room, table, 30) == "1 pass"


async def test_a_computers_delay_does_not_depend_on_its_hand(room):
    delays = set()
    for hand in ("qi", "wood", "water nullify deflect earth earth"):
        table = await room.game("fire", hand, computers=1)
        await play(table, "0 attack fire @1")
        asked_at, room.shown = room.now, []
        await room.wait(10)
        delays.add(round(next(at for shown, at in room.shown if shown == table.id) - asked_at, 3))
    (delay,) = delays
    assert 0 < delay <= COMPUTER_DELAY


async def test_an_idle_table_costs_no_task_and_no_polling(room):
    await room.game("fire", "wood", pace="slow")
    await room.wait(HOUR)
    assert not room.clock.is_working
    assert room.clock.next_due == pytest.approx(room.now + 36 * HOUR - HOUR, abs=1)


@pytest.mark.parametrize("how", ["knocked out", "forgotten"])
async def test_a_player_who_is_left_alone_has_their_day_from_then_on(room, how):
    table = await room.game(
        "water", "water", "energy", game="spellcraft", computers=1, pace="slow", hp=[30, 1, 30], turn=1
    )
    if how == "forgotten":
        await room.wait(2 * DAY - MINUTE)
        await room.registry.forget(BEN.id)
        await room.wait(MINUTE)
    await room.wait(DAY - HOUR if how == "forgotten" else 3 * DAY - HOUR)
    assert await room.status(table) == "playing"
    assert (await room.again(table)).awaited() == (0,)
