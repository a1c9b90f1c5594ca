"""What the table does for a player, and what that may tell the others."""

import pytest

from data.errors import Refusal
from engine.core.voice import Voice
from engine.narration import sentences
from engine.table.actions import more_time, playing, seating, votes
from engine.table.time_limits import HOUR, MINUTE
from tests.engine.table.room import ANA, BEN, CLEO, COMPUTER_DELAY, GUILD, holders, let_in, play, play_all

VORTEX = "0 vortex water water water"


def told(table, events=None):
    voice = Voice(table.info.rules.card_file, [seat.name for seat in table.info.seats])
    return sentences(table.game, table.view(None, events).events, voice)


async def test_the_clock_may_discard_any_card(room):
    discarded = set()
    for _ in range(12):
        table = await room.game("fire water energy", "fire", game="spellcraft")
        await room.wait(90)
        discarded.add((await room.moves(table))[0][0])
        await table.change(votes.ask_to_end, ANA)
        await table.change(votes.ask_to_end, BEN)
    assert discarded == {"0 discard fire", "0 discard water", "0 discard energy"}


async def test_a_stand_in_may_pass_with_an_answer_in_hand_but_mostly_uses_it(room):
    table = await room.game("fire", "water")
    await play(table, "0 attack fire @1")
    view = table.view(1)
    counter = await room.thinker.think(view, "normal")
    verbs = [playing.stand_in_move(view, counter).verb for _ in range(300)]
    assert 0 < verbs.count("pass") < 40 < verbs.count("counter")


@pytest.mark.parametrize("hand", ["wood", "water nullify"])
async def test_a_stand_in_takes_its_usual_time_even_with_auto_pass_on(room, monkeypatch, hand):
    monkeypatch.setattr(playing, "_RANDOM_SHARE", 0)
    table = await room.game("fire", hand)
    await table.change(seating.set_auto_pass, BEN, True)
    await table.change(lambda draft: draft.info.mark(1, holder="away"))
    await play(table, "0 attack fire @1")
    await room.wait(0.6 * COMPUTER_DELAY - 0.01)
    assert len(await room.moves(table)) == 1
    await room.wait(0.02)
    assert len(await room.moves(table)) == 2


@pytest.mark.parametrize("hand", ["wood", "water"])
async def test_auto_pass_rests_while_its_player_is_missing_questions(room, hand):
    table = await room.game("fire", hand, turn=1, deck="wood " * 9)
    await table.change(seating.set_auto_pass, BEN, True)
    await room.wait(90)
    await play(table, "0 attack fire @1")
    await room.wait(30)
    assert (await room.moves(table))[2] == ("1 pass", "clock")


async def test_a_player_who_plainly_has_no_answer_is_not_asked_and_the_record_keeps_the_pass(room):
    table = await room.game("fire fire", "qi")
    await play(table, "0 ignite fire fire @1")
    assert [text for text, _ in await room.moves(table)] == ["0 ignite fire fire @1", "1 pass"]
    assert table.info.tallies[1] == (0, 0)


@pytest.mark.parametrize(
    ("attack", "answer"),
    [
        ("0 ignite fire fire @1", ["1 pass", "1 give wood", "1 give water"]),
        ("0 attack fire @1", ["1 counter water", "1 keep-attack"]),
    ],
)
async def test_an_answer_and_its_choice_commit_together(room, attack, answer):
    table = await room.game("fire fire", "water wood metal")
    await play(table, attack)
    version = table.info.version
    await play(table, *answer)
    assert [text for text, _ in await room.moves(table)][1:] == answer
    assert table.info.version == version + 1


@pytest.mark.parametrize(
    "answer",
    [
        ["1 pass", "1 give wood"],
        ["1 pass", "1 give wood", "1 give fire"],
        ["1 nullify", "1 end"],
        ["1 pass"] * 2,
    ],
    ids=str,
)
async def test_an_answer_whose_choice_is_wrong_is_refused_whole(room, answer):
    table = await room.game("fire fire earth", "nullify wood metal")
    await play(table, "0 ignite fire fire @1")
    with pytest.raises(Refusal):
        await play(table, *answer)
    assert len(await room.moves(table)) == 1
    assert table.awaited() == (1,)


async def test_a_missed_attack_is_one_miss(room):
    table = await room.game("fire fire", "wood metal earth")
    await play(table, "0 ignite fire fire @1")
    await room.wait(60)
    assert [by for _, by in await room.moves(table)] == ["player", "clock", "clock", "clock"]
    assert holders(table) == ["present"] * 2
    assert table.info.tallies[1] == (0, 1)
    await play(table, "0 end")
    await room.wait(90)
    assert holders(table) == ["present", "away"]


async def test_a_timeout_is_told_as_one_also_after_a_restart(room):
    table = await room.game("fire", "wood")
    await room.wait(90)
    before = told(table)
    assert before[0] == "⌛ Time ran out for Ana."
    await room.restart()
    assert told(await room.again(table)) == before


async def test_a_shared_windows_timeout_does_not_tell_who_had_passed(room):
    stories = []
    for passer in (1, 2, None):
        table = await room.game("water water water", "wood", "wood")
        await play_all(table, VORTEX, *[f"{passer} pass"] * bool(passer))
        await room.wait(30)
        stories.append([event for event in table.view(None, None).events if event.kind == "timeout"])
        assert "⌛ Time ran out." in told(table)
    assert stories[0] == stories[1] == stories[2]


async def test_a_large_gift_is_told_whole_among_the_latest_events(room):
    table = await room.game("hotpot", "wood " * 20 + "metal " * 14)
    await play_all(table, "0 hotpot @1 @0", "1 pass")
    await play(table, *["1 give wood"] * 17)
    assert told(table, 4) == told(table)
    assert "17 cards" in told(table, 4)[-1]


async def test_auto_pass_is_remembered_for_a_player_until_they_are_forgotten(room):
    await room.registry.preferences.set_auto_pass(GUILD + 1, ANA.id, ANA.name, True)
    await room.restart()
    assert (await room.game("fire", "wood")).info.auto_passes(0)
    await room.registry.forget(ANA.id)
    assert not (await room.game("fire", "wood")).info.auto_passes(0)


async def test_auto_pass_that_was_never_chosen_goes_off_when_someone_could_read_it(room):
    table = await room.game("fire", "wood", computers=1)
    await let_in(table, BEN)
    assert [table.info.auto_passes(seat) for seat in (0, 1)] == [False, False]


async def test_a_player_gets_more_time_twice_and_a_double_tap_counts_once(room):
    table = await room.game("fire", "wood")
    with pytest.raises(Refusal, match="not running"):
        await table.change(more_time.extend, BEN, 2)
    await room.wait(80)
    for left in (2, 2, 1):
        await table.change(more_time.extend, ANA, left)
    with pytest.raises(Refusal, match="all your extra time"):
        await table.change(more_time.extend, ANA, 0)
    await room.restart()
    await room.wait(10 + 2 * 90 - 1)
    assert await room.moves(table) == []
    await room.wait(2)
    assert await room.moves(table) == [("0 end", "clock")]


async def paused_game(room):
    table = await room.game("fire", "wood")
    await room.wait(20)
    await table.change(votes.vote, ANA, "pause")
    assert table.info.paused is None
    await table.change(votes.vote, BEN, "pause")
    return table


async def test_an_agreed_pause_stops_moves_and_clocks_and_ends_by_itself(room):
    table = await paused_game(room)
    with pytest.raises(Refusal, match="paused"):
        await play(table, "0 end")
    with pytest.raises(Refusal):
        await table.change(votes.ask_to_end, CLEO)
    await table.change(votes.ask_to_end, BEN)
    await room.restart()
    await room.wait(15 * MINUTE + 70 - 1)
    assert await room.status(table) == "playing"
    assert await room.moves(table) == []
    await room.wait(2)
    assert await room.moves(table) == [("0 end", "clock")]


async def test_it_takes_everyone_to_cut_an_agreed_pause_short(room):
    table = await paused_game(room)
    await table.change(votes.vote, BEN, "resume")
    await table.change(seating.resume, BEN)
    assert table.info.paused == "agreed"
    await table.change(votes.vote, ANA, "resume")
    await play(table, "0 end")


async def test_a_question_times_out_on_time_when_the_system_clock_is_set_back(room):
    table = await room.game("fire", "wood")
    await room.wait(30)
    room.clock.skew = -HOUR
    await room.wait(59)
    assert await room.moves(table) == []
    await room.wait(2 + 90)
    assert await room.moves(table) == [("0 end", "clock"), ("1 end", "clock")]
