"""What is remembered of a player from table to table, on both databases."""

import pytest

from data.store.preferences import PlayerDefaults, Preferences
from tests.data.samples import ANA, BEN, GUILD, OTHER_GUILD, after, table, win


async def test_the_latest_choice_holds_in_every_server(store):
    preferences = Preferences(store)
    await preferences.set_auto_pass(GUILD, ANA.user_id, ANA.name, True)
    await preferences.set_auto_pass(OTHER_GUILD, ANA.user_id, "Anna", False)
    assert [(await preferences.of(one.user_id, "spellcraft")).auto_pass for one in (ANA, BEN)] == [
        False,
        None,
    ]


async def test_a_player_is_new_to_a_game_until_they_have_a_result_in_it(store):
    played = table()
    await store.commit(played)
    await store.commit(after(played, status="finished"), (), win())
    games = (played.game, "another")
    assert [(await Preferences(store).of(ANA.user_id, game)).is_new for game in games] == [False, True]


@pytest.mark.parametrize("gone", ["the user", "the server"])
async def test_a_choice_goes_with_its_user_or_its_server(store, gone):
    preferences = Preferences(store)
    await store.commit(table())
    await preferences.set_auto_pass(GUILD, ANA.user_id, ANA.name, True)
    if gone == "the user":
        await store.forget(ANA.user_id)
    else:
        await store.guild_left(GUILD, 1)
        await store.purge_guilds(2)
    assert await preferences.of(ANA.user_id, "spellcraft") == PlayerDefaults()
    assert not await store.read(lambda db: db.fetch("SELECT 1 FROM preferences"))
