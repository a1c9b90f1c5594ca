"""What wins over rivals who leave can earn, at real tables."""

import pytest

from engine.table.actions import seating, votes
from engine.table.results.ratings import points
from tests.engine.table.room import ANA, BEN, CLEO, GUILD, play_all


async def rating_of(room, user):
    return points((await room.store.standing(GUILD, "spellcraft", user.id)).rating)


@pytest.mark.parametrize("is_forgotten", [False, True])
async def test_a_friend_who_keeps_leaving_lifts_a_rating_only_once(room, is_forgotten):
    ratings = []
    for _ in range(4):
        table = await room.game("earth", "water", game="spellcraft")
        await play_all(table, "0 play earth", "1 play water")
        await table.change(seating.leave, BEN)
        await table.change(votes.take_win, ANA)
        ratings.append(await rating_of(room, ANA))
        assert await rating_of(room, BEN) < points(None)
        if is_forgotten:
            await room.registry.forget(BEN.id)
    assert ratings[0] > points(None)
    assert ratings == [ratings[0]] * 4


async def test_someone_who_was_knocked_out_before_a_walkover_is_rated_every_time(room):
    for _ in range(2):
        table = await room.game("energy earth", "water fire", "water fire", game="spellcraft", hp=[9, 1, 9])
        await play_all(table, "0 play earth", "1 play water", "2 play water", "0 play energy @1")
        await table.change(seating.leave, CLEO)
        await table.change(votes.take_win, ANA)
    assert [change.user_id for change in await room.store.rating_changes(table.id)] == [CLEO.id, BEN.id]
