"""An evening as it should go, and as people make it go."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from data.errors import Refusal
from data.store import ChannelTaken
from engine.night import actions, schedule, scoring
from engine.night.start import typed_start
from engine.rules.resolved import standard_rules
from engine.table.time_limits import DAY, HOUR, MINUTE
from tests.engine.night.club import CHANNEL, DIRECTOR, GUILD, MODERATOR, PEOPLE

LONG = {"rules": standard_rules("spellcraft"), "pace": "slow", "minutes": 30}  # no move's clock runs out


def score_of(club, user):
    number = club.night.number_of(user.id)
    return next(score for score in scoring.standings(club.night) if score.player == number)


def seated(club):
    return {user for match in club.night.current for user in club.users(match)}


async def test_fourteen_people_play_three_rounds_in_four_threads_and_the_best_play_a_final(club):
    await club.begin(14, rounds=3)
    for _ in range(3):
        assert seated(club) == set(PEOPLE[:14])
        assert [match.channel_id for match in club.night.current] == list(club.threads.numbers)
        for match in club.night.current:
            table = await club.table(match)
            assert [seat.user_id for seat in table.info.seats] == [user.id for user in club.users(match)]
        await club.play_round()
        best = [score.player for score in scoring.standings(club.night)[:4]]
        await club.wait(schedule.BREAK + 1)
    (final,) = club.night.current
    assert final.seats == best
    await club.play_round()
    standings = scoring.standings(club.night)
    assert club.night.status == "finished"
    assert club.night.ending is None
    assert standings[0].player == best[(await club.table(final)).winner]
    assert sum(score.points for score in standings) == 14 * 3 * scoring.AVERAGE
    assert len(club.threads.numbers) == 4
    assert len(club.stored_tables()) == 13


async def test_a_night_takes_four_to_sixty_and_only_its_director_or_a_moderator_starts_it(club):
    await club.open(3)
    with pytest.raises(Refusal, match="at least 4"):
        await club.do(actions.start, DIRECTOR)
    for user in PEOPLE[:60]:
        await club.do(actions.sign_up, user)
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
    assert club.night.status == "cancelled"
    assert club.night.ending == ending
    await club.open()


async def test_a_no_show_gets_a_stand_in_scores_nothing_and_sits_out_until_they_come_back(club):
    await club.begin(4, rounds=3, rules=standard_rules("spellcraft"))
    await club.play_round(idle=[PEOPLE[2]])
    assert [score_of(club, user).points > 0 for user in PEOPLE[:4]] == [True, True, False, True]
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
    assert table.info.is_open
    assert club.night.rounds[0].warnings == 2
    await club.wait(2)
    (match,) = club.night.current
    keys = table.game.standing(table.public)
    assert match.outcome == "time"
    assert match.places == [sum(other > key for other in keys) for key in keys]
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
    assert club.night.status == "finished"
    assert club.night.ending == "paused"


async def test_ending_a_night_closes_its_tables_and_keeps_what_was_played(club):
    await club.begin(12)
    await club.play_table(club.night.current[0])
    await club.move(await club.table(club.night.current[1]))
    await club.do(actions.end, DIRECTOR)
    assert club.night.status == "finished"
    assert club.tables.open_count == 0
    assert [match.outcome for match in club.night.current] == ["played", "time", "bye"]


async def test_a_night_that_ends_before_anyone_has_moved_has_no_champion(club):
    await club.begin(4)
    await club.do(actions.end, DIRECTOR)
    assert club.night.status == "cancelled"
    assert club.tables.open_count == 0


async def test_a_night_whose_players_have_gone_ends_early(club):
    await club.begin(4)
    await club.play_round()
    for user in PEOPLE[:3]:
        await club.do(actions.drop_out, user)
    await club.wait(schedule.BREAK + 1)
    assert club.night.status == "finished"
    assert club.night.ending == "few"


async def test_only_a_moderator_makes_a_night_weekly_and_only_with_a_time_zone(club):
    await club.open(start="in 1h", zone=None)
    with pytest.raises(Refusal, match="Only a moderator"):
        await club.do(actions.set_weekly, DIRECTOR, True)
    with pytest.raises(Refusal, match="time zone"):
        await club.do(actions.set_weekly, MODERATOR, True)
    await club.do(actions.set_weekly, MODERATOR, True, "Europe/Berlin")
    assert f"{club.night.start.local:%H:%M}" == "10:00"


async def test_a_weekly_night_is_moved_for_one_week_only(club):
    await club.open(start="in 12h", weekly=True)
    usual = club.night.starts_at
    await club.do(actions.move_start, MODERATOR, typed_start("in 1h", "UTC", club.now))
    assert club.night.starts_at == usual - 11 * HOUR
    await club.wait(2 * HOUR)
    assert club.night.next_week_at == usual + 7 * DAY


async def test_the_winners_of_a_round_meet_in_the_next(club):
    await club.begin(8, size=2)
    await club.play_round()
    winners = {scoring.winner(match) for match in club.night.current}
    await club.do(actions.skip_break, DIRECTOR)
    assert sorted(len(winners & set(match.seats)) for match in club.night.current) == [0, 0, 2, 2]


async def test_a_weekly_night_comes_back_in_its_threads_across_a_change_of_clocks_until_nobody_plays(club):
    club.now += 8 * 7 * DAY
    await club.open(4, start="in 12h", zone="Europe/Lisbon", weekly=True, rounds=1, final=False)
    await club.wait(12 * HOUR + 1)
    await club.play_round()
    rooms, starts = club.night.rooms, []
    await club.restart()
    while runner := await club.nights.in_channel(GUILD, CHANNEL):
        assert runner.night.rooms == rooms
        assert runner.night.players == {}
        starts.append(
            f"{datetime.fromtimestamp(runner.night.starts_at, ZoneInfo('Europe/Lisbon')):%a %H:%M %z}"
        )
        await club.wait(runner.night.starts_at + HOUR - club.now)
    assert starts == ["Fri 20:00 +0000"] * 2 + ["Fri 20:00 +0100"] * 2
