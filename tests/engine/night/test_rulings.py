"""What a director and a moderator can do to a night's players, and what they cannot."""

import pytest

from data.errors import Refusal
from data.store.rankings import Rankings
from data.store.referee import Ruling
from engine.night import actions, schedule, scoring
from engine.rules.resolved import standard_rules
from engine.table.actions import seating
from tests.engine.night.club import DIRECTOR, GUILD, MODERATOR, PEOPLE

both_databases = pytest.mark.parametrize("club", ["sqlite", "postgres"], indirect=True)


def seated(club):
    return {user for match in club.night.current for user in club.users(match)}


async def logged(club):
    return [(one.kind, one.moderator.name, one.player.name) for one in await club.referee.rulings(GUILD, 9)]


async def night_figures(club, season=1):
    entries = await Rankings(club.store).nights_in(GUILD, "spellcraft", season)
    return {entry.name: (entry.night_points, entry.wins) for entry in entries}


async def test_no_game_of_a_night_moves_a_rating_whatever_its_director_does(club):
    await club.begin(4, size=2, rules=standard_rules("spellcraft"))
    await club.do(actions.drop, DIRECTOR, 1)
    await club.play_round()
    assert all(match.outcome == "played" for match in club.night.current)
    assert await Rankings(club.store).ratings(GUILD, "spellcraft", 1) == []


async def test_a_dropped_player_loses_their_seat_at_once_and_stays_out_until_let_back(club):
    await club.begin(5)
    await club.do(actions.drop, DIRECTOR, 1)
    assert (await club.table(club.night.current[0])).info.seat_of(PEOPLE[0].id) is None
    with pytest.raises(Refusal, match="been dropped"):
        await club.do(actions.sign_up, PEOPLE[0])
    await club.play_round()
    assert scoring.standings(club.night)[-1].player == 1
    await club.do(actions.readmit, MODERATOR, 1)
    await club.do(actions.sign_up, PEOPLE[0])
    await club.wait(schedule.BREAK + 1)
    assert PEOPLE[0] in seated(club)
    assert club.night.was_dropped(1)
    assert await logged(club) == [("readmit", "Mo", "Person 0"), ("drop", "Dira", "Person 0")]


@pytest.mark.parametrize("by_this_process", [True, False])
async def test_being_forgotten_does_not_lift_a_drop(club, by_this_process):
    await club.open(2)
    await club.do(actions.drop, DIRECTOR, 1)
    if by_this_process:
        await club.nights.forget(PEOPLE[0].id)
    await club.tables.forget(PEOPLE[0].id)
    await club.restart()
    with pytest.raises(Refusal, match="been dropped"):
        await club.do(actions.sign_up, PEOPLE[0])
    assert "Person 0" not in repr(club.database.sql("SELECT * FROM names, nights"))
    await club.do(actions.readmit, DIRECTOR, 1)
    await club.do(actions.sign_up, PEOPLE[0])


async def test_nobody_lets_themselves_back_in_and_a_director_does_not_overrule_a_moderator(club):
    await club.open(4)
    await club.do(actions.sign_up, DIRECTOR)
    await club.do(actions.start, DIRECTOR)
    await club.play_round()
    table_id = club.night.current[0].table_id
    with pytest.raises(Refusal, match="You played at that table"):
        await club.do(actions.correct, DIRECTOR, table_id, [5])
    await club.do(actions.correct, MODERATOR, table_id, [1])
    for number in (2, 5):
        await club.do(actions.drop, MODERATOR, number)
    with pytest.raises(Refusal, match="someone else"):
        await club.do(actions.readmit, DIRECTOR, 5)
    with pytest.raises(Refusal, match="only a moderator"):
        await club.do(actions.readmit, DIRECTOR, 2)
    with pytest.raises(Refusal, match="A moderator decided"):
        await club.do(actions.correct, DIRECTOR, table_id, [5])
    await club.do(actions.readmit, MODERATOR, 2)
    with pytest.raises(Refusal, match="A moderator decided"):
        await club.do(actions.drop, DIRECTOR, 2)


async def test_a_bar_in_this_server_takes_a_player_off_the_sign_up_and_the_night_from_its_director(club):
    await club.open(6)
    await club.bar(PEOPLE[0], GUILD + 1)
    await club.bar(PEOPLE[1])
    await club.bar(DIRECTOR)
    await club.nights.remove_barred(GUILD)
    assert len(club.night.present) == 5
    with pytest.raises(Refusal, match="director or a moderator"):
        await club.do(actions.start, DIRECTOR)
    await club.bar(PEOPLE[2])  # as if the bot had died before it could apply this one
    await club.do(actions.start, MODERATOR)
    assert seated(club) == {PEOPLE[0], *PEOPLE[3:6]}


async def test_a_bar_in_the_middle_of_a_round_takes_the_seat(club):
    await club.begin(4)
    await club.bar(PEOPLE[0])
    await club.nights.remove_barred(GUILD)
    await club.clock.settle()
    assert (await club.table(club.night.current[0])).info.seat_of(PEOPLE[0].id) is None


async def test_a_director_corrects_a_result_only_while_the_night_runs(club):
    await club.begin(4, rounds=2, final=False)
    table_id = club.night.current[0].table_id
    with pytest.raises(Refusal, match="no result"):
        await club.do(actions.correct, DIRECTOR, table_id, [1])
    await club.play_round()
    for user, order, why in (
        (PEOPLE[0], [1], "director"),
        (DIRECTOR, [1, 1], "once"),
        (DIRECTOR, [9], "once"),
    ):
        with pytest.raises(Refusal, match=why):
            await club.do(actions.correct, user, table_id, order)
    await club.do(actions.correct, DIRECTOR, table_id, [3, 1, 4])
    await club.do(actions.end, DIRECTOR)
    await club.restart()
    assert {score.player: score.points for score in scoring.standings(club.night)} == {
        3: 70,
        1: 50,
        4: 30,
        2: 0,
    }
    with pytest.raises(Refusal, match="only a moderator"):
        await club.do(actions.correct, DIRECTOR, table_id, [1])
    assert await logged(club) == [("correct", "Dira", "Person 2")]


@both_databases
async def test_a_night_counts_for_the_season_in_which_it_ended_even_when_it_is_corrected_later(club):
    await club.begin(4, rounds=1, final=False)
    assert await night_figures(club) == {}
    await club.play_round()
    await club.referee.close_season(Ruling(GUILD, club.now + 1, "season", None, subject=1))
    await club.wait(10)
    await club.do(actions.correct, MODERATOR, club.night.current[0].table_id, [3, 1, 4])
    await club.tables.forget(PEOPLE[3].id)
    assert await night_figures(club) == {"Person 2": (70, 1), "Person 0": (50, 0), "Person 1": (0, 0)}
    assert await night_figures(club, season=2) == {}


async def test_a_night_that_finished_before_nights_had_season_points_is_counted_at_the_next_start(club):
    await club.begin(4, rounds=1, final=False)
    await club.play_round()
    figures = await night_figures(club)
    club.database.sql("UPDATE nights SET game = NULL, ended_at = NULL, shown = version")
    club.database.sql("UPDATE night_people SET points = NULL, champion = 0")
    await club.restart()
    assert len(figures) == 4
    assert await night_figures(club) == figures


async def test_when_a_night_ends_a_game_whose_rival_has_left_the_one_who_stayed_wins(club):
    await club.begin(4, size=2)
    leaver, stayer = club.users(club.night.current[0])
    await (await club.table(club.night.current[0])).change(seating.leave, leaver)
    await club.do(actions.end, DIRECTOR)
    assert club.night.current[0].places == [None, 0]
    assert (await club.store.standing(GUILD, "spellcraft", stayer.id)).wins == 1
