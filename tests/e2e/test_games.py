"""Whole games of both kinds, through commands and clicks alone, with every message checked for leaks."""

import pytest

from bot.delivery import reply
from bot.delivery.table import board as boards
from bot.screens import scene
from bot.screens.components.builders import Option, Upload, button, picture, rows, select, text
from bot.screens.components.ids import control
from bot.screens.play.steps import write_cards
from engine.records import stored_record
from tests.e2e.players import Players
from tests.e2e.secrecy import Leak, Secrecy

# For six players: every play asks everyone, and a game of Spellcraft takes under 125 turns.
HOUSE_RULES = {
    "cyclemental": b"qi_to_win = 2\nnullify_anything = true",
    "spellcraft": b"hit_points = 6\nheal_cap = true",
}


async def dealt(world, game, humans, **options):
    people = world.people[:humans]
    await world.lobby(*people, game=game, **options)
    await world.ana.click(world.ana.panel, "start")
    secrecy = Secrecy(world, world.board.table_id)
    for person in people:
        person.panel = await person.click(world.board, "hand")
    return Players(world, people, secrecy), secrecy


@pytest.mark.parametrize(("humans", "computers"), [(2, 0), (4, 0), (6, 0), (1, 3)])
async def test_a_game_is_played_to_a_winner_across_restarts_and_timeouts(world, game, humans, computers):
    rules = {"rules": ("house.toml", HOUSE_RULES[game])} if humans == 6 else {}
    players, secrecy = await dealt(world, game, humans, computers=computers, **rules)
    table_id = world.board.table_id
    for _ in range(2):
        await players.play(humans)
        await world.wait(130)
        await players.play(humans)
        assert not players.is_over
        await world.restart(after=600)
    await players.play()

    record = stored_record(await world.store.load(table_id))
    winner = record.replay()[0].result().winner
    seats = (await world.bot.app.registry.get(table_id, world.guild.id)).info.seats
    assert f"{seats[winner].name} won" in world.result
    assert ("computer" if computers else "clock") in record.by
    assert secrecy.messages > record.by.count("player") > 5
    assert [screen.id for screen in world.screens()] == [world.board.id, world.result.id]


PLANTED = {
    "text": lambda card, name, code: text(f"Somebody holds {name}."),
    "alt text": lambda card, name, code: picture(Upload("hand.png", name, bytes)),
    "label": lambda card, name, code: rows([button(name, control("log"))])[0],
    "custom id": lambda card, name, code: rows([button("Go", control("move", 1, 1, f"!play.{code}."))])[0],
    "plain id": lambda card, name, code: rows([button("Go", control("log", 1, card))])[0],
    "option": lambda card, name, code: select(
        control("pick", 1, 1, 0, ""), "Go", [(f"{code}0", Option("Go"))]
    ),
}


@pytest.mark.parametrize("where", PLANTED)
async def test_the_check_catches_a_card_planted_on_the_board(world, game, where, monkeypatch):
    players, _ = await dealt(world, game, 2)
    table, board = await world.bot.app.registry.in_channel(world.channel.id), boards.board

    def leaky(scene):
        card, drawn = table.view(1).hand[0], board(scene)
        planted = PLANTED[where](
            card, table.game.card_file.cards[card].name, write_cards(table.info.rules, [card])
        )
        if where == "alt text":
            planted["items"][0]["media"]["url"] = "https://example.org/hand.png"
        drawn.parts.append(planted)
        return drawn

    monkeypatch.setattr(boards, "board", leaky)
    with pytest.raises(Leak, match="Everyone saw"):
        await players.play(20)


async def test_the_check_catches_a_panel_sent_to_the_wrong_player(world, game, monkeypatch):
    players, _ = await dealt(world, game, 2)
    of = scene.Scene.of
    monkeypatch.setattr(scene.Scene, "of", lambda table, seat, *rest: of(table, seat and 0, *rest))
    with pytest.raises(Leak, match="Seat 1 saw"):
        await players.play(20)


async def test_the_check_catches_anothers_draw_in_the_story(world, game, monkeypatch):
    players, _ = await dealt(world, game, 2)
    table = await world.bot.app.registry.in_channel(world.channel.id)
    view = table.view

    def with_all_events(seat, events=0):
        seen = view(seat, events)
        seen.events = table.game_copy()[1][-scene.RECENT_EVENTS :]
        return seen

    monkeypatch.setattr(table, "view", with_all_events)
    with pytest.raises(Leak):
        await players.play(60)


async def test_the_check_catches_a_panel_that_overwrites_the_board(world, game, monkeypatch):
    _, secrecy = await dealt(world, game, 2)
    monkeypatch.setattr(reply.Reply, "on_private_message", property(lambda _: True, lambda *_: None), False)
    await world.deny("attach_files")
    with pytest.raises(AssertionError, match="in public"):
        await world.ana.click(world.board, "hand")
    with pytest.raises(Leak, match="Everyone saw"):
        await secrecy.check()
