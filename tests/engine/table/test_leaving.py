"""Leaving, taking over, ending, and what each does to the figures."""

import pytest

from data.errors import Refusal
from data.store import StoreError
from engine.table.actions import latecomers, seating, votes
from engine.table.info import FORGOTTEN
from engine.table.results.ratings import points
from engine.table.time_limits import MINUTE
from tests.engine.table.room import (
    ANA,
    BEN,
    CLEO,
    COMPUTER_DELAY,
    DEV,
    GUILD,
    MODERATOR,
    holders,
    let_in,
    play,
    play_all,
)


def duel(room, players=2, **more):
    """Spellcraft, where each Fire of Ana's knocks a player out."""
    hands = ["fire fire fire", *["water"] * (players - 1)]
    return room.game(*hands, game="spellcraft", hp=[9] + [1] * (players - 1), **more)


async def figures(room):
    return {one.user_id: one for one in await room.store.standings(GUILD, "spellcraft")}


async def let_ana_go_away(room, table):
    for _ in range(2):
        await room.wait(90)
        await play_all(table, *(f"{seat} end" for seat in range(1, table.public.players)))


async def test_a_computer_takes_a_leavers_seat_and_the_role_of_host_passes_on(room):
    table = await room.game("qi", "qi", "qi")
    await table.change(seating.leave, ANA)
    await room.wait(COMPUTER_DELAY)
    assert await room.moves(table) == [("0 end", "computer")]
    assert table.info.host_id == BEN.id
    with pytest.raises(Refusal, match="have left"):
        await table.change(seating.join, ANA)


async def test_with_no_human_left_a_table_closes(room):
    table = await room.game("qi", "qi", "qi", computers=1)
    await table.change(seating.leave, BEN)
    await table.change(seating.leave, ANA)
    await room.wait(MINUTE)
    assert await room.status(table) == "closed"
    assert await room.moves(table) == []


async def test_after_the_deal_a_host_may_remove_only_a_player_who_is_away(room):
    table = await room.game("qi", "qi", "qi", deck="nullify " * 20)
    with pytest.raises(Refusal, match="away"):
        await table.change(seating.remove, ANA, 1, str(BEN.id))
    await let_ana_go_away(room, table)
    with pytest.raises(Refusal, match="host"):
        await table.change(seating.remove, CLEO, 0, str(ANA.id))
    await table.change(seating.remove, BEN, 0, str(ANA.id))
    assert holders(table) == ["computer", "present", "present"]


async def test_a_latecomer_takes_over_a_computers_hand_but_not_an_absent_players(room):
    table = await room.game("qi", "qi", deck="nullify " * 20)
    await let_ana_go_away(room, table)
    with pytest.raises(Refusal, match="No computer"):
        await let_in(table, CLEO)
    await table.change(seating.remove, BEN, 0, str(ANA.id))
    await let_in(table, CLEO)
    assert table.info.seat_of(CLEO.id) == 0
    assert table.view(0).hand == ("nullify", "nullify")


async def test_a_table_ends_when_all_its_present_humans_agree(room):
    table = await room.game("qi", "qi", "qi", "qi", computers=1)
    for guest in (ANA, ANA, BEN):
        await table.change(votes.ask_to_end, guest)
    assert await room.status(table) == "playing"
    await table.change(votes.ask_to_end, CLEO)
    assert await room.status(table) == "closed"


async def test_playing_on_clears_the_vote(room):
    table = await room.game("qi", "qi")
    await table.change(votes.ask_to_end, ANA)
    await table.change(votes.decline, BEN)
    await table.change(votes.ask_to_end, BEN)
    assert await room.status(table) == "playing"


async def test_a_player_who_is_away_has_no_say_in_ending(room):
    table = await room.game("qi", "qi", deck="nullify " * 20)
    await let_ana_go_away(room, table)
    await table.change(votes.ask_to_end, BEN)
    assert await room.status(table) == "closed"


async def test_a_moderator_ends_a_table_but_a_stranger_cannot(room):
    table = await room.game("qi", "qi")
    with pytest.raises(Refusal, match="moderator"):
        await table.change(votes.ask_to_end, DEV)
    await table.change(votes.ask_to_end, MODERATOR)
    with pytest.raises(Refusal, match="closed"):
        await play(table, "0 end")


async def test_anyone_ends_a_paused_table(room):
    table = await room.game("qi", "qi")
    await table.pause("permission")
    await table.change(votes.ask_to_end, DEV)
    assert await room.status(table) == "closed"


async def test_a_lone_humans_table_counts_as_paused_after_30_minutes(room):
    table = await room.game("qi", "qi", computers=1)
    await room.wait(30 * MINUTE - 1)
    table = await room.again(table)
    with pytest.raises(Refusal):
        await table.change(votes.ask_to_end, DEV)
    await room.wait(1)
    await table.change(votes.ask_to_end, DEV)
    assert await room.status(table) == "closed"


async def test_a_rated_game_moves_both_ratings(room):
    await play(await duel(room), "0 play fire @1")
    after = await figures(room)
    assert points(after[ANA.id].rating) > points(None) > points(after[BEN.id].rating)
    assert [(after[who.id].games, after[who.id].wins) for who in (ANA, BEN)] == [(1, 1), (1, 0)]


@pytest.mark.parametrize("setting", [{"rules": {"heal_cap": True}}, {"computers": 1}], ids=str)
async def test_house_rules_or_a_computer_make_a_game_unrated(room, setting):
    table = await duel(room, 3, **setting)
    if "computers" in setting:
        await let_in(table, CLEO)  # all human now, but it did not begin so
    await play_all(table, "0 play fire @1", "2 discard water", "0 play fire @2")
    after = await figures(room)
    assert after[ANA.id].wins == 1
    assert [(one.rated_games, one.rating) for one in after.values()] == [(0, None)] * 3


@pytest.mark.parametrize("written", [False, True], ids=["lost", "written but not confirmed"])
async def test_a_result_counts_exactly_once_across_a_failed_commit_and_a_restart(room, written):
    table = await duel(room)
    room.break_commits(1, after_writing=written)
    with pytest.raises(StoreError):
        await play(table, "0 play fire @1")
    await room.restart()
    if not written:
        assert await figures(room) == {}
        await play(await room.again(table), "0 play fire @1")
    await room.restart(after=MINUTE)
    await room.wait(MINUTE)
    assert [(one.games, one.rated_games) for one in (await figures(room)).values()] == [(1, 1)] * 2


async def test_leaving_is_a_loss_even_if_the_seat_goes_on_to_win_and_its_heir_is_not_rated(room):
    table = await duel(room)
    await table.change(seating.leave, ANA)
    await let_in(table, CLEO)
    await play(table, "0 play fire @1")
    after = await figures(room)
    assert after[ANA.id].wins == 0
    assert after[ANA.id].left == 1
    assert points(after[ANA.id].rating) < points(None)
    assert after[CLEO.id].wins == 1
    assert after[CLEO.id].rating is None


async def test_a_table_ended_early_is_unrated(room):
    table = await duel(room, 3)
    await table.change(seating.leave, CLEO)
    await table.change(votes.ask_to_end, MODERATOR)
    after = await figures(room)
    assert {user: (one.left, one.rating) for user, one in after.items()} == {CLEO.id: (1, None)}


async def test_a_player_who_is_out_may_go_without_a_penalty(room):
    table = await duel(room, 4)
    await play(table, "0 play fire @1")
    await table.change(seating.leave, BEN)
    await play_all(table, "2 discard water", "3 discard water", "0 play fire @2")
    await play_all(table, "3 discard earth", "0 play fire @3")
    after = await figures(room)
    assert after[BEN.id].left == 0
    assert after[BEN.id].games == 1
    assert points(after[BEN.id].rating) == pytest.approx(points(after[CLEO.id].rating), abs=1)


async def test_computers_finish_a_game_once_every_human_is_out(room):
    table = await room.game(
        "water", "fire", "fire", game="spellcraft", computers=2, hp=[0, 3, 3], turn=1, deck="fire " * 30
    )
    await room.wait(10 * MINUTE)
    assert await room.status(table) == "finished"


@pytest.mark.parametrize("unloaded", [False, True])
async def test_a_forgotten_players_seat_goes_to_a_computer_and_the_others_play_on(room, unloaded):
    table = await room.game("qi", "qi", "qi", pace="slow")
    if unloaded:
        await room.wait(60 * MINUTE)
    await room.registry.forget(ANA.id)
    await room.wait(COMPUTER_DELAY)
    table = await room.again(table)
    await play(table, "1 end")
    assert holders(table)[0] == "computer"
    assert table.info.host_id == BEN.id
    assert "Ana" not in repr(table.info) + repr(await room.store.load(table.id))
    assert not table.info.knows(ANA.id)


async def test_forgetting_leaves_other_peoples_games_whole(room):
    table = await duel(room)
    await play(table, "0 play fire @1")
    before = await figures(room)
    await room.registry.forget(BEN.id)
    await room.restart()
    assert await figures(room) == {ANA.id: before[ANA.id]}
    table = await room.again(table)
    assert [seat.name for seat in table.info.seats] == ["Ana", FORGOTTEN]
    assert table.public.result.winner == 0


async def test_a_forgotten_leaver_does_not_come_back_with_the_result(room):
    table = await duel(room, 3)
    await table.change(seating.leave, BEN)
    await room.registry.forget(BEN.id)
    await play_all(table, "0 play fire @1", "2 discard water", "0 play fire @2")
    assert set(await figures(room)) == {ANA.id, CLEO.id}


async def test_forgetting_frees_a_reserved_seat_and_closes_a_lobby_of_one(room):
    others, own = await room.lobby(BEN, friends=[ANA]), await room.lobby(ANA)
    await room.registry.forget(ANA.id)
    assert holders(others) == ["present"]
    assert await room.status(own) == "closed"


async def test_forget_does_not_lift_a_removal_after_the_deal(room):
    table = await room.game("fire", "wood", "metal", computers=1)
    await table.change(lambda draft: draft.info.mark(1, holder="away"))
    await table.change(seating.remove, ANA, 1, str(BEN.id))
    await room.registry.forget(BEN.id)
    with pytest.raises(Refusal, match="removed"):
        await table.change(seating.join, BEN)


async def test_a_player_whose_human_rival_is_out_is_asked_before_a_latecomer_sits_down(room):
    table = await room.game("energy", "water", "water", game="spellcraft", computers=1, hp=[9, 1, 9])
    await play(table, "0 play energy @1")
    await table.change(seating.join, CLEO)
    assert table.info.seat_of(CLEO.id) is None
    with pytest.raises(Refusal, match="Only the player"):
        await table.change(latecomers.decide, BEN, CLEO.id, True)
