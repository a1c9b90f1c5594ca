"""Icons are uploaded once, found again by name, and never stand between a player and their panel."""

import io

import pytest
from PIL import Image

from benchmarks.loopback import Config, Loopback
from bot import icons
from bot.delivery import icon_uploader
from bot.delivery.api.outgoing import OutgoingMessage
from bot.screens.components.builders import button, note
from engine.icons import Mark, card_icon, mark_icon
from engine.rules.resolved import standard_rules
from engine.rules_files import load_rules
from tests.loopback.inside import PATIENCE, connected

CARDS = standard_rules("cyclemental").card_file
FEW = ("mark_qi_1", "cyc_fire_1", "cyc_water_1", "kind_spell_1")


@pytest.fixture
async def server(monkeypatch):
    monkeypatch.setattr(icon_uploader, "all_icons", lambda: {name: icons.all_icons()[name] for name in FEW})
    async with Loopback(Config.unlimited()) as server:
        yield server
        assert all("emoji" in problem for problem in server.stats.problems)


def is_uploaded(icon):
    return icon.startswith("<:")


async def all_in_use(server):
    await server.until(lambda: len(server.emojis) == len(FEW), PATIENCE)
    await server.until(
        lambda: is_uploaded(card_icon(CARDS, "water")) and is_uploaded(card_icon(CARDS, "fire"))
    )


def fire_button():
    fire = card_icon(CARDS, "fire")
    return OutgoingMessage(note(f"{fire} Fire", button("Fire", "fire", emoji=fire)))


def test_every_card_and_mark_has_a_picture_of_its_own_that_discord_takes():
    drawn = {name: icon.draw() for name, icon in icons.all_icons().items()}
    assert {f"cyc_{key.replace('-', '_')}_1" for key in CARDS.entries} <= drawn.keys()
    own = [png for name, png in drawn.items() if name != "mark_qi_1" and not name.startswith("kind_")]
    assert len(set(own)) == len(own)
    for png in drawn.values():
        image = Image.open(io.BytesIO(png))
        assert image.size == (128, 128)
        assert image.getchannel("A").getextrema() == (0, 255)


async def test_icons_are_uploaded_once_and_found_by_name_after_a_restart(server, tmp_path):
    assert mark_icon(Mark.QI) == "☯️"
    for _ in range(2):
        async with connected(server, tmp_path, icons=True):
            await all_in_use(server)
            assert mark_icon(Mark.QI) == f"<:mark_qi_1:{next(iter(server.emojis))}>"
    assert server.stats.requests["emoji_upload"] == len(FEW)


async def test_an_invented_card_has_the_icon_of_its_element_or_kind(server, tmp_path):
    (tmp_path / "new.toml").write_text(
        '[new.blaze]\nkind = "combo"\nelement = "fire"\nprice = 2\neffect = [{ draw = 1 }]\n'
        '[new.tithe]\nkind = "spell"\ncopies = 2\neffect = [{ draw = 1 }]\n'
    )
    cards = load_rules(str(tmp_path / "new.toml"), None).rules.card_file
    async with connected(server, tmp_path, icons=True):
        await server.until(lambda: card_icon(cards, "tithe").startswith("<:kind_spell_1:"), PATIENCE)
        assert card_icon(cards, "blaze").startswith("<:cyc_fire_1:")


async def test_an_upload_that_discord_refuses_stays_unicode_and_the_others_go_on(server, tmp_path):
    server.faults.refuse(lambda body: "cyc_fire" in body, field="image", routes=["emoji_upload"])
    async with connected(server, tmp_path, icons=True):
        await server.until(lambda: is_uploaded(card_icon(CARDS, "water")), PATIENCE)
        assert card_icon(CARDS, "fire") == "🔥"


async def test_uploads_go_on_after_a_request_that_was_never_answered(server, tmp_path, monkeypatch):
    monkeypatch.setattr(icon_uploader, "_FIRST_RETRY", 0.01)
    server.faults.reset(routes=["emoji_upload"])
    async with connected(server, tmp_path, icons=True):
        await all_in_use(server)
    assert sorted(server.emojis.values()) == sorted(FEW)


async def test_a_message_with_a_deleted_icon_goes_with_unicode_and_the_icon_comes_back(server, tmp_path):
    channel = server.channel(server.guild())
    async with connected(server, tmp_path, icons=True) as bot:
        await all_in_use(server)
        server.faults.delete_emoji("cyc_fire_1")
        await bot.app.delivery.api.send(channel.id, fire_button(), "a")
        await all_in_use(server)
        await bot.app.delivery.api.send(channel.id, fire_button(), "b")
    first, second = server.messages(channel)
    assert first.text == "🔥 Fire"
    assert first.control("fire").emoji == "🔥"
    assert second.control("fire").emoji == "cyc_fire_1"


async def test_an_icon_that_discord_lists_and_yet_refuses_is_not_tried_again(server, tmp_path, caplog):
    channel = server.channel(server.guild())
    async with connected(server, tmp_path, icons=True) as bot:
        await all_in_use(server)
        server.faults.refuse(lambda body: "cyc_fire" in body, field="components.0.emoji.id", routes=["send"])
        await bot.app.delivery.api.send(channel.id, fire_button(), "a")
        await server.until(lambda: "refuses an icon" in caplog.text, PATIENCE)
        assert card_icon(CARDS, "fire") == "🔥"
        assert is_uploaded(card_icon(CARDS, "water"))
