"""The panel over time: quick taps, pages in its place, the news, its picture and its size."""

import asyncio

import pytest

from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.transport import ImitatedTransport
from bot.screens.components.ids import control
from tests.browser import CHROMIUM
from tests.e2e.phone import phone

TAP_AGAIN = "Tap again"
# Of a screen 844 px high, what the channel's header, the message's own and the composer leave.
PHONE_HEIGHT = 700


@pytest.fixture
async def careful(world):
    """A world in which the rule about quick clicks is in force."""
    await world.restart(double_tap_seconds=0.6)
    return world


async def test_a_double_tap_on_my_hand_plays_nothing(careful):
    world, ana = careful, careful.ana
    await world.game("fire", "wood")
    await world.wait(5)
    ana.panel = await ana.click(world.board, "hand")
    await world.wait(0.451)
    await ana.play("end")
    assert TAP_AGAIN in ana.panel
    assert await world.moves() == []
    await world.wait(0.7)
    await ana.play("end")
    assert await world.moves() == ["0 end"]


async def test_a_double_tap_on_a_creature_picks_no_target_and_the_targets_stay(careful):
    world, ana = careful, careful.ana
    await world.game("fire", "wood", "metal")
    await world.wait(5)
    await ana.play("attack fire @1")
    assert TAP_AGAIN in ana.panel
    assert await world.moves() == []
    await world.wait(0.7)
    await ana.click(ana.panel, "move", "Ben")
    assert await world.moves() == ["0 attack fire @1"]


async def test_a_tap_just_after_any_other_click_plays_nothing(careful):
    world, ana = careful, careful.ana
    await world.game("fire", "wood")
    await world.wait(5)
    await ana.click(world.board, "log")
    await ana.play("end")
    assert await world.moves() == []


async def test_a_tap_on_buttons_that_have_only_just_appeared_plays_nothing(careful):
    world = careful
    await world.game("fire", "water")
    await world.wait(5)
    await world.ana.play("attack fire @1")
    await world.wait(0.3)
    await world.ben.play("pass")
    assert TAP_AGAIN in world.ben.panel
    assert await world.moves() == ["0 attack fire @1"]


async def test_an_edit_that_leaves_the_buttons_as_they_were_does_not_make_them_new(careful):
    world, ana = careful, careful.ana
    await world.game("fire", "water", "wood")
    await world.wait(5)
    before = ana.panel.text
    await world.cleo.command("cyclemental leave")
    assert ana.panel.text != before
    await ana.play("end")
    assert await world.moves() == ["0 end"]


async def test_a_slow_bot_drops_no_deliberate_click(careful):
    """Two clicks made a second apart reach the bot together."""
    world, ana = careful, careful.ana
    await world.game("fire", "water")
    await world.wait(5)
    await world.at_once(
        (ana, world.board, world.board.control("log")["custom_id"]), ana.press("end"), apart=1
    )
    assert await world.moves() == ["0 end"]


async def test_a_second_tap_on_the_same_button_is_told_that_the_first_counted(careful):
    world = careful
    await world.game("red-pocket red-pocket", "water")
    await world.wait(5)
    click = world.ana.press("red-pocket")
    await world.at_once(click)
    await world.at_once(click)
    assert "Your first click counted" in world.ana.panel


@pytest.mark.parametrize("page", ["options", "log", "pile", "rules"])
async def test_a_page_takes_the_panels_place_stays_open_and_tells_of_a_new_question(world, page):
    await world.game("fire", "water")
    ben = world.ben
    assert (await ben.click(ben.panel, page)).id == ben.panel.id
    assert "👉" not in ben.panel
    await world.ana.play("attack fire @1")
    assert "👉 Ana attacks you with 🔥 Fire" in ben.panel
    assert not ben.panel.moves
    await ben.click(ben.panel, "hand")
    assert ben.panel.labels == ["Water", "Take the hit"]


async def test_whoever_asks_for_a_pause_sees_it_begin_and_end_even_while_reading(world):
    await world.game("fire", "water")
    ana = world.ana
    await ana.click(await ana.click(ana.panel, "options"), "pause")
    assert "1 of 2 agree" in ana.panel
    await ana.click(ana.panel, "log")
    await world.ben.click(world.ben.panel, "pause")
    assert "Paused" in ana.panel
    await ana.click(ana.panel, "resume")
    await ana.click(ana.panel, "rules")
    await world.ben.click(world.ben.panel, "resume")
    assert "The pause is over" in ana.panel
    assert ana.panel.moves


async def test_a_new_panel_takes_the_old_one_away(world):
    await world.game("fire", "water")
    old = world.ana.panel
    new = await world.ana.click(world.board, "hand")
    assert new.id != old.id
    assert world.ana.panel.id == new.id


@pytest.mark.parametrize("action", ["menu", "pay", "answer", "page"])
async def test_a_menu_of_an_earlier_release_leads_to_a_fresh_panel(world, action):
    await world.game("fire", "water")
    await world.restart()
    await world.at_once(
        (world.ana, world.ana.panel, control(action, world.board.table_id, 0, "attack"), "!end..")
    )
    assert "earlier version" in world.ana.panel
    assert world.ana.panel.labels == ["Fire", "Draw 1 and end turn"]
    assert await world.moves() == []


async def test_a_player_learns_that_their_nullify_was_beaten_however_much_happens_next(world):
    await world.game("fire fire nullify red-pocket", "wood wood", "nullify qi", "metal metal", turn=0)
    ana, ben, cleo, dev = world.people[:4]
    await ana.play("ignite fire fire @2")
    await cleo.play("nullify")
    await ana.play("nullify, red-pocket, end")
    await ben.play("attack wood @3")
    await dev.play("pass, give metal")
    await ben.play("end")
    await world.restart()
    cleo.panel = await cleo.click(world.board, "hand")
    for told in (
        "You cast 🚫 Nullify. Ana cast 🚫 Nullify.",
        "You had no answer, so you passed automatically.",
        "Ana stopped your 🚫 Nullify.",
        "You gave Ana ☯️ Qi.",
        "Meanwhile: Ana played 🧧 Red Pocket. Ben attacked Dev.",
    ):
        assert told in cleo.panel
    await cleo.play("end")
    assert "Nullify" not in cleo.panel


async def test_a_missed_attack_says_once_that_time_ran_out_and_what_the_clock_did(world):
    await world.game("fire", "wood metal", "qi")
    await world.ana.play("attack fire @1")
    await world.wait(70)
    news = world.ben.panel.text
    assert "Time ran out, so you passed. ⌛ The clock chose for you, at random. You gave Ana" in news
    assert news.count("Time ran out") == 1
    assert world.ana.panel.text.count("Time ran out for Ben") == 1


async def test_a_bystanders_panel_is_edited_once_a_turn(world):
    await world.game("fire red-pocket", "wood metal", "water", "earth")
    since = world.request_count
    await world.ana.play("red-pocket, attack fire @1")
    await world.ben.play("pass, give wood")
    await world.ana.play("end")
    assert [sent.reader for sent in world.requests(since)].count(world.dev.id) == 1
    assert "Ana attacked Ben and played 🧧 Red Pocket." in world.dev.panel


async def test_each_form_has_an_id_of_its_own(world):
    await world.won_game()
    replay = await world.cleo.click(world.result, "replay")
    ask = world.cleo, replay, control("replay", replay.table_id, "ask")
    first, second = [*await world.at_once(ask), *await world.at_once(ask)]
    assert first.modal["custom_id"] != second.modal["custom_id"]


async def test_without_pictures_the_hand_is_in_words_and_a_download_still_arrives(world):
    await world.restart(pictures=False)
    await world.won_game()
    assert "Your hand: " in world.ana.panel
    assert not world.ana.panel.pictures
    record = await world.ana.click(await world.ana.click(world.result, "replay"), "record")
    assert b'"moves"' in world.download(record)


def files(world, since):
    """For each private message sent: "new" for an upload, and "kept" for each earlier one that it lists."""
    sent = [request.message for request in world.requests(since) if request.reader]
    return [["new" if file["id"] == 0 else "kept" for file in message["attachments"]] for message in sent]


async def test_a_picture_is_uploaded_again_after_a_page_or_on_another_message(world):
    await world.game("devour fire water", "wood")
    ana, since = world.ana, world.request_count
    await ana.click(ana.panel, "move", "Devour")
    await ana.click(ana.panel, "log")
    await ana.click(ana.panel, "hand")
    await ana.click(ana.panel, "move", "Devour")
    assert files(world, since) == [["kept"], [], ["new"], ["kept"]]
    since = world.request_count
    await ana.click(world.board, "hand")
    assert world.requests(since)[0].message["attachments"][0]["id"] == 0


async def test_once_discord_refuses_an_earlier_upload_the_picture_is_always_sent(world):
    await world.game("fire", "wood")
    since = world.request_count
    world.fail("PATCH", "/webhooks/*", 400, 50035)
    await world.ana.play("end")
    await world.ben.play("end")
    await world.ana.play("end")
    bens = [request.message for request in world.requests(since) if request.reader == world.ben.id]
    assert [[file["id"] == 0 for file in sent["attachments"]] for sent in bens] == [
        [False],
        [],
        [True],
        [True],
        [True],
    ]
    assert world.ben.panel.pictures


async def test_an_answer_that_overtakes_an_edit_leaves_it_its_picture_and_is_then_sent_again(
    world, monkeypatch
):
    await world.game("fire", "wood")
    ben, edit_original, respond = world.ben, DiscordApi.edit_original, DiscordApi.respond
    edit_started, answered = asyncio.Event(), asyncio.Event()

    async def slow_edit(self, token, outgoing, **options):
        edit_started.set()
        await asyncio.wait_for(answered.wait(), 30)
        return await edit_original(self, token, outgoing, **options)

    async def noted(self, interaction, outgoing, in_place):
        receipt = await respond(self, interaction, outgoing, in_place)
        if interaction.user.id == ben.id:
            answered.set()
        return receipt

    monkeypatch.setattr(DiscordApi, "edit_original", slow_edit)
    monkeypatch.setattr(DiscordApi, "respond", noted)
    admit = type(world.bot.app.delivery.admission).admit

    async def late(self, interaction):
        if interaction.user.id == ben.id:
            await asyncio.wait_for(edit_started.wait(), 30)
        return await admit(self, interaction)

    monkeypatch.setattr(type(world.bot.app.delivery.admission), "admit", late)
    since = world.request_count
    await world.at_once(world.ana.press("end"), (ben, ben.panel, ben.panel.control("log")["custom_id"]))
    bens = [request.message for request in world.requests(since) if request.reader == ben.id]
    assert [len(sent["attachments"]) for sent in bens] == [1, 1, 0]
    assert "Log of" in ben.panel
    assert "👉 Your turn" in ben.panel


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
async def test_an_ordinary_turn_and_an_answer_fit_a_phone_without_scrolling(world, unabridged):
    hands = (
        "qi fire fire water wood-absorb red-pocket",
        "qi water earth nullify metal",
        "qi wood metal",
        "qi wood wood",
    )
    await world.game(*hands, turn=3)
    await world.dev.play("attack wood @2")
    await world.cleo.play("pass, give wood")
    await world.dev.play("end")
    async with phone() as screen:
        assert (await screen.picture(world, world.ana, world.ana.panel)).height <= PHONE_HEIGHT
        await world.ana.play("attack fire @1")
        assert (await screen.picture(world, world.ben, world.ben.panel)).height <= PHONE_HEIGHT


async def test_a_picture_that_another_tables_answer_took_off_the_panel_is_uploaded_again(world):
    await world.game("fire", "wood")
    ana, first = world.ana, world.board.table_id
    private = await ana.command("spellcraft start", private=True)
    await world.at_once((ana, ana.panel, control("hand", private.table_id)))
    since = world.request_count
    await world.at_once((ana, ana.panel, control("hand", first)))
    assert files(world, since)[0] == ["new"]


async def test_a_panel_stops_editing_a_message_that_another_screen_has_taken(world):
    await world.game("fire", "wood")
    await world.at_once((world.ben, world.ben.panel, control("keep")))
    await world.ana.play("end")
    assert "Nothing was removed" in world.ben.panel


async def test_an_answer_that_is_sent_again_lists_no_earlier_upload(world):
    await world.game("devour fire water", "wood")
    since = world.request_count
    world.fail("POST", "/interactions/*", 503)
    await world.ana.click(world.ana.panel, "move", "Devour")
    assert files(world, since) == [["kept"], [], ["new"]]
    assert world.ana.panel.pictures


async def test_a_picture_that_the_clicked_message_has_lost_is_uploaded_again(world):
    await world.game("devour fire water", "wood")
    stored = world.ana.panel.stored
    (box,) = stored.components
    box["components"] = [part for part in box["components"] if "items" not in part]
    stored.attachments.clear()
    since = world.request_count
    await world.ana.click(world.ana.panel, "move", "Devour")
    assert files(world, since) == [["new"]]


async def test_the_second_of_two_clicks_lists_no_picture_that_the_first_answer_took_off(world, monkeypatch):
    async def slowly(self, *args, **options):
        try:
            return await request(self, *args, **options)
        finally:
            await world.in_real_time(asyncio.to_thread(lambda: None))

    await world.game("devour fire water", "wood")
    ana, since, request = world.ana, world.request_count, DiscordApi._request
    monkeypatch.setattr(DiscordApi, "_request", slowly)
    click = (ana, ana.panel, ana.panel.control("move", "Devour")["custom_id"])
    world.fail("POST", "/interactions/*", 503)
    await world.at_once(click, click)
    assert files(world, since)[:3] == [["kept"], [], ["new"]]


async def test_a_panel_that_came_without_a_picture_also_lets_go_of_its_message(world, monkeypatch):
    async def as_discord_answers(self, request):
        """simcord returns the message of every first response, and Discord only if it is asked to."""
        answer = await send(self, request)
        return None if request.route.path.endswith("/callback") and not request.query else answer

    send = ImitatedTransport.send
    monkeypatch.setattr(ImitatedTransport, "send", as_discord_answers)
    await world.lobby(world.ana, world.ben)
    await world.at_once((world.ben, world.ben.panel, control("keep")))
    await world.ana.click(world.ana.panel, "start")
    assert "Nothing was removed" in world.ben.panel
