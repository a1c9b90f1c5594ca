"""The figures behind stats and leaderboards, on both databases."""

import re
from dataclasses import replace

from data.store import FinalResults, Finisher, Rating, open_store
from data.store.drivers import schema
from data.store.rankings import Counted, Rankings, WinsAndLosses
from data.store.referee import RefereeStore
from engine.rankings import in_order, with_places
from engine.table.results.ratings import points, rate
from tests.data.samples import ANA, BEN, GUILD, finish, win
from tests.data.test_referee import CROWD, GAME, rated, ruling


def walkover(winner, leaver):
    finishers = (
        Finisher(winner.user_id, winner.name, "won", True, walkover=True),
        Finisher(leaver.user_id, leaver.name, "left", True),
    )
    return FinalResults(finishers, lambda before: rate(["won", "left"], before))


async def rating_of(store, person):
    return points((await store.standing(GUILD, GAME, person.user_id)).rating)


async def test_only_the_first_of_many_walkovers_earns_anything_and_the_leaver_loses_each(store):
    winners, leavers = [], []
    for number in range(1, 5):
        await finish(store, number, walkover(ANA, BEN))
        winners.append(await rating_of(store, ANA))
        leavers.append(await rating_of(store, BEN))
    assert winners == [winners[0]] * 4
    assert winners[0] > 1000
    assert leavers == sorted(set(leavers), reverse=True)
    ana = await store.standing(GUILD, GAME, ANA.user_id)
    assert ana.wins == 4
    assert ana.rated_wins == 1


async def test_a_leaver_who_is_forgotten_each_time_does_not_renew_the_winners_walkovers(store):
    for number in range(1, 4):
        await finish(store, number, walkover(ANA, BEN))
        await store.forget(BEN.user_id)
    assert (await store.standing(GUILD, GAME, ANA.user_id)).rated_wins == 1


async def test_two_games_played_out_let_another_walkover_count(store):
    games = [walkover(ANA, BEN), rated([BEN, ANA]), walkover(ANA, BEN), rated([BEN, ANA]), walkover(ANA, BEN)]
    for number, game in enumerate(games, 1):
        await finish(store, number, game)
    assert [change.user_id for change in await store.rating_changes(3)] == [BEN.user_id]
    assert [change.user_id for change in await store.rating_changes(5)] == [ANA.user_id, BEN.user_id]


async def test_a_period_counts_games_of_a_closed_season_and_of_an_earlier_name(store):
    await finish(store, 1, updated_at=10.0)
    await finish(store, 2, updated_at=20.0)
    await RefereeStore(store).close_season(ruling("season", subject=1))
    await finish(store, 3, win(ANA._replace(name="Anita")), updated_at=1_900_000_001.0)
    await finish(store, 4, win(rated=False), updated_at=1_900_000_002.0)
    ana, ben = in_order(await Rankings(store).rated_games_since(GUILD, GAME, 15.0), "wins")
    assert ana[:4] == (ANA.user_id, "Anita", 2, 2)
    assert ben[:4] == (BEN.user_id, BEN.name, 2, 0)


async def test_equal_ratings_share_a_place(store):
    await finish(store, 1, rated(CROWD[0:2]))
    await finish(store, 2, rated(CROWD[2:4]))
    ranking = in_order(await Rankings(store).ratings(GUILD, GAME, 1), "rating")
    places = {entry.name: place for place, entry in with_places(ranking, "rating")}
    assert places == {"P0": 1, "P2": 1, "P1": 3, "P3": 3}


async def test_games_against_computers_are_counted_by_level_and_hinted_ones_apart(store):
    games = [("easy", "won", False), ("easy", "left", False), ("hard", "lost", False), ("hard", "won", True)]
    for number, (level, outcome, hinted) in enumerate(games, 1):
        alone = (Finisher(ANA.user_id, ANA.name, outcome, False),)
        await finish(store, number, replace(win(), finishers=alone, level=level, hinted=hinted))
    await finish(store, 9)
    record = await Rankings(store).solo_record(GUILD, GAME, ANA.user_id)
    assert record.unhinted == {"easy": WinsAndLosses(1, 1), "hard": WinsAndLosses(0, 1)}
    assert record.hinted == {"hard": WinsAndLosses(1, 0)}
    assert (await store.standing(GUILD, GAME, ANA.user_id)).games == 4


async def test_the_upgrade_finds_the_level_of_earlier_games_against_computers(store):
    alone = replace(win(), finishers=(Finisher(ANA.user_id, ANA.name, "won", False),))
    await finish(store, 1, alone, people=(ANA,), sheet='{"pace_name":"live","level":"hard"}')
    await finish(store, 2, win(rated=False), sheet='{"pace_name":"live","level":"easy"}')
    (backfill,) = re.findall(r"UPDATE results SET level = [^;]*", "".join(schema.migrations()))
    await store.write(lambda db: db.execute(backfill))
    record = await Rankings(store).solo_record(GUILD, GAME, ANA.user_id)
    assert record.unhinted == {"hard": WinsAndLosses(1, 0)}


async def test_a_ranking_lists_only_the_best_and_a_place_below_them_is_counted(store, monkeypatch):
    monkeypatch.setattr("data.store.rankings.MOST_LISTED", 1)
    await finish(store, 1, rated([ANA, BEN]))
    rankings = Rankings(store)
    assert [entry.user_id for entry in await rankings.ratings(GUILD, GAME, 1)] == [ANA.user_id]
    assert [entry.user_id for entry in await rankings.rated_games_since(GUILD, GAME, 0.0)] == [ANA.user_id]
    ben = await store.standing(GUILD, GAME, BEN.user_id)
    assert await rankings.place_of(GUILD, GAME, 1, ben.rating) == Counted(place=2, players=2)


async def test_ratings_are_ordered_and_counted_by_their_index(tmp_path):
    plans = []

    class Explaining:
        def __init__(self, db):
            self.db = db

        async def fetch(self, sql, *values):
            plans.append(
                " ".join(row[-1] for row in await self.db.fetch(f"EXPLAIN QUERY PLAN {sql}", *values))
            )
            return await self.db.fetch(sql, *values)

    class ExplainingStore:
        async def browse(self, query, *values):
            return await store.read(lambda db: query(Explaining(db), *values))

    store = await open_store(tmp_path / "bot.db", None)
    try:
        await Rankings(ExplainingStore()).ratings(GUILD, GAME, 1)
        await Rankings(ExplainingStore()).place_of(GUILD, GAME, 1, Rating(25.0, 8.0))
    finally:
        await store.close()
    ordering, *counts = plans
    assert "TEMP B-TREE" not in ordering
    assert ["COVERING INDEX" in plan for plan in counts] == [True, True]
