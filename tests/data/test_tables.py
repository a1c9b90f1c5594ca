"""The contract for tables, on both databases."""

import asyncio
from contextvars import ContextVar

import pytest

from data.store import ChannelTaken, Conflict, Corrupt, Listing, Person, StoredGame, StoredMove, StoreError
from data.store.queries import commits
from tests.data.samples import ANA, BEN, DRAW, GUILD, OTHER_GUILD, PASS, after, finish, table


async def test_a_game_comes_back_as_it_was_committed_from_lobby_to_end(store, database):
    current = table(status="lobby", seed=None, people=(ANA,), wake_at=None)
    await store.commit(current)
    assert await store.load(1) == StoredGame(current, (), "")
    played = ()
    latecomer = Person(1, 3, "Cy", "seated")
    for changes, moves in [
        ({"people": (BEN, ANA)}, []),
        ({"rules": '{"quick": true}'}, []),
        ({"status": "playing"}, []),
        ({"seed": 0}, [DRAW]),
        ({"sheet": '{"away": [1]}', "wake_at": 7.5, "updated_at": 9.25}, [PASS, DRAW]),
        ({"people": (ANA, BEN._replace(role="left"), latecomer)}, []),
        ({"players": 3}, []),
        ({"channel_id": 77}, []),
        ({"status": "finished"}, [StoredMove("1 é", "computer")]),
        ({"sheet": "{}"}, [PASS]),
    ]:
        current = after(current, **changes)
        played += tuple(moves)
        await store.commit(current, moves)
        assert await store.load(1) == StoredGame(current, played, "")
    assert database.sql("SELECT COUNT(*) FROM moves") == [(0,)]
    assert database.sql("SELECT COUNT(*) FROM rule_sets") == [(1,)]

    await store.close()
    reopened = await database.open()
    assert await reopened.load(1) == StoredGame(current, played, "")
    await reopened.close()


async def test_a_made_up_id_finds_nothing(store):
    for made_up in (0, -1, 2**63, 10**40):
        assert await store.load(made_up) is None
        assert await store.rating_changes(made_up) == []


async def test_the_posts_of_a_table_that_is_gone_are_dropped_and_spoil_no_others(store):
    await store.commit(table())
    await asyncio.gather(store.save_posts(2, "lost"), store.save_posts(1, "kept"))
    assert (await store.load(1)).posts == "kept"
    assert await store.load(2) is None


async def test_a_name_that_no_database_can_hold_is_mended(store):
    await store.commit(table(people=(ANA._replace(name="A\0n\ud83da"),)))
    assert (await store.load(1)).table.people[0].name == "An?a"


async def test_a_commit_must_follow_the_stored_version(store):
    await store.commit(table(), [DRAW])
    for stale in (table(), table(version=3), table(version=3, status="closed"), table(2, version=2)):
        with pytest.raises(Conflict):
            await store.commit(stale, [PASS])
    assert await store.load(1) == StoredGame(table(), (DRAW,), "")
    assert await store.load(2) is None


async def test_of_rival_commits_exactly_one_counts(store):
    await store.commit(table())
    rivals = [table(version=2, sheet=str(n), players=2 + n % 2) for n in range(8)]
    outcomes = await asyncio.gather(*(store.commit(t, [DRAW]) for t in rivals), return_exceptions=True)
    assert sum(isinstance(outcome, Conflict) for outcome in outcomes) == 7
    assert await store.load(1) == StoredGame(rivals[outcomes.index(None)], (DRAW,), "")


async def test_a_channel_holds_one_open_table(store):
    rivals = [table(n, channel_id=9, status="lobby") for n in range(4)]
    outcomes = await asyncio.gather(*map(store.commit, rivals), return_exceptions=True)
    assert sum(isinstance(outcome, ChannelTaken) for outcome in outcomes) == 3
    await store.commit(after(rivals[outcomes.index(None)], status="closed"))
    await store.commit(table(10, channel_id=9))
    assert [found.id for found in await store.open_in(GUILD)] == [10]


async def test_one_failing_commit_does_not_fail_those_beside_it(store):
    tables = [table(n, version=5 if n % 7 == 3 else 1) for n in range(30)]
    outcomes = await asyncio.gather(*(store.commit(t, [DRAW]) for t in tables), return_exceptions=True)
    for stored, outcome in zip(tables, outcomes, strict=True):
        if stored.version == 1:
            assert outcome is None
            assert await store.load(stored.id) == StoredGame(stored, (DRAW,), "")
        else:
            assert type(outcome) is Conflict
            assert await store.load(stored.id) is None


async def test_moves_that_come_together_are_each_stored_or_refused_as_if_alone(store):
    firsts = [table(number) for number in range(1, 13)]
    for first in firsts:
        await store.commit(first)
    nexts = [after(first, sheet=f'{{"table": {first.id}}}') for first in firsts]
    nexts[3] = after(nexts[3])  # it skips a version
    nexts[6] = after(firsts[6], people=(ANA._replace(name="Anna"), BEN))
    nexts[9] = after(firsts[9], status="finished")

    outcomes = await asyncio.gather(
        *(store.commit(one, [PASS, DRAW]) for one in nexts), return_exceptions=True
    )

    assert isinstance(outcomes.pop(3), Conflict)
    assert outcomes == [None] * 11
    expected = [StoredGame(one, (PASS, DRAW), "") for one in nexts]
    expected[3] = StoredGame(firsts[3], (), "")
    assert [await store.load(first.id) for first in firsts] == expected


async def test_a_write_sees_the_moves_that_came_just_before_it(store, database):
    if database.url:
        pytest.skip("PostgreSQL runs writes side by side")
    await store.commit(table())
    _, rows = await asyncio.gather(
        store.commit(after(table()), [PASS]), store.write(lambda db: db.fetch("SELECT COUNT(*) FROM moves"))
    )
    assert rows == [(1,)]


async def test_a_batch_does_not_run_in_the_context_of_whoever_came_first(store, database):
    if database.url:
        pytest.skip("PostgreSQL runs each write in its caller's task")
    caller = ContextVar("caller", default=None)

    async def find_caller(db):
        return caller.get()

    async def write_as(name):
        caller.set(name)
        return await store.write(find_caller)

    await store.commit(table())
    await store.load(table().id)  # time for the writer to go idle
    assert await asyncio.gather(write_as("Ana"), write_as("Ben")) == [None, None]


async def test_a_cancelled_commit_has_landed_whole_when_its_caller_goes_on(store):
    for number in range(1, 6):
        committing = asyncio.create_task(store.commit(table(number), [DRAW, PASS]))
        for _ in range(number):
            await asyncio.sleep(0)
        committing.cancel()
        await asyncio.sleep(0)
        committing.cancel()
        await asyncio.wait([committing])
        assert await store.load(number) == StoredGame(table(number), (DRAW, PASS), "")


async def test_closing_finishes_writes_leaves_no_task_and_may_be_repeated(store, database):
    tasks = asyncio.all_tasks()
    await store.commit(table(1))
    assert asyncio.all_tasks() == tasks
    committing = asyncio.create_task(store.commit(table(2)))
    await asyncio.sleep(0)
    await asyncio.gather(store.close(), store.close(), committing)
    assert database.sql("SELECT COUNT(*) FROM tables") == [(2,)]
    with pytest.raises(StoreError, match="closed"):
        await store.load(1)


async def test_an_ended_table_is_listed_until_its_ending_is_shown(store):
    await store.commit(table())
    assert await store.listings() == [Listing(1, GUILD, 5001, True, table().wake_at, True)]
    await store.save_posts(1, '{"board": 4}', shown=1)
    assert await store.listings() == [Listing(1, GUILD, 5001, True, table().wake_at, False)]
    ended = table(version=2, status="closed", wake_at=None)
    await store.commit(ended)
    assert (await store.load(1)).posts == '{"board": 4}'
    await store.save_posts(1, '{"board": 5}')
    assert await store.listings() == [Listing(1, GUILD, 5001, False, None, True)]
    await store.save_posts(1, '{"board": 6}', shown=2)
    await store.save_posts(1, '{"board": 6}', shown=1)
    assert await store.listings() == []
    assert await store.load(1) == StoredGame(ended, (), '{"board": 6}')


async def test_a_process_sees_only_its_shards_even_after_the_count_changes(store, database):
    for number in range(6):
        await store.commit(table(number, guild_id=(600 + number) << 22 | 12345))
    await store.close()
    for count, ids, expected in [(2, [1], {1, 3, 5}), (3, [0, 2], {0, 2, 3, 5})]:
        part = await database.open(shard_count=count, shard_ids=ids)
        assert {listing.id for listing in await part.listings()} == expected
        assert {(guild >> 22) - 600 for guild in await part.guild_ids()} == expected
        await part.close()


async def test_tables_are_found_by_server_and_by_host(store):
    await store.commit(table(1))
    await store.commit(table(2, guild_id=OTHER_GUILD, status="lobby"))
    await store.commit(table(3, status="closed"))
    await finish(store, 4)
    await finish(store, 5, updated_at=5.0)
    await finish(store, 6)
    await finish(store, 7, game="spellcraft")
    assert await store.open_in(GUILD) == [table(1)]
    assert await store.hosted_by(ANA.user_id) == 2
    assert await store.hosted_by(BEN.user_id) == 0
    assert [t.id for t in await store.finished_in(GUILD, "cyclemental", 9)] == [6, 4, 5]
    assert await store.finished_in(GUILD, "cyclemental", 1) == [table(6, status="finished")]
    assert await store.finished_in(OTHER_GUILD, "cyclemental", 9) == []


async def test_finished_games_come_oldest_first_across_pages(store):
    for n in range(120):
        game = "spellcraft" if n % 2 else "cyclemental"
        await store.commit(table(n, status="finished", game=game, people=(), updated_at=-(n // 40)), [DRAW])
    await store.commit(table(200))
    order = [*range(80, 120), *range(40, 80), *range(40)]
    assert [(g.table.id, g.moves) async for g in store.finished_games()] == [(n, (DRAW,)) for n in order]
    assert [g.table.id async for g in store.finished_games("spellcraft")] == [n for n in order if n % 2]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET rules_id = 999 WHERE id IN (1, 3)",
        "UPDATE tables SET seed = 'junk' WHERE id IN (1, 3)",
        "UPDATE tables SET packed_moves = 'junk' WHERE id IN (1, 3)",
        "UPDATE people SET role = 'junk' WHERE table_id IN (1, 3)",
    ],
)
async def test_a_damaged_game_is_set_aside_and_spoils_no_other(store, database, damage, caplog):
    await store.commit(table(1), [DRAW])
    await store.commit(table(2), [DRAW])
    await finish(store, 3)
    await finish(store, 4)
    database.sql(damage)
    with pytest.raises(Corrupt, match="table 0001 is damaged"):
        await store.load(1)
    assert {listing.id for listing in await store.listings()} == {1, 2, 3, 4}
    assert table(2) in await store.open_in(GUILD)
    assert [game.table.id async for game in store.finished_games()] == [4]
    assert "table 0003 is damaged" in caplog.text

    await store.set_aside(1)
    assert {listing.id for listing in await store.listings()} == {2, 3, 4}
    assert database.sql("SELECT text FROM moves WHERE table_id = 1") == [(DRAW.text,)]
    with pytest.raises(Conflict):
        await store.commit(table(1, version=2))
    await store.commit(table(5, channel_id=table(1).channel_id))


async def test_games_share_their_rules_and_a_new_game_mends_a_damaged_copy(store, database):
    await store.commit(table(1))
    database.sql("UPDATE rule_sets SET rules = 'junk'")
    with pytest.raises(Corrupt):
        await store.load(1)
    await store.commit(table(2))
    await store.commit(table(2, version=2, rules="{}"))
    assert await store.open_in(GUILD) == [table(1), table(2, version=2, rules="{}")]


async def test_default_rules_and_notes_keep_their_latest_value(store):
    assert await store.default_rules(GUILD, "spellcraft") is None
    assert await store.get_meta("commands") is None
    for value in ("first?", "second $1"):
        await store.save_default_rules(GUILD, "spellcraft", value)
        await store.set_meta("commands", value)
        assert await store.default_rules(GUILD, "spellcraft") == await store.get_meta("commands") == value
    assert await store.default_rules(GUILD, "cyclemental") is None
    assert await store.default_rules(OTHER_GUILD, "spellcraft") is None


async def test_a_set_aside_table_is_restored_only_while_its_channel_is_free(store):
    first = table(1)
    await store.commit(first)
    await store.set_aside(1)
    second = table(2, channel_id=first.channel_id)
    await store.commit(second)
    assert await store.set_aside_tables() == [1]
    assert not await store.write(commits.restore, 1, "playing")
    await store.commit(after(second, status="closed"))
    assert await store.write(commits.restore, 1, "playing")
    await store.commit(after(first))
    assert await store.set_aside_tables() == []
