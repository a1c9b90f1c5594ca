"""Kills, lost threads, refusals, and being forgotten."""

from contextlib import suppress

import pytest

from data.store import StoreError
from engine.night import actions, schedule, scoring
from engine.night.rooms import NoRoom
from engine.rules.resolved import standard_rules
from engine.table.time_limits import GRACE_PERIOD, HOUR, MINUTE
from tests.engine.night.club import CHANNEL, DIRECTOR, GUILD, PEOPLE

both_databases = pytest.mark.parametrize("club", ["sqlite", "postgres"], indirect=True)


def places(club):
    return [match.channel_id for match in club.night.current if match.is_playing]


@both_databases
async def test_a_kill_after_every_step_loses_nothing_and_opens_nothing_twice(club):
    await club.open(rounds=2, size=2, start="in 1h", weekly=True)
    club.after_write = club.threads.after_effect = club.die
    kills = 0
    while club.night.is_open:
        waiting = [user for user in PEOPLE[:4] if not club.night.knows(user.id)]
        playing = [match for match in club.night.current if match.is_playing]
        with suppress(StoreError):
            if waiting:
                await club.do(actions.sign_up, waiting[0])
            elif playing:
                await club.move(await club.table(playing[0]))
            else:
                await club.wait(schedule.due(club.night) + 1 - club.now)
        await club.clock.settle()
        while club.is_dead:
            kills += 1
            await club.restart()
    matches = list(club.night.matches())
    assert kills > 40
    assert [match.outcome for match in matches] == ["played"] * 5
    assert club.stored_tables() == {match.table_id for match in matches}
    assert len(club.threads.numbers) == 2
    assert len(club.threads.greeted) == 5
    for match in matches:
        assert scoring.winner(match) == match.seats[(await club.table(match)).winner]
    assert sorted(row[0] for row in club.database.sql("SELECT status FROM nights")) == ["finished", "sign-up"]


async def test_a_commit_that_only_seemed_to_fail_is_found_with_no_restart(club):
    await club.open(8)
    writes = []

    def doubt():
        writes.append(1)
        if len(writes) % 2:
            raise StoreError("The connection was lost.")

    club.after_write = doubt
    with suppress(StoreError):
        await club.do(actions.start, DIRECTOR)
    await club.wait(80)
    assert len(places(club)) == len(club.stored_tables()) == len(club.threads.numbers) == 2


async def test_a_table_that_opened_just_before_a_kill_is_closed_with_its_night(club):
    await club.open(4)
    club.after_write = lambda: club.stored_tables() and club.die()
    await club.do(actions.start, DIRECTOR)
    club.after_write, club.is_dead = lambda: None, False
    club.nights.disconnected(0)
    await club.do(actions.end, DIRECTOR)
    await club.restart()
    assert not club.night.is_open
    assert club.tables.open_count == 0


async def test_time_that_passed_while_the_bot_was_down_is_not_called_without_a_warning(club):
    await club.begin(4, rules=standard_rules("spellcraft"), pace="slow", minutes=30)
    await club.restart(after=HOUR)
    assert club.night.rounds[0].warned
    await club.wait(5 * MINUTE - 1)
    await club.restart(after=HOUR)
    await club.wait(GRACE_PERIOD - 1)
    assert places(club)
    await club.wait(2)
    assert not places(club)


async def test_a_start_that_was_missed_by_far_is_called_off_and_not_sprung_on_people(club):
    await club.open(4, start="in 10m")
    await club.restart(after=3 * HOUR)
    assert club.night.status == "cancelled"
    assert club.night.ending == "missed"
    assert club.stored_tables() == set()


@pytest.mark.parametrize("threads", [0, 1])
async def test_at_the_thread_limit_tables_take_turns_and_each_gets_its_whole_time(club, threads):
    club.threads.limit = threads
    await club.begin(16, pace="slow", minutes=30)
    assert places(club) == [*club.threads.numbers, CHANNEL]
    assert club.night.hitch == "thread-limit"
    await club.wait(20 * MINUTE)
    await club.play_table(club.night.current[0])
    assert club.night.rounds[0].ends_at == club.now + 30 * MINUTE
    await club.play_night()
    assert [match.outcome for match in club.night.matches()] == ["played"] * 9
    assert club.threads.requests < 60


async def test_a_short_rate_limit_is_waited_out_and_a_long_one_puts_a_table_in_the_channel(club):
    club.threads.limit, club.threads.refusal = 1, NoRoom("rate-limit", 10)
    await club.begin(16, pace="slow")
    assert len(places(club)) == 1
    assert club.night.hitch == "rate-limit"
    club.threads.limit, club.threads.refusal = 2, NoRoom("rate-limit", 240)
    await club.wait(11)
    assert places(club) == [*club.threads.numbers, CHANNEL]
    club.threads.limit = 9
    await club.wait(241)
    assert len(places(club)) == 4
    assert club.night.hitch is None


async def test_with_nowhere_to_play_it_says_so_asks_seldom_and_gives_up_at_the_time_limit(club):
    club.threads.forbidden.add("all")
    await club.begin(8)
    assert club.night.hitch == "permission"
    await club.wait(31 * MINUTE)
    assert club.night.status == "cancelled"
    assert club.night.ending == "no-room"
    assert len(club.threads.numbers) == 1
    assert club.threads.requests < 30


@pytest.mark.parametrize("fate", ["deleted", "forbidden", "taken"])
async def test_a_thread_that_is_deleted_locked_or_taken_between_rounds_is_replaced(club, fate):
    await club.begin(8)
    first, second = places(club)
    await club.play_round()
    if fate == "taken":
        await club.tables.open(PEOPLE[20], GUILD, first, standard_rules("spellcraft"), "live")
    else:
        getattr(club.threads, fate).add(first)
    await club.wait(schedule.BREAK + 1)
    assert places(club) == [second, max(club.threads.numbers)]
    assert club.night.hitch is None


async def test_a_thread_deleted_in_play_is_scored_as_it_stood_and_one_deleted_at_the_deal_is_dealt_again(
    club,
):
    await club.begin(8, rules=standard_rules("spellcraft"))
    table = await club.table(club.night.current[0])
    while table.public.turns < 4:
        await club.move(table)
    for thread in places(club):
        club.threads.deleted.add(thread)
        await club.tables.close_where(GUILD, thread)
    await club.clock.settle()
    assert [match.outcome for match in club.night.current] == ["stopped", None]
    assert len(set(places(club)) - club.threads.deleted) == 1


async def test_a_table_that_is_shut_out_of_its_thread_is_flagged_and_does_not_use_up_the_round(club):
    await club.begin(8)
    locked, deleted = club.night.current
    for match in (locked, deleted):
        await (await club.table(match)).pause("permission")
    await club.clock.settle()
    assert [match.stalled for match in club.night.current] == [True, True]
    club.threads.deleted.add(deleted.channel_id)
    await club.restart()
    assert deleted.channel_id not in places(club)
    await club.wait(5 * MINUTE)
    assert club.night.match(locked.table_id).outcome == "time"


async def test_a_deleted_channel_ends_the_night_and_its_series(club):
    await club.open(4, start="in 1h", weekly=True)
    await club.nights.close_where(GUILD, CHANNEL)
    await club.wait(10)
    assert club.night.status == "cancelled"
    assert await club.nights.in_channel(GUILD, CHANNEL) is None


async def test_a_game_that_cannot_be_resumed_is_a_tie_and_the_night_goes_on(club, faults):
    await club.begin(4)
    await club.move(await club.table(club.night.current[0]))
    club.database.sql("UPDATE moves SET text = '0 nonsense'")
    await club.restart()
    assert faults.take()
    assert club.night.current[0].outcome == "lost"
    assert club.night.current[0].places == [0] * 4
    await club.wait(schedule.BREAK + 1)
    assert places(club)


async def test_a_damaged_night_is_kept_and_does_not_hold_its_channel(club, faults):
    await club.open(4)
    club.database.sql("UPDATE nights SET state = '{'")
    await club.restart()
    assert await club.nights.in_channel(GUILD, CHANNEL) is None
    await club.open()
    assert "cannot be read" in faults.take()[0]
    assert len(club.database.sql("SELECT id FROM nights")) == 2


@both_databases
@pytest.mark.parametrize("by_this_process", [True, False])
async def test_forget_reaches_a_night_in_play_and_the_others_go_on(club, by_this_process):
    await club.begin(5)
    await club.play_round()
    for user in (PEOPLE[0], DIRECTOR):
        if by_this_process:
            await club.nights.forget(user.id)
        await club.tables.forget(user.id)
    await club.play_night()
    assert club.night.status == "finished"
    assert len(club.night.rounds[1].matches[0].seats) == 4
    kept = repr(
        [club.night, club.database.sql("SELECT * FROM names"), club.database.sql("SELECT * FROM nights")]
    )
    assert [name in kept for name in ("Person 0", "Dira", "Person 1")] == [False, False, True]


@both_databases
async def test_a_name_stays_only_while_a_night_needs_it_and_a_night_only_while_its_server_is_kept(club):
    await club.open(2)
    await club.do(actions.drop_out, PEOPLE[0])
    names = "SELECT name FROM names WHERE name IS NOT NULL ORDER BY id"
    assert [row[0] for row in club.database.sql(names)] == ["Dira", "Person 1"]
    await club.store.guild_left(GUILD, club.now)
    assert await club.store.purge_guilds(club.now) == 1
    for query in (names, "SELECT * FROM nights", "SELECT * FROM night_people"):
        assert not club.database.sql(query)
