"""Standing answers, and the time limits of slow games and pauses."""

from random import Random

import pytest

from benchmarks import slow_play
from data.errors import Refusal
from engine.narration import AUTOMATIC
from engine.table.actions import more_time, refereeing, standing, votes
from engine.table.time_limits import DAY, HOUR
from tests.engine.table.room import ANA, BEN, play, play_all

DEFENCES = ("counter", "nullify", "petrify", "deflect", "freeze")


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(standing, "_CHANCE", Random(1))


async def duel(room, ana, ben, allowed=DEFENCES, kept=(), **position):
    """Ben has standing answers."""
    table = await room.game(ana, ben, pace="slow", **position)
    for defence in DEFENCES:
        await table.change(standing.allow_defence, BEN, defence, defence in allowed)
    await table.change(standing.keep_for_last, BEN, kept)
    await table.change(standing.switch, BEN, True)
    return table


@pytest.mark.parametrize(
    ("allowed", "answer"),
    [
        (DEFENCES, "1 counter water"),
        (["nullify"], "1 nullify"),
        (["deflect"], "1 deflect @0"),
        (["petrify"], "1 petrify earth earth"),
        (["freeze"], "1 pass"),
    ],
)
async def test_only_an_allowed_defence_is_spent_and_in_the_attacks_own_commit(room, allowed, answer):
    table = await duel(room, "fire wood", "water nullify deflect earth earth", allowed, kept=["earth"])
    version = table.info.version
    await play(table, "0 attack fire @1")
    assert (await room.moves(table))[1] == (answer, "player")
    assert table.info.version == version + 1
    assert table.awaited() == (0,)
    assert table.info.tallies[1].made > 0


async def test_cards_kept_for_last_go_last_and_the_others_by_chance(room):
    given = set()
    for _ in range(3):
        table = await duel(room, "fire fire", "wood metal metal-salvage hotpot", [], kept=["wood", "hotpot"])
        await play(table, "0 attack fire @1")
        given.add((await room.moves(table))[2][0])
        await table.change(votes.vote, ANA, "end")
        await table.change(votes.vote, BEN, "end")
    assert given == {"1 give metal", "1 give metal-salvage"}

    table = await duel(room, "fire fire", "wood metal hotpot", [], kept=["wood", "hotpot"])
    await play(table, "0 ignite fire fire @1")
    assert (await room.moves(table))[2][0] == "1 give metal"
    assert len(table.view(1).hand) == 1


@pytest.mark.parametrize(("allowed", "verb"), [(["freeze"], "freeze"), (["nullify"], "pass")])
async def test_freeze_is_cast_at_a_last_call_only_if_allowed(room, allowed, verb):
    table = await duel(room, "qi qi qi fire", "freeze wood", allowed, turn=1)
    await play(table, "1 end")
    assert (await room.moves(table))[1][0].split()[1] == verb


async def test_on_their_own_turn_a_player_is_asked(room):
    table = await duel(room, "nullify", "fire nullify", turn=1)
    await play_all(table, "1 attack fire @0", "0 nullify")
    assert table.awaited() == (1,)


async def test_others_see_the_same_whether_a_defence_was_withheld_or_not_held(room):
    seen = []
    for hand, allowed in (("nullify wood", []), ("hotpot wood", DEFENCES)):
        table = await duel(room, "fire", hand, allowed, kept=["nullify", "hotpot"])
        await play(table, "0 attack fire @1")
        seen.append([table.view(0, None), table.view(None, 3), table.deadline, table.events_since_move(0)])
        assert AUTOMATIC not in [event.kind for event in table.view(0, None).events]
    assert seen[0] == seen[1]


async def test_the_log_and_the_answers_outlast_a_restart(room):
    table = await duel(room, "fire fire", "wood metal earth", [])
    await play(table, "0 ignite fire fire @1")
    events, since = table.view(1, None).events, table.events_since_move(0)
    assert [len(event.cards) for event in events if event.kind == AUTOMATIC] == [0, 2]
    await room.restart()
    table = await room.again(table)
    assert table.view(1, None).events == events
    assert table.events_since_move(0) == since
    assert table.info.standing[1].on


async def test_they_are_refused_outside_slow_games(room):
    table = await room.game("fire", "wood")
    with pytest.raises(Refusal, match="slow games"):
        await table.change(standing.switch, BEN, True)


async def test_a_slow_turn_has_its_48_hours_again_after_each_answer(room):
    table = await room.game("fire", "wood", pace="slow")
    await room.wait(47 * HOUR)
    table = await room.again(table)
    await play_all(table, "0 attack fire @1", "1 pass")
    assert table.deadline == room.now + 2 * DAY


@pytest.mark.parametrize("by_night", [False, True])
async def test_a_pause_keeps_the_time_left_in_a_window_with_more_time(room, by_night):
    table = await room.game("fire", "wood", pace="relaxed")
    await play(table, "0 attack fire @1")
    await room.wait(26)
    await table.change(more_time.extend, BEN, 2)
    for user in (ANA, BEN):
        await (table.change(refereeing.hold, True) if by_night else table.change(votes.vote, user, "pause"))
    await room.restart(after=600)
    table = await room.again(table)
    for user in (ANA, BEN):
        await (table.change(refereeing.hold, False) if by_night else table.change(votes.vote, user, "resume"))
    assert table.deadline == room.now + 154


def test_two_people_who_look_once_a_day_finish_within_a_week_with_no_move_by_the_clock():
    figures = slow_play.measure(30, 2, with_standing=True, spread=3)
    assert figures["hand-offs a turn"] <= 1.3
    assert figures["median days"] <= 7
    assert figures["moves by the clock"] == 0


@pytest.mark.parametrize(("kept", "verb"), [(["water"], "keep-defence"), ([], "keep-attack")])
async def test_a_counter_that_is_kept_for_last_is_not_traded_for_the_attack_card(room, kept, verb):
    table = await duel(room, "fire-double", "water", kept=kept)
    await play(table, "0 attack fire-double @1")
    assert (await room.moves(table))[2][0] == f"1 {verb}"


async def test_the_news_begins_at_a_players_last_move_even_after_a_gift_of_several_cards(room):
    table = await duel(room, "fire fire", "wood metal earth", [], turn=1)
    await play_all(table, "1 end", "0 ignite fire fire @1")
    first = table.view(0, table.events_since_move(0)).events[0]
    assert first.verb == "ignite"
    assert first.kind == "play"
