"""The contract for bars, voided ratings and seasons, on both databases."""

import random
from functools import partial

import pytest

from data.store import FinalResults, Finisher, Person
from data.store.queries import results
from data.store.rankings import Rankings
from data.store.referee import Member, RefereeStore, Ruling
from engine.table.results.ratings import rate
from tests.data.samples import ANA, BEN, GUILD, OTHER_GUILD, finish, win

GAME = "cyclemental"
MODERATOR = Member(5, "Mo")
CROWD = [Person(0, 100 + n, f"P{n}", "seated") for n in range(7)]


def ruling(kind, player=None, subject=None, guild=GUILD):
    return Ruling(
        guild, 1_900_000_000.0, kind, MODERATOR, player and Member(player.user_id, player.name), subject
    )


def rated(people):
    outcomes = ["won", *["lost"] * (len(people) - 1)]
    finishers = [
        Finisher(one.user_id, one.name, how, True) for one, how in zip(people, outcomes, strict=True)
    ]
    return FinalResults(tuple(finishers), partial(rate, outcomes))


async def rated_figures(store, guild):
    return {
        one.user_id: (one.rated_games, one.rated_wins, one.rating)
        for one in await store.standings(guild, GAME)
    }


@pytest.mark.parametrize("voided", [1, 6, 12])
async def test_voiding_gives_the_ratings_of_a_server_where_that_game_was_never_rated(store, voided):
    rng = random.Random(voided)
    for number in range(1, 13):
        game = rated(rng.sample(CROWD, rng.randint(2, 4)))
        await finish(store, number, game)
        unrated = FinalResults(tuple(one._replace(rated=False) for one in game.finishers), game.rate)
        await finish(store, 100 + number, unrated if number == voided else game, guild_id=OTHER_GUILD)
    assert await rated_figures(store, GUILD) != await rated_figures(store, OTHER_GUILD)
    assert await RefereeStore(store).void(ruling("void", subject=voided), GAME, rate)
    assert await rated_figures(store, GUILD) == await rated_figures(store, OTHER_GUILD)
    for number in range(1, 13):
        assert await store.rating_changes(number) == await store.rating_changes(100 + number)


async def test_a_game_is_voided_once_in_its_own_server_and_within_the_limit(store, monkeypatch):
    monkeypatch.setattr(results, "VOIDABLE", 2)
    referee = RefereeStore(store)
    for number in (1, 2, 3):
        await finish(store, number, rated(CROWD[:2]))
    assert not await referee.void(ruling("void", subject=1), GAME, rate)
    assert not await referee.void(ruling("void", subject=3, guild=OTHER_GUILD), GAME, rate)
    assert [await referee.void(ruling("void", subject=3), GAME, rate) for _ in range(2)] == [True, False]
    assert await referee.rulings(GUILD, 9) == [ruling("void", subject=3)]


async def test_a_win_over_someone_since_forgotten_keeps_its_worth_when_an_earlier_game_is_voided(store):
    await finish(store, 1, rated(CROWD[:2]))
    await finish(store, 2, rated([CROWD[0], CROWD[2]]))
    before, after = (await store.rating_changes(2))[0][1:]
    await store.forget(CROWD[2].user_id)
    await RefereeStore(store).void(ruling("void", subject=1), GAME, rate)
    rating = (await store.standing(GUILD, GAME, CROWD[0].user_id)).rating
    assert rating.mu == pytest.approx(25 + after.mu - before.mu)


async def test_a_bar_holds_in_one_server_and_outlasts_forgetting_with_no_id_kept(store, database):
    referee = RefereeStore(store)
    assert [await referee.bar(ruling("bar", BEN)) for _ in range(2)] == [True, False]
    await store.forget(BEN.user_id)
    assert await referee.is_barred(GUILD, BEN.user_id)
    assert not await referee.is_barred(OTHER_GUILD, BEN.user_id)
    assert not await referee.is_barred(GUILD, ANA.user_id)
    assert await referee.barred_among(GUILD, [ANA.user_id, BEN.user_id]) == [BEN.user_id]
    assert await referee.barred_among(OTHER_GUILD, [BEN.user_id]) == []
    assert await referee.rulings(GUILD, 9) == [ruling("bar")]
    assert str(BEN.user_id) not in str(
        [database.sql(f"SELECT * FROM {name}") for name in ("names", "bars", "rulings")]
    )
    assert [await referee.unbar(ruling("unbar", BEN)) for _ in range(2)] == [True, False]
    assert not await referee.is_barred(GUILD, BEN.user_id)


async def test_a_season_closes_once_and_stays_readable_while_ratings_start_afresh(store):
    referee = RefereeStore(store)
    await finish(store, 1)
    first = sorted(await Rankings(store).ratings(GUILD, GAME, 1))
    assert [await referee.close_season(ruling("season", subject=1)) for _ in range(2)] == [True, False]
    assert await Rankings(store).ratings(GUILD, GAME, 2) == []
    await finish(store, 2, win(BEN, ANA), updated_at=1_900_000_001.0)
    assert [change.before for change in await store.rating_changes(2)] == [None, None]
    assert len(first) == 2
    assert sorted(await Rankings(store).ratings(GUILD, GAME, 1)) == first
    ana = await store.standing(GUILD, GAME, ANA.user_id)
    assert ana.games == 2
    assert ana.rated_games == 1
    assert not await referee.void(ruling("void", subject=1), GAME, rate)
    assert await referee.season(OTHER_GUILD) == 1


async def test_a_purged_server_takes_its_bars_rulings_and_seasons_along(store, database):
    referee = RefereeStore(store)
    await referee.bar(ruling("bar", BEN))
    await referee.close_season(ruling("season", subject=1))
    await store.guild_left(GUILD, 1.0)
    await store.purge_guilds(2.0)
    assert [database.sql(f"SELECT * FROM {name}") for name in ("bars", "rulings", "seasons")] == [[], [], []]
    assert database.sql("SELECT id FROM names WHERE user_id IS NOT NULL") == []
