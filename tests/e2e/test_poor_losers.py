"""Moderators who play, and would rather not lose."""

import pytest

from data.naming import table_name


@pytest.fixture
async def mo(world):
    """A moderator in Ben's place."""
    world.ben = world.people[1] = world.person("Mo", moderator=True)
    await world.settle()
    return world.ben


async def forget(person):
    await person.click(await person.command("cyclemental forget"), "forget")


async def test_a_forgotten_moderator_cannot_end_their_game_or_unseat_its_leader(world, mo):
    await world.game("qi", "qi", "qi")
    await forget(mo)
    await world.restart()
    assert "has been forgotten" in await mo.command("cyclemental end")
    assert "has been forgotten" in await mo.command("referee replace", player=world.ana)
    for person in (world.ana, world.cleo):
        await person.command("cyclemental end")
    assert "agreed to end it" in world.board


async def test_a_forgotten_moderator_cannot_void_the_game_that_they_lost(world, mo):
    await world.won_game()
    table_id = world.result.table_id
    await forget(mo)
    question = await mo.command("referee void", table=table_name(table_id))
    assert "has been forgotten" in await mo.click(question, "void")
    assert len(await world.store.rating_changes(table_id)) == 1


@pytest.mark.parametrize("forgotten", ["a loser who is no moderator", "a moderator who won"])
async def test_forget_shields_no_other_game_from_voiding(world, forgotten):
    referee = world.person("Ref", moderator=True)
    world.ana = world.people[0] = world.person("Mo", moderator=True)
    await world.won_game()
    table_id = world.result.table_id
    await forget(world.ana if "won" in forgotten else world.ben)
    question = await referee.command("referee void", table=table_name(table_id))
    await referee.click(question, "void", in_public=True)
    assert await world.store.rating_changes(table_id) == []


async def test_replacing_someone_in_a_lobby_tells_of_no_computer(world, mo):
    await world.lobby(world.ana, world.cleo)
    told = await mo.command("referee replace", player=world.cleo, in_public=True)
    assert "freed the seat of **Cleo**" in told.text
    assert "computer" not in told
