"""At a dealt table: panels, stale and made-up clicks, coming and going."""

import pytest

from bot.screens.components.ids import control
from cogs.handlers.help import reading
from data.naming import table_name
from data.store import StoreError
from engine.table.time_limits import MINUTE

VORTEX = "vortex water water water"


async def test_the_board_shows_the_table_the_chain_and_who_is_awaited_with_a_countdown(world):
    await world.game("fire fire qi", "wood metal", frozen=[1])
    await world.ana.play("ignite fire fire @1")
    for phrase in ("Ana", "☯️▫️▫️", "2 cards", "frozen", "Deck: 30", "Ignite", "If nobody answers"):
        assert phrase in world.board
    assert world.board.deadline == pytest.approx(world.now + 30, abs=2)


async def test_spellcrafts_board_shows_bars_shields_and_the_event(world):
    await world.game("fire", "fire", game="spellcraft", shields=[0, 2], event="solar-flare")
    assert all(phrase in world.board for phrase in ("❤️", "15 HP", "🛡️2", "Solar Flare", "2 turns"))
    assert "2 damage" in world.ana.panel


async def test_only_a_player_with_a_move_has_controls_and_only_they_read_their_private_details(world):
    await world.game("fire", "wood-absorb", "qi", deck="metal-salvage")
    assert [bool(person.panel.moves) for person in world.people[:3]] == [True, False, False]
    await world.ana.play("attack fire @1")
    await world.ben.play("pass")
    await world.ana.play("end")
    for person, gift, draw in ((world.ana, 1, 1), (world.ben, 1, 0), (world.cleo, 0, 0), (world.dev, 0, 0)):
        for screen in filter(None, [await person.click(world.board, "log"), person.panel]):
            assert ("Absorb Wood" in screen) == gift
            assert ("Salvage Metal" in screen) == draw


async def test_the_panel_coaches_and_says_what_a_pass_would_cost(world):
    await world.game("fire-waterproof qi", "water qi")
    assert "1 card guards your Qi" in world.ana.panel
    await world.ana.play("attack fire-waterproof @1")
    assert "Water cannot counter a Waterproof Fire" in world.ben.panel
    assert "If you do nothing, you will give Ana 1 card" in world.ben.panel


async def test_a_long_log_has_pages_that_turn_in_place(world):
    await world.game("qi", "qi", deck="nullify " * 30)
    for _ in range(12):
        await world.ana.play("end")
        await world.ben.play("end")
    log = await world.cleo.click(world.board, "log")
    assert "Turn 24" in log
    assert "Turn 1:" not in log
    while "Turn 1:" not in log:
        assert (await world.cleo.click(log, "log", "Earlier")).id == log.id


@pytest.mark.parametrize("way", ["button", "command"])
async def test_my_hand_always_gives_a_new_panel_that_is_kept_up_to_date(world, way):
    await world.game("fire", "wood")
    ana, old = world.ana, world.ana.panel
    new = await (ana.click(world.board, "hand") if way == "button" else ana.command("cyclemental hand"))
    assert new.id != old.id
    await ana.play("end")
    await world.ben.play("end")
    await ana.play("end")
    assert await world.moves() == ["0 end", "1 end", "0 end"]


async def test_a_combo_with_many_ways_to_pay_is_paid_a_card_at_a_time_and_back_spends_nothing(world):
    hand = "fire fire-ember water water-swirl wood wood-absorb earth earth-quicksand metal"
    await world.game(hand, "qi wood")
    ana = world.ana
    for label in ("Qi Mastery", "Ember Fire", "Back", "Back"):
        await ana.click(ana.panel, "move", label)
    assert await world.moves() == []
    await ana.play("qi-mastery fire water-swirl wood earth metal @1")
    assert await world.moves() == ["0 qi-mastery earth fire metal water-swirl wood @1"]


async def test_a_change_elsewhere_does_not_wipe_a_half_made_move(world):
    await world.game("devour fire water", "wood", "metal", "qi", computers=1)
    ana = world.ana
    await ana.use(ana.panel, *ana.panel.way_to(world.played, "devour fire @1")[:2])
    halfway = ana.panel.moves
    await world.dev.click(world.board, "join")
    await world.ben.command("cyclemental end")
    await world.cleo.command("cyclemental leave")
    assert [part["custom_id"] for part in ana.panel.moves] == [part["custom_id"] for part in halfway]


async def test_a_half_made_freeze_outlasts_the_moves_of_others(world):
    await world.game("red-pocket", "wood", "freeze metal")
    cleo = world.cleo
    await cleo.use(cleo.panel, *cleo.panel.way_to(world.played, "freeze metal @1")[:2])
    await world.ana.play("red-pocket")
    await world.at_once(cleo.press("freeze metal @1"))
    assert (await world.moves())[-1] == "2 freeze metal @1"


async def test_nothing_shows_who_has_passed_in_a_shared_window(world):
    await world.game("water water water", "wood", "metal", "fire")
    await world.ana.play(VORTEX)
    await world.wait(11)
    since = world.request_count
    await world.ben.play("pass")
    await world.wait(5)
    assert {sent.reader for sent in world.requests(since)} == {world.ben.id}


async def test_a_ping_names_those_who_have_passed_too(world):
    await world.game("water water water", "wood", "metal")
    await world.ana.play(VORTEX)
    await world.ben.play("pass")
    await world.wait(11)
    assert [sorted(ping.pinged) for ping in world.pings] == [[world.ben.id, world.cleo.id]]


async def test_a_click_that_the_gateway_delivers_twice_is_answered_once(world):
    await world.game("red-pocket red-pocket", "wood")
    since = world.request_count
    await world.at_once(world.ana.press("red-pocket"), delivered=2)
    assert sum(sent.path.endswith("/callback") for sent in world.requests(since)) == 1
    assert await world.moves() == ["0 red-pocket"]


async def test_a_stale_step_redraws_the_panel_with_a_word_of_why(world):
    await world.game("fire", "wood", "metal")
    step = world.ana.panel.way_to(world.played, "attack fire @1")[0]["custom_id"]
    await world.ana.play("end")
    (answer,) = await world.at_once((world.ana, world.ana.panel, step))
    assert answer.id == world.ana.panel.id
    assert "⚠️" in answer
    assert answer.moves == []


ACTIONS = """
    move menu pay pick page hand join computer start back options auto-pass play-on log rules settings
    preset switches numbers cards set-numbers set-cards pace level default remove replay replays record
    rematch thread keep nonsense
"""


@pytest.mark.parametrize("stage", ["lobby", "playing", "finished", "closed", "unknown"])
async def test_any_control_at_any_stage_is_answered_and_makes_no_move(world, stage):
    if stage == "finished":
        await world.won_game()
    else:
        await (world.game("fire", "wood") if stage == "playing" else world.lobby(world.ana, world.ben))
    table_id, before = world.board.table_id, await world.moves()
    if stage == "closed":
        await world.ana.command("cyclemental end")
    note = await world.cleo.command("cyclemental tables")
    for action in ACTIONS.split():
        for detail, *values in ([""], ["1:!attack.Z.9", "7:x"], ["-1:9:zz", "9" * 30]):
            custom_id = control(action, 1 if stage == "unknown" else table_id, detail)
            for person, screen in ((world.ben, world.ben.panel), (world.cleo, note)):
                if action not in ("join", "rematch") or person is world.ben:
                    await world.at_once((person, screen, custom_id, *values))
    assert [move.text for move in (await world.store.load(table_id)).moves] == before


async def test_a_fault_in_a_click_is_answered_and_logged_without_its_words(world, faults, monkeypatch):
    def broken(*_):
        raise RuntimeError("Ana holds a nullify")

    await world.game("fire", "wood")
    monkeypatch.setattr(reading, "log", broken)
    assert "My hand" in await world.ana.click(world.board, "log")
    (logged,) = faults.take()
    assert table_name(world.board.table_id) in logged
    assert "RuntimeError: Ana" not in logged


async def test_a_move_that_cannot_be_saved_is_not_shown_and_its_player_is_told(world, monkeypatch):
    async def full(*_):
        raise StoreError("disk full at /srv/secret")

    await world.game("fire", "wood")
    board = world.board.text
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "commit", full)
        await world.ana.play("end")
    assert "Try again" in world.ana.panel
    assert "/srv" not in world.ana.panel
    assert world.board.text == board
    await world.ana.play("end")
    assert await world.moves() == ["0 end"]


async def test_a_table_that_a_fault_paused_resumes_at_a_players_click(world, monkeypatch):
    async def full(*_):
        raise StoreError("disk full")

    await world.game("fire", "wood")
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "commit", full)
        await world.wait(3 * MINUTE)
    assert "Paused" in world.board
    await world.ana.play("end")
    assert "Paused" not in world.board
    assert await world.moves() == ["0 end"]


async def test_a_player_who_is_away_presses_im_back(world):
    await world.game("qi", "qi", deck="nullify " * 20)
    await world.wait(4 * 91)
    assert "Paused" in world.board
    assert world.pings == []
    assert world.ana.panel.moves == []
    await world.ana.click(world.ana.panel, "back")
    await world.ben.click(world.board, "back")
    assert "Paused" not in world.board
    assert "away" not in world.board


async def test_the_host_removes_a_player_who_is_away_and_the_seat_is_free_to_take(world):
    await world.game("qi", "qi", "qi", deck="nullify " * 20)
    assert not (await world.ana.click(world.ana.panel, "options")).has("remove")
    for _ in range(2):
        await world.ana.play("end")
        await world.wait(91)
        await world.cleo.play("end")
    options = await world.ana.click(world.ana.panel, "options")
    await world.ana.choose(options, "remove", *options.values("remove"))
    assert world.board.has("join")
    assert not world.ben.panel.controls()


async def test_auto_pass_is_labelled_with_what_it_gives_away_and_can_be_switched(world):
    await world.game("fire", "wood")
    options = await world.ben.click(world.ben.panel, "options")
    assert "tells the others" in options
    await world.ben.click(options, "auto-pass")
    await world.ana.play("attack fire @1")
    assert (await world.moves())[-1] == "1 pass"
    await world.ben.click(options, "auto-pass")
    assert not (await world.bot.app.registry.in_channel(world.channel.id)).info.seats[1].auto_pass


async def test_a_latecomer_takes_over_a_computers_seat(world, game):
    await world.game("fire", "water", "fire", game=game, computers=1)  # the computer sits down second
    assert "Water" in await world.cleo.click(world.board, "join")
    assert "Cleo" in world.board
    assert not world.board.has("join")


async def test_leaving_says_that_it_is_a_loss_and_takes_the_hand_away(world):
    await world.game("qi", "wood-absorb", "qi")
    options = await world.ben.click(world.ben.panel, "options")
    assert "loss" in options
    question = await world.ben.click(options, "leave")
    assert "Leave this game?" in question
    assert "(left)" not in world.board
    assert "loss" in await world.ben.click(question, "leave")
    for screen in (world.ben.panel, await world.ben.click(world.board, "hand")):
        assert "Absorb" not in screen
    assert "left" in await world.ben.click(world.board, "join")


async def test_a_player_who_is_out_watches_or_sits_elsewhere_without_a_penalty(world):
    await world.game("fire", "water", "water", game="spellcraft", hp=[9, 1, 9])
    await world.ana.play("play fire @1")
    await world.cleo.play("play water")
    assert "You are out" in world.ben.panel
    assert "10 HP" in world.ben.panel
    assert (await world.ben.command("spellcraft start", world.new_channel())).has("start")
    assert "loss" not in await world.ben.command("spellcraft leave")
    assert (await world.bot.app.registry.in_channel(world.channel.id)).info.leavers == ()


async def test_end_asks_the_others_who_may_agree_or_play_on(world, game):
    await world.game("fire", "fire", game=game)
    assert "moderator" in await world.cleo.command(f"{game} end")
    await world.ana.command(f"{game} end")
    await world.ben.click(world.ben.panel, "play-on")
    assert not world.board.has("agree")
    await world.ben.click(await world.ben.click(world.ben.panel, "options"), "agree")
    await world.ana.click(world.board, "agree")
    assert "closed" in world.board
    assert world.ana.panel.moves == []
    assert len(world.screens()) == 1


async def test_a_moderator_ends_a_table_and_its_board_offers_a_new_one(world):
    await world.game("fire", "wood")
    assert "closed" in await world.person("Mo", moderator=True).command("cyclemental end")
    assert (await world.cleo.click(world.board, "rematch")).has("start")


async def test_computers_move_at_a_pace_that_people_can_follow(world):
    await world.restart(computer_delay=1.5)
    await world.game("qi", "qi", "qi", computers=2, deck="nullify " * 9)
    await world.ana.play("end")
    counts = []
    for _ in range(3):
        counts.append(len(await world.moves()))
        await world.wait(1.6)
    assert counts == [1, 2, 3]
