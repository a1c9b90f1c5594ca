"""Feedback and default setups, on both databases."""

import pytest

from data.store.playtests import Playtests
from data.store.queries.feedback import Feedback, NotTheirGame, TooManyComments
from data.store.setups import Setup, Setups
from tests.data.samples import ANA, BEN, GUILD, table


async def test_feedback_is_replaced_limited_and_kept_to_a_tables_players(store):
    playtests = Playtests(store)
    await store.commit(table(1, status="finished"))
    for said in (
        Feedback(None, 2, "a"),
        Feedback(None, 5, "b\0"),
        Feedback(3, None, "c"),
        Feedback(3, None, "d"),
    ):
        await playtests.save_feedback(1, ANA.user_id, said, most_pinned=1)
    with pytest.raises(TooManyComments):
        await playtests.save_feedback(1, ANA.user_id, Feedback(4, None, "e"), most_pinned=1)
    with pytest.raises(NotTheirGame):
        await playtests.save_feedback(1, 12345, Feedback(None, 1, "f"), most_pinned=1)
    assert await playtests.feedback_on(1) == [Feedback(None, 5, "b"), Feedback(3, None, "d")]
    assert await playtests.own_feedback(1, BEN.user_id, None) == Feedback(None, None, "")


async def test_feedback_goes_with_its_writer_and_everything_with_its_server(store):
    playtests, setups, slow = Playtests(store), Setups(store), Setup("slow", "hard", True)
    await store.commit(table(1, status="finished"))
    await setups.save_default(GUILD, "cyclemental", "{}", slow)
    for person in (ANA, BEN):
        await playtests.save_feedback(1, person.user_id, Feedback(None, 3, person.name), most_pinned=1)
    await store.forget(ANA.user_id)
    assert await playtests.feedback_on(1) == [Feedback(None, 3, BEN.name)]
    assert await setups.default(GUILD, "cyclemental") == slow
    await store.guild_left(GUILD, 1.0)
    await store.purge_guilds(2.0)
    assert await playtests.feedback_on(1) == []
    assert await setups.default(GUILD, "cyclemental") == Setup()


async def test_games_alike_are_those_of_one_server_with_the_same_rules_and_players(store):
    first = table(1, status="finished")
    others = ({"guild_id": GUILD + 1}, {"rules": '{"other": 1}'}, {"players": 5}, {"status": "closed"})
    for stored in (
        first,
        *(table(place, **{"status": "finished"} | other) for place, other in enumerate(others, 2)),
    ):
        await store.commit(stored)
    assert await Playtests(store).recent_like(GUILD, first.game, first.rules, first.players) == [first]
