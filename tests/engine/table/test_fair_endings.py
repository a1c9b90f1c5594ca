"""Nobody voids, steals or farms a game."""

import pytest

from data.errors import Refusal
from engine.table.actions import refereeing, seating, votes
from engine.table.draft import Draft
from engine.table.info import User
from engine.table.results.ratings import is_provisional, points, rate
from engine.table.time_limits import DAY, HOUR, MINUTE
from tests.engine.table.room import ANA, BEN, CLEO, GUILD, MODERATOR, holders, play, play_all

NEWCOMER = points(None)


def quiet_game(room, players=2, **more):
    """Nobody can do anything but end their turn."""
    return room.game(*["qi"] * players, deck="nullify " * 60, **more)


async def rounds(table, number):
    for _ in range(number):
        await play_all(table, *(f"{seat} end" for seat in range(table.public.players)))


async def standing(room, guest, game="cyclemental"):
    """Wins, departures and points gained."""
    found = await room.store.standing(GUILD, game, guest.id)
    return found and (found.wins, found.left, points(found.rating) - NEWCOMER)


async def test_a_vote_is_dropped_when_its_voter_plays_on(room):
    table = await quiet_game(room)
    await table.change(votes.ask_to_end, ANA)
    await play(table, "0 end")
    await table.change(votes.ask_to_end, BEN)
    assert await room.status(table) == "playing"


@pytest.mark.parametrize(("seconds", "status"), [(4 * MINUTE, "closed"), (5 * MINUTE, "playing")])
async def test_a_vote_times_out_after_a_short_time_even_across_a_restart(room, seconds, status):
    table = await quiet_game(room, pace="relaxed")
    await table.change(votes.ask_to_end, BEN)
    await room.restart()
    await room.wait(seconds)
    table = await room.again(table)
    assert bool(table.info.motion) == (status == "closed")
    await table.change(votes.ask_to_end, ANA)
    assert await room.status(table) == status


@pytest.mark.parametrize("going", ["leaves", "is forgotten", "is away"])
async def test_nobodys_going_completes_a_vote(room, going):
    table = await quiet_game(room, 3)
    await room.wait(90)
    await play_all(table, "1 end", "2 end")
    for guest in (BEN, CLEO):
        await table.change(votes.ask_to_end, guest)
    if going == "leaves":
        await table.change(seating.leave, ANA)
    elif going == "is forgotten":
        await room.registry.forget(ANA.id)
    else:
        await room.wait(90)
    assert holders(table)[0] != "present"
    assert await room.status(table) == "playing"


async def test_a_leaver_cannot_end_a_slow_duel_and_its_clocks_keep_to_its_pace(room):
    table = await quiet_game(room, pace="slow")
    await rounds(table, 2)
    await table.change(seating.leave, BEN)
    await room.wait(31 * MINUTE)
    table = await room.again(table)
    for guest in (BEN, User(BEN.id, BEN.name, moderator=True), CLEO):
        with pytest.raises(Refusal):
            await table.change(votes.ask_to_end, guest)
    assert table.times_out_at == room.now - 31 * MINUTE + 2 * DAY
    await room.wait(2 * DAY + HOUR)
    assert await room.status(table) == "playing"


@pytest.mark.parametrize(
    "how", ["takes it", "types end", "leaves", "walks off", "loses the channel", "is stopped"]
)
async def test_when_every_rival_has_left_the_last_player_wins_however_the_table_closes(room, how):
    table = await quiet_game(room)
    await rounds(table, 1)
    await table.change(seating.leave, BEN)
    if how == "walks off":
        await room.wait(HOUR)
    elif how == "is stopped":
        await table.change(votes.ask_to_end, MODERATOR)
    elif how == "loses the channel":
        await room.registry.close_where(GUILD)
    else:
        await table.change(
            {"takes it": votes.take_win, "types end": votes.ask_to_end}.get(how, seating.leave), ANA
        )
    await room.restart()
    assert (await room.again(table)).winner == 0
    assert await standing(room, ANA) == (1, 0, 116)
    assert await standing(room, BEN) == (0, 1, -95)


@pytest.mark.parametrize("others", [{"players": 3}, {"players": 3, "computers": 1}], ids=str)
async def test_nobody_takes_the_win_while_a_rival_is_still_in(room, others):
    table = await quiet_game(room, **others)
    await table.change(seating.leave, BEN)
    with pytest.raises(Refusal, match="all left"):
        await table.change(votes.take_win, ANA)


async def test_a_loser_who_has_themselves_forgotten_takes_no_points_from_the_winner(room):
    table = await quiet_game(room)
    await rounds(table, 1)
    await room.registry.forget(BEN.id)
    await table.change(votes.take_win, ANA)
    assert await standing(room, ANA) == (1, 0, 116)
    assert await standing(room, BEN) is None


async def test_a_moderator_who_is_playing_has_one_vote_and_replaces_no_rival(room):
    table, playing = await quiet_game(room), User(BEN.id, BEN.name, moderator=True)
    await table.change(votes.ask_to_end, playing)
    with pytest.raises(Refusal, match="another moderator"):
        await table.change(refereeing.replace, ANA.id, playing)
    assert await room.status(table) == "playing"
    assert holders(table) == ["present"] * 2
    await table.change(refereeing.replace, ANA.id, MODERATOR)
    assert holders(table) == ["computer", "present"]
    assert table.quitters() == {0}


async def test_a_player_who_is_away_after_most_of_their_moves_keeps_their_seat_and_their_say(room):
    table = await quiet_game(room)
    await rounds(table, 3)
    for _ in range(2):
        await room.wait(90)
        await play(table, "1 end")
    with pytest.raises(Refusal, match="keep their seat"):
        await table.change(seating.remove, BEN, 0, str(ANA.id))
    await table.change(votes.ask_to_end, BEN)
    assert holders(table) == ["away", "present"]
    assert await room.status(table) == "playing"


@pytest.mark.parametrize(("own_turns", "counted"), [(0, (0, 1)), (1, (0, 1)), (2, (1, 0))])
async def test_whoever_made_under_half_of_their_moves_counts_as_having_left(room, own_turns, counted):
    deck = "nullify " * (2 * own_turns + 2) + "qi " + "nullify " * 9
    table = await room.game("qi qi", "qi", deck=deck)
    await rounds(table, own_turns)
    for _ in range(2):
        await room.wait(90)
        await play(table, "1 end")
    await room.restart()
    await room.wait(3 * MINUTE)
    wins, left, gain = await standing(room, ANA)
    assert (await room.again(table)).winner == 0
    assert (wins, left) == counted
    assert (gain > 0) == bool(wins)


@pytest.mark.parametrize("how", ["leaves at once", "never moves and is removed"])
async def test_a_game_that_the_others_quit_at_the_start_gives_no_points_and_counts_against_them(room, how):
    for _ in range(3):
        table = await quiet_game(room)
        if how == "leaves at once":
            await table.change(seating.leave, BEN)
        else:
            for _ in range(2):
                await play(table, "0 end")
                await room.wait(90)
            await table.change(seating.remove, ANA, 1, str(BEN.id))
        await table.change(votes.take_win, ANA)
    _, left, gain = await standing(room, BEN)
    assert await standing(room, ANA) == (3, 0, 0)
    assert left == 3
    assert gain < -200


async def test_losing_to_the_computer_in_an_early_quitters_seat_gives_no_points_either(room):
    table = await room.game("water", "energy", game="spellcraft", hp=[1, 9], turn=1)
    await table.change(seating.leave, BEN)
    await room.wait(MINUTE)
    assert table.winner == 1
    assert await standing(room, ANA, "spellcraft") == (0, 0, 0)


async def test_nobody_gains_from_a_game_that_all_have_left(room):
    table = await quiet_game(room)
    await rounds(table, 1)
    for guest in (ANA, BEN):
        await table.change(refereeing.unseat, guest.id)
    assert [(await standing(room, guest))[2] < 0 for guest in (ANA, BEN)] == [True, True]


def test_a_rating_is_provisional_for_about_five_games():
    ratings, provisional = [None, None], []
    for game in range(8):
        ratings = rate(["won", "lost"] if game % 2 else ["lost", "won"], ratings)
        provisional.append(is_provisional(ratings[0]))
    assert provisional == [True] * 4 + [False] * 4


async def test_when_time_is_called_on_a_game_whose_rival_has_left_the_one_who_stayed_wins(room):
    table = await room.game("fire", "wood")
    await table.change(seating.leave, BEN)
    await table.change(Draft.close, "time")
    assert table.winner == 0
