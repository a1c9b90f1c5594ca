"""What delivery keeps, forgets and speaks, whatever else goes on."""

import gc
import weakref

import pytest

from bot import languages
from bot.delivery import reply
from bot.delivery.throttles.admission import Admission
from engine import language
from engine.table.info import User
from engine.table.time_limits import HOUR, MINUTE
from tests.engine.catalogues import catalogue_of


async def test_a_result_stays_however_often_rematch_is_pressed(world):
    await world.won_game()
    result = world.result
    for person in (world.ana, world.ana, world.ben, world.ben):
        await person.click(result, "rematch")
    await world.wait(MINUTE)
    assert result.id in [screen.id for screen in world.screens()]


async def test_a_result_whose_id_was_lost_stays_but_a_lost_board_is_swept(world):
    await world.won_game()
    result, table = world.result, world.result.table_id
    await world.store.save_posts(table, f'{{"board": {world.board.id}, "result": 1}}', None)
    await world.restart()
    await world.ana.click(result, "replay")
    await world.game("fire", "wood")
    lost = world.board
    await world.store.save_posts(lost.table_id, '{"boards": 1, "dealt": true}', None)
    await world.restart()
    await world.ana.click(lost, "log")
    await world.wait(1)
    standing = [screen.id for screen in world.screens()]
    assert result.id in standing
    assert lost.id not in standing


async def test_deliveries_go_on_when_the_system_clock_is_set_back(world, monkeypatch):
    world.let_requests_queue(monkeypatch)
    await world.restart(merge_delay=1, requests_per_second=5)
    await world.game("fire", "wood", "metal", options={"pace": "slow"})
    await world.wait(5)
    await world.ana.play("end")
    world.bot.app.clock.skew = -HOUR
    await world.ben.play("end")
    await world.wait(5)
    assert "Turn 3" in world.board
    assert world.cleo.panel.moves
    assert "Cleo’s turn" in world.ana.panel.text.replace("**", "").replace("'", "’")
    await world.wait(2 * MINUTE)
    assert [ping.pinged for ping in world.pings] == [[world.cleo.id]]


async def forget(person):
    await person.click(await person.command("cyclemental forget"), "forget")


async def test_a_forgotten_user_is_in_no_offer_of_a_thread(world):
    zora = world.person("Zoraida")
    await world.lobby(world.ana)
    theirs, bens = (
        await zora.command("spellcraft start"),
        await world.ben.command("spellcraft start", friend1=zora),
    )
    await forget(zora)
    gc.collect()
    assert zora.name not in [one.name for one in gc.get_objects() if type(one) is User]
    assert "used up" in await zora.click(theirs, "thread")
    await world.ben.click(bens, "thread")
    (thread,) = world.channel.threads
    assert not [screen for screen in world.screens(thread) if "Zoraida" in screen or zora.id in screen.pinged]


async def test_a_forgotten_users_panel_is_let_go(world):
    await world.game("fire", "wood", "metal")
    await forget(world.ben)
    assert world.ben.panel.controls() == []
    assert "Wood" not in world.ben.panel
    since = world.request_count
    await world.ana.play("end")
    assert world.ben.id not in [sent.reader for sent in world.requests(since)]
    table = await world.bot.app.registry.in_channel(world.channel.id)
    assert not world.bot.app.presenters.of(table).has_live_panel(world.ben.id)


class Tagged(dict):
    """Every message, behind its language's name."""

    def __init__(self, name):
        super().__init__(anything=())
        self.name = name

    def get(self, key):
        return (f"[{self.name}]{key[1]}",) * 2


@pytest.fixture
def tagged(monkeypatch):
    known = {"en": language.catalogue("en")} | {
        name: catalogue_of(name, Tagged(name)) for name in ("fi", "da", "sv")
    }
    monkeypatch.setattr(language, "catalogue", lambda name: known.get(name, known["en"]))
    for module in (reply, languages):
        monkeypatch.setattr(module, "nearest_language", lambda locale: (locale or "en")[:2])


def spoken(text):
    return {name for name in ("fi", "da", "sv") if f"[{name}]" in text}


async def test_panels_follow_their_player_and_public_messages_the_server(world, tagged):
    world.locales |= {world.ana.id: "fi", world.ben.id: "sv-SE", world.guild.id: "da"}
    await world.game("energy earth", "water fire", game="spellcraft", hp=[9, 1])
    await world.ana.play("play earth")
    await world.wait(31)
    shown = world.ana.panel, world.ben.panel, world.board, *world.pings
    assert [spoken(screen.text) for screen in shown] == [{"fi"}, {"sv"}, {"da"}, {"da"}]
    await world.ben.play("play water")
    await world.ana.play("play energy @1")
    assert spoken(
        await world.ana.command("spellcraft start", thread=True) and world.channel.threads[0].name
    ) == {"da"}
    assert spoken(world.result.text) == {"da"}
    assert spoken(world.ben.panel.text) == {"sv"}


async def test_a_new_translation_is_synced(world, request):
    request.getfixturevalue("tagged")
    await world.restart()
    _, second = [sent.json for sent in world.requests() if sent.method == "PUT"]
    assert second[0]["description_localizations"]["fi"].startswith("[fi]")


async def test_a_broken_translation_leaves_the_commands_in_english(world, request, monkeypatch, faults):
    request.getfixturevalue("tagged")
    monkeypatch.setattr(Tagged, "get", lambda self, key: ("{mistyped}",))
    await world.restart()
    assert "stay in English" in faults.take()[0]
    assert (await world.ana.command("cyclemental start")).has("start")


async def test_a_click_or_command_that_is_not_let_in_changes_nothing(world, monkeypatch):
    async def never(self, interaction):
        return False

    await world.game("fire", "water")
    with monkeypatch.context() as patch:
        patch.setattr(Admission, "admit", never)
        with pytest.raises(AssertionError, match="unanswered"):
            await world.ana.play("end")
        with pytest.raises(AssertionError, match="unanswered"):
            await world.ana.command("cyclemental leave")
    assert await world.moves() == []
    await world.ana.play("end")
    assert await world.moves() == ["0 end"]


async def test_a_click_or_command_that_comes_as_the_bot_stops_changes_nothing(world):
    await world.game("fire", "water")
    await world.bot.app.close()
    with pytest.raises(AssertionError, match="unanswered"):
        await world.ana.play("end")
    # discord.py takes the commands away before it leaves the gateway.
    await world.bot.unload_extension("cogs.games")
    with pytest.raises(AssertionError, match="unanswered"):
        await world.ana.command("cyclemental leave")
    await world.restart()
    assert await world.moves() == []


async def test_a_table_that_was_unloaded_is_freed_without_the_garbage_collector(world):
    """The bot hardly ever runs the collector, since that holds up every click."""
    tables = weakref.WeakSet()
    world.bot.app.registry.watch(tables.add)
    gc.disable()
    try:
        await world.won_game()
        assert len(tables) == 1
        await world.wait(300)
        assert len(tables) == 0
    finally:
        gc.enable()
