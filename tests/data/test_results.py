"""The contract for results, ratings and forgetting, on both databases."""

import asyncio
from dataclasses import replace

import pytest

from data.store import Conflict, Person, Rating, RatingChange, Standing, StoredGame
from tests.data.samples import ANA, BEN, DRAW, GUILD, OTHER_GUILD, PASS, after, finish, table, win

KNOWN = "SELECT user_id FROM names WHERE COALESCE(user_id, guild_id, bucket, LENGTH(name)) IS NOT NULL"
GAME = "cyclemental"
NOBODY = Person(0, None, "", "host")


async def test_ratings_carry_from_game_to_game_within_a_server_and_game(store):
    await finish(store, 1)
    await finish(store, 2, win(BEN, ANA))
    await finish(store, 3, guild_id=OTHER_GUILD)
    await finish(store, 4, game="spellcraft")
    first = [RatingChange(ANA.user_id, None, Rating(26, 4)), RatingChange(BEN.user_id, None, Rating(24, 4))]
    for number in (1, 3, 4):
        assert await store.rating_changes(number) == first
    assert await store.rating_changes(2) == [
        RatingChange(BEN.user_id, Rating(24, 4), Rating(25, 2)),
        RatingChange(ANA.user_id, Rating(26, 4), Rating(25, 2)),
    ]


async def test_standings_count_every_game_under_the_latest_name(store):
    await finish(store, 1, updated_at=10.0)
    await finish(store, 2, win(rated=False), updated_at=20.0)
    await finish(store, 3, win(rated=False, outcomes=("drew", "left")), updated_at=30.0)
    await finish(store, 4, win(BEN, ANA._replace(name="Anita"), rated=False), updated_at=40.0)
    await finish(store, 5, guild_id=OTHER_GUILD)
    ana = Standing(ANA.user_id, "Anita", 4, 2, 1, 0, 1, 1, Rating(26, 4))
    assert await store.standing(GUILD, GAME, ANA.user_id) == ana
    assert ana in await store.standings(GUILD, GAME)
    assert await store.standing(GUILD, "spellcraft", ANA.user_id) is None
    assert await store.rating_changes(2) == []


async def test_a_result_counts_once_and_an_unrated_one_gives_no_rating(store):
    finished = await finish(store, 1, win(rated=False))
    await store.commit(after(finished), (), win())
    assert await store.standing(GUILD, GAME, ANA.user_id) == (ANA.user_id, "Ana", 1, 1, 0, 0, 0, 0, None)


async def test_games_that_end_together_each_build_on_the_other(store):
    await asyncio.gather(*(finish(store, number) for number in range(10)))
    assert (await store.standing(GUILD, GAME, ANA.user_id)).rating.mu == 35


async def test_a_failure_to_rate_takes_its_move_with_it(store):
    await store.commit(table(), [DRAW])
    with pytest.raises(ZeroDivisionError):
        await store.commit(table(version=2, status="finished"), [PASS], replace(win(), rate=lambda _: 1 / 0))
    assert await store.load(1) == StoredGame(table(), (DRAW,), "")
    assert await store.standings(GUILD, GAME) == []


async def test_forgetting_erases_a_user_everywhere_and_leaves_games_whole(store):
    finished = await finish(store, 1)
    await finish(store, 2, guild_id=OTHER_GUILD)
    await store.commit(table(3), [DRAW])
    await store.commit(table(4, people=(BEN,)))
    ben = await store.standing(GUILD, GAME, BEN.user_id)

    assert await store.forget(ANA.user_id) == [3]

    assert await store.load(1) == StoredGame(replace(finished, people=(NOBODY, BEN)), (DRAW, PASS), "")
    assert await store.load(3) == StoredGame(table(3, version=2, people=(NOBODY, BEN)), (DRAW,), "")
    assert await store.standings(GUILD, GAME) == [ben]
    assert await store.standing(OTHER_GUILD, GAME, ANA.user_id) is None
    assert [change.user_id for change in await store.rating_changes(1)] == [BEN.user_id]
    assert await store.hosted_by(ANA.user_id) == 0
    assert await store.forget(ANA.user_id) == []
    await finish(store, 5)
    assert (await store.rating_changes(5))[0].before is None


async def test_a_table_held_in_memory_cannot_bring_a_forgotten_name_back(store, database):
    await store.commit(table(1))
    finished = await finish(store, 2)
    await store.forget(ANA.user_id)
    with pytest.raises(Conflict):
        await store.commit(table(1, version=2), [DRAW])
    await store.commit(after((await store.load(1)).table), [DRAW])
    await store.commit(after(finished))
    await store.commit(after(after(finished)))
    assert database.sql(KNOWN) == [(BEN.user_id,)]


async def test_someone_who_only_visited_a_lobby_is_not_kept(store, database):
    await store.commit(table(status="lobby"))
    await store.commit(table(status="lobby", version=2, people=(ANA,)))
    assert database.sql(KNOWN) == [(ANA.user_id,)]


async def test_a_server_is_purged_whole_once_its_time_has_come(store, database):
    def counts():
        names = [
            "guilds",
            "default_rules",
            "rule_sets",
            "tables",
            "moves",
            f"({KNOWN}) AS known",
            "people",
            "results",
            "standings",
        ]
        return database.sql("SELECT " + ", ".join(f"(SELECT COUNT(*) FROM {name})" for name in names))

    async def use(guild_id, number):
        await store.save_default_rules(guild_id, GAME, "{}")
        await store.commit(table(number, guild_id=guild_id, rules=str(number)), [DRAW])
        await finish(store, number + 1, guild_id=guild_id)

    await use(OTHER_GUILD, 10)
    before = counts()
    await use(GUILD, 20)
    assert await store.next_purge() is None
    await store.guild_left(GUILD, 100.0)
    await store.guild_left(GUILD, 200.0)
    await store.guild_left(OTHER_GUILD, 50.0)
    assert await store.next_purge() == 50.0
    await store.guild_returned(iter([OTHER_GUILD, 7]))
    assert await store.next_purge() == 100.0
    assert await store.purge_guilds(99.0) == 0
    assert await store.purge_guilds(100.0) == 1
    assert counts() == before
    assert await store.guild_ids() == {OTHER_GUILD}
    assert await store.next_purge() is None
