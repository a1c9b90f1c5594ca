"""Playing alone against computers: in private, and in a channel where others may ask for a seat."""

from engine.games import GAMES
from engine.table.time_limits import DAY
from tests.e2e.test_opening import info


async def private_game(world, *hands, game="cyclemental", **position):
    world.played = GAMES[game]
    world.dealer.stack(hands, **position)
    world.ana.panel = await world.ana.command(f"{game} start", private=True)
    return world.ana.panel


async def test_a_private_game_is_only_a_panel_and_leaves_the_channel_free(world):
    await world.deny("send_messages")
    assert (await private_game(world, "fire", "wood")).moves
    await world.deny()
    await world.ana.play("end")
    await world.wait(2 * DAY)
    assert world.screens() == []
    assert "No table" in await world.ben.command("cyclemental tables")
    assert (await world.ben.command("cyclemental start")).has("start")


async def test_hand_tables_and_start_bring_a_private_game_back_after_a_restart(world):
    table_id = (await private_game(world, "fire", "wood")).table_id
    await world.lobby(world.ben)
    await world.restart()
    elsewhere = world.new_channel()
    panels = [
        await world.ana.command("cyclemental hand"),
        await world.ana.command("cyclemental hand", elsewhere),
        await world.ana.click(await world.ana.command("spellcraft tables"), "hand"),
        await world.ana.command("cyclemental start", private=True),
    ]
    assert [panel.table_id for panel in panels] == [table_id] * 4
    assert "still going" in panels[-1]


async def test_a_private_games_rematch_is_private_and_may_be_against_the_next_level(world):
    panel = await private_game(world, "energy", "water", game="spellcraft", hp=[9, 1])
    await world.ana.play("play energy @1")
    assert panel.has("replay")
    await world.at_once((world.ana, panel, f"rematch:{panel.table_id}:easy"))
    (stored,) = await world.store.open_in(world.guild.id)
    again = await world.bot.app.registry.get(stored.id, world.guild.id)
    assert again.info.private
    assert again.info.level == "easy"
    assert world.screens() == []
    assert await world.store.finished_in(world.guild.id, "spellcraft", 5) == []


async def test_a_private_game_takes_no_friends(world):
    assert "alone" in await world.ana.command("cyclemental start", private=True, friend1=world.ben)


async def test_a_stranger_gets_a_lone_players_computer_seat_only_if_they_agree(world):
    await world.game("fire", "wood", computers=1)
    assert "I have asked" in await world.ben.click(world.board, "join")
    assert (await info(world)).deadline is None
    (request,) = world.pings
    assert request.pinged == [world.ana.id]
    assert "Only the player" in await world.ben.click(request, "let-in", "Let them in")
    await world.ana.click(request, "let-in", "No")
    assert world.pings == []
    assert "turned down" in await world.ben.click(world.board, "join")

    await world.cleo.click(world.board, "join")
    await world.restart()
    (request,) = [ping for ping in world.pings if ping.has("let-in")]
    await world.ana.click(request, "let-in", "Let them in")
    assert (await info(world)).seat_of(world.cleo.id) == 1
