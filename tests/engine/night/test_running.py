"""An evening as it should go, and as people make it go."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from data.errors import Refusal
from data.store import ChannelTaken
from engine.night import actions, schedule, scoring
from engine.rules.resolved import standard_rules
from engine.table.time_limits import DAY, HOUR, MINUTE
from tests.engine.night.club import CHANNEL, DIRECTOR, GUILD, MODERATOR, PEOPLE

LONG = {"rules": standard_rules("spellcraft"), "pace": "slow", "minutes": 30}  # no move's clock runs out


def score_of(club, guest):
    number = club.night.number_of(guest.id)
    return next(score for score in scoring.standings(club.night) if score.player == number)


def seated(club):
    return {guest for match in club.night.current for guest in club.guests(match)}


async def test_fourteen_people_play_three_rounds_in_four_threads_and_the_best_play_a_final(club):
    await club.begin(14, rounds=3)
    for _ in range(3):
        assert seated(club) == set(PEOPLE[:14])
        assert [match.channel_id for match in club.night.current] == list(club.threads.numbers)
        for match in club.night.current:
            table = await club.table(match)
            assert [seat.user_id for seat in table.info.seats] == [guest.id for guest in club.guests(match)]
        await club.play_round()
        best = [score.player for score in scoring.standings(club.night)[:4]]
        await club.wait(schedule.BREAK + 1)
    (final,) = club.night.current
    assert final.seats == best
    await club.play_round()
    standings = scoring.standings(club.night)
    assert (club.night.status, club.night.ending) == ("finished", None)
    assert standings[0].player == best[(await club.table(final)).winner]
    assert sum(score.points for score in standings) == 14 * 3 * scoring.AVERAGE
    assert (len(club.threads.numbers), len(club.stored_tables())) == (4, 13)


async def test_a_night_takes_four_to_sixty_and_only_its_director_or_a_moderator_starts_it(club):
    await club.open(3)
    with pytest.raises(Refusal, match="at least 4"):
        await club.do(actions.start, DIRECTOR)
    for guest in PEOPLE[:60]:
        await club.do(actions.sign_up, guest)
    with pytest.raises(Refusal, match="full"):
        await club.do(actions.sign_up, PEOPLE[60])
    await club.do(actions.drop_out, PEOPLE[0])
    await club.do(actions.sign_up, PEOPLE[60])
    with pytest.raises(Refusal, match="director or a moderator"):
        await club.do(actions.start, PEOPLE[1])
    await club.do(actions.start, DIRECTOR)
    assert seated(club) == set(PEOPLE[1:61])


async def test_a_channel_has_one_night_and_a_person_directs_two(club):
    await club.open()
    with pytest.raises(ChannelTaken):
        await club.open()
    await club.open(channel=71)
    with pytest.raises(Refusal, match="already direct"):
        await club.open(channel=72)


async def test_it_starts_by_itself_at_its_time_or_when_the_fourth_player_comes(club):
    await club.open(4, start="in 30m")
    await club.do(actions.add_time, DIRECTOR)
    await club.wait(35 * MINUTE - 1)
    assert club.night.status == "sign-up"
    await club.wait(2)
    assert club.night.current[0].is_playing
    await club.open(3, start="in 1m", channel=71)
    await club.wait(10 * MINUTE)
    await club.do(actions.sign_up, PEOPLE[3])
    assert club.night.current[0].is_playing


@pytest.mark.parametrize(
    ("start", "waited", "ending"), [("in 10m", 41 * MINUTE, "few"), (None, DAY + 1, "idle")]
)
async def test_a_night_that_never_fills_frees_its_channel(club, start, waited, ending):
    await club.open(3, start=start)
    await club.wait(waited)
    assert (club.night.status, club.night.ending) == ("cancelled", ending)
    await club.open()


async def test_a_no_show_gets_a_stand_in_scores_nothing_and_sits_out_until_they_come_back(club):
    await club.begin(4, rounds=3, rules=standard_rules("spellcraft"))
    await club.play_round(idle=[PEOPLE[2]])
    assert [score_of(club, guest).points > 0 for guest in PEOPLE[:4]] == [True, True, False, True]
    await club.do(actions.skip_break, DIRECTOR)
    assert PEOPLE[2] not in seated(club)
    await club.do(actions.sign_up, PEOPLE[2])
    await club.do(actions.sign_up, PEOPLE[4])
    await club.do(actions.drop_out, PEOPLE[0])
    await club.play_round()
    await club.do(actions.skip_break, DIRECTOR)
    assert seated(club) == set(PEOPLE[1:5])
    assert score_of(club, PEOPLE[0]).points > 0
    with pytest.raises(Refusal, match="Only the final"):
        await club.do(actions.sign_up, PEOPLE[5])


async def test_a_table_at_which_nobody_shows_does_not_use_up_the_round(club):
    await club.begin(4, size=2, rules=standard_rules("spellcraft"))
    await club.play_table(club.night.current[0])
    await club.wait(8 * MINUTE)
    assert club.night.rounds[0].matches[1].places == [None, None]
    assert len(club.night.rounds) == 2


async def test_time_is_called_after_a_warning_and_the_table_is_placed_as_it_stands_unrated(club):
    await club.begin(4, **LONG)
    table = await club.table(club.night.current[0])
    while len(set(table.game.standing(table.public))) < 3:
        await club.move(table)
    await club.wait(25 * MINUTE + 1)
    assert club.night.rounds[0].warned
    await club.do(actions.add_time, DIRECTOR)
    await club.wait(10 * MINUTE - 2)
    assert (table.info.is_open, club.night.rounds[0].warnings) == (True, 2)
    await club.wait(2)
    (match,) = club.night.current
    keys = table.game.standing(table.public)
    assert (match.outcome, match.places) == ("time", [sum(other > key for other in keys) for key in keys])
    assert await club.store.rating_changes(table.id) == []


async def test_a_pause_stops_the_tables_and_the_rounds_clock_even_across_a_restart(club):
    await club.begin(8, rules=standard_rules("spellcraft"))
    ends_at = club.night.rounds[0].ends_at
    await club.do(actions.pause, MODERATOR)
    await club.restart(after=20 * MINUTE)
    await club.wait(40 * MINUTE)
    tables = [await club.table(match) for match in club.night.current]
    assert [(table.info.paused, table.public.turns) for table in tables] == [("night", 0)] * 2
    await club.do(actions.resume, DIRECTOR)
    assert [table.info.paused for table in tables] == [None] * 2
    assert club.night.rounds[0].ends_at == ends_at + HOUR


async def test_a_night_that_is_left_paused_ends_on_its_standings(club):
    await club.begin(4)
    await club.play_round()
    await club.do(actions.pause, DIRECTOR)
    await club.wait(2 * HOUR + 1)
    assert (club.night.status, club.night.ending) == ("finished", "paused")


async def test_a_dropped_player_loses_their_seat_at_once_and_stays_out_until_let_back(club):
    await club.begin(5)
    await club.do(actions.set_removed, DIRECTOR, 1, True)
    assert (await club.table(club.night.current[0])).info.seat_of(PEOPLE[0].id) is None
    with pytest.raises(Refusal, match="dropped you"):
        await club.do(actions.sign_up, PEOPLE[0])
    await club.play_round()
    assert score_of(club, PEOPLE[0]).points == 0
    await club.do(actions.set_removed, DIRECTOR, 1, False)
    await club.do(actions.sign_up, PEOPLE[0])
    await club.wait(schedule.BREAK + 1)
    assert PEOPLE[0] in seated(club)


async def test_someone_who_is_barred_meanwhile_gets_no_seat(club):
    await club.open(5)
    club.barred.add(PEOPLE[1].id)
    await club.do(actions.start, DIRECTOR)
    assert seated(club) == set(PEOPLE[:5]) - {PEOPLE[1]}


async def test_a_corrected_result_changes_the_standings_even_after_the_end(club):
    await club.begin(4, rounds=1, final=False)
    (match,) = club.night.current
    with pytest.raises(Refusal, match="no result"):
        await club.do(actions.correct, DIRECTOR, match.table_id, [1])
    await club.play_round()
    for guest, order, why in (
        (PEOPLE[0], [1], "director"),
        (DIRECTOR, [1, 1], "once"),
        (DIRECTOR, [9], "once"),
    ):
        with pytest.raises(Refusal, match=why):
            await club.do(actions.correct, guest, match.table_id, order)
    await club.do(actions.correct, DIRECTOR, match.table_id, [3, 1, 4])
    await club.restart()
    assert [(s.player, s.points) for s in scoring.standings(club.night)] == [
        (3, 70),
        (1, 50),
        (4, 30),
        (2, 0),
    ]


async def test_ending_a_night_closes_its_tables_and_keeps_what_was_played(club):
    await club.begin(12)
    await club.play_table(club.night.current[0])
    await club.move(await club.table(club.night.current[1]))
    await club.do(actions.end, DIRECTOR)
    assert (club.night.status, club.tables.open_count) == ("finished", 0)
    assert [match.outcome for match in club.night.current] == ["played", "time", "bye"]


async def test_a_night_that_ends_before_anyone_has_moved_has_no_champion(club):
    await club.begin(4)
    await club.do(actions.end, DIRECTOR)
    assert (club.night.status, club.tables.open_count) == ("cancelled", 0)


async def test_a_night_whose_players_have_gone_ends_early(club):
    await club.begin(4)
    await club.play_round()
    for guest in PEOPLE[:3]:
        await club.do(actions.drop_out, guest)
    await club.wait(schedule.BREAK + 1)
    assert (club.night.status, club.night.ending) == ("finished", "few")


async def test_only_a_moderator_makes_a_night_weekly_and_only_with_a_place(club):
    await club.open(start="in 1h")
    with pytest.raises(Refusal, match="Only a moderator"):
        await club.do(actions.set_weekly, DIRECTOR, True)
    with pytest.raises(Refusal, match="with a place"):
        await club.do(actions.set_weekly, MODERATOR, True)


async def test_a_weekly_night_comes_back_in_its_threads_across_a_change_of_clocks_until_nobody_plays(club):
    club.now += 8 * 7 * DAY
    await club.open(4, start="Friday 20:00 Lisbon", weekly=True, rounds=1, final=False)
    await club.wait(12 * HOUR + 1)
    await club.play_round()
    rooms, starts = club.night.rooms, []
    await club.restart()
    while runner := await club.nights.in_channel(GUILD, CHANNEL):
        assert (runner.night.rooms, runner.night.players) == (rooms, {})
        starts.append(
            f"{datetime.fromtimestamp(runner.night.starts_at, ZoneInfo('Europe/Lisbon')):%a %H:%M %z}"
        )
        await club.wait(runner.night.starts_at + HOUR - club.now)
    assert starts == ["Fri 20:00 +0000"] * 2 + ["Fri 20:00 +0100"] * 2
