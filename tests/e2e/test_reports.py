"""What players of other bots and sites have reported, one test a case."""

import re
from itertools import combinations

import pytest

from engine.rules.card_file import load_card_file
from engine.table.time_limits import MINUTE
from tests.e2e.screens import words

KINDS = [card for card in load_card_file("cyclemental").cards if card != "qi"]
VORTEX = "vortex water water water"


async def hand_of(world, seat):
    return list((await world.bot.app.registry.in_channel(world.channel.id)).view(seat).hand)


async def test_others_start_a_lobby_whose_host_never_comes_back(world):
    await world.lobby(world.ana, world.ben, world.cleo)
    await world.wait(5 * MINUTE)
    await world.ben.click(world.board, "start")
    assert world.board.has("hand")


async def test_others_close_a_lobby_whose_host_never_comes_back(world):
    await world.lobby(world.ana, world.ben)
    await world.wait(5 * MINUTE)
    await world.ben.command("cyclemental end")
    assert "closed" in world.board


async def test_others_play_on_in_a_game_whose_host_never_comes_back(world):
    await world.game("qi", "qi")
    for _ in range(2):
        await world.wait(90)
        await world.ben.play("end")
    assert "away" in world.board
    assert world.ben.panel.moves


@pytest.mark.parametrize("dealt", [False, True], ids=["lobby", "game"])
async def test_a_channel_that_everyone_abandons_frees_itself(world, dealt):
    await (world.game("qi", "qi", deck="nullify " * 20) if dealt else world.lobby(world.ana, world.ben))
    await world.wait(45 * MINUTE)
    assert "closed" in world.board
    assert world.pings == []
    assert (await world.cleo.command("spellcraft start")).has("start")


async def test_a_window_goes_on_when_one_of_three_players_leaves_in_the_middle_of_it(world):
    await world.game("water water water fire", "wood", "metal")
    await world.ana.play(VORTEX)
    await world.ben.command("cyclemental leave")
    await world.cleo.play("pass")
    assert (await world.moves())[1:] == ["1 pass", "2 pass"]
    await world.ana.play("end")
    assert world.cleo.panel.moves


async def test_a_nullify_chain_is_open_after_a_kill_and_the_old_buttons_work(world):
    await world.game("fire fire nullify", "nullify wood")
    await world.ana.play("ignite fire fire @1")
    await world.ben.play("nullify")
    board, chain = world.board.id, re.sub(r"<t:\d+:R>", "", world.board.text)
    await world.restart(after=20 * MINUTE)
    assert world.board.id == board
    assert re.sub(r"<t:\d+:R>", "", world.board.text) == chain
    await world.ana.play("nullify")
    assert (await world.moves())[-1] == "0 nullify"


async def test_a_double_tap_on_end_turn_draws_one_card_and_passes_one_turn(world):
    await world.game("fire", "wood")
    tap = world.ana.press("end")
    await world.at_once(tap, tap)
    await world.at_once(tap)
    assert await world.moves() == ["0 end"]
    assert await hand_of(world, 0) == ["earth", "fire"]
    assert "first click counted" in world.ana.panel


async def test_a_double_tap_counts_once_even_if_the_turn_has_come_round_again(world):
    await world.game("fire", "qi", computers=1, deck="nullify " * 9)
    tap = world.ana.press("end")
    await world.at_once(tap)
    await world.at_once(tap)
    assert await world.moves() == ["0 end", "1 end"]


async def test_a_move_in_the_last_millisecond_counts_and_the_responder_gets_full_time(world):
    await world.game("fire", "wood")
    table = await world.bot.app.registry.in_channel(world.channel.id)
    await world.wait(table.times_out_at - world.now - 0.001)
    await world.ana.play("attack fire @1")
    await world.wait(29)
    assert await world.moves() == ["0 attack fire @1"]
    assert table.info.seats[0].timeouts == 0


async def test_a_move_a_millisecond_late_does_not_count_beside_the_timeout(world):
    await world.game("fire", "wood")
    late = world.ana.press("attack fire @1")
    await world.wait(91)
    await world.at_once(late)
    assert await world.moves() == ["0 end"]
    assert "Time ran out" in world.ana.panel


async def test_of_two_answers_to_one_vortex_one_counts_and_the_other_keeps_the_card(world):
    await world.game("water water water fire", "nullify", "nullify")
    await world.ana.play(VORTEX)
    await world.at_once(world.ben.press("nullify"), world.cleo.press("nullify"))
    assert (await world.moves())[1:] == ["1 nullify"]
    assert await hand_of(world, 2) == ["nullify"]
    assert "got in first" in world.cleo.panel


async def test_a_click_on_an_older_panel_reaches_that_panels_table_alone(world):
    await world.game("fire", "wood")
    older, first_channel = world.ana.panel, world.channel
    world.channel = world.new_channel()
    await world.game("fire", "wood")
    newer, world.ana.panel = world.ana.panel, older
    await world.ana.play("end")
    assert await world.moves(older) == ["0 end"]
    assert await world.moves(newer) == []
    assert f"<#{first_channel.id}>" in older
    assert f"<#{first_channel.id}>" not in newer


async def test_a_hand_of_40_cards_can_be_played_from_and_given_away_across_menus(world):
    hand = [*KINDS, *["wood"] * (40 - len(KINDS))]
    await world.game("fire fire fire", " ".join(hand))
    await world.ana.play("inferno fire fire fire @1")
    await world.ben.play("pass")
    panel = world.ben.panel
    last_menu = panel.controls("pick")[-1]
    await world.ben.use(panel, last_menu, [option["value"] for option in last_menu["options"][-5:]])
    assert await hand_of(world, 0) == []
    await world.ben.choose(panel, "pick", *panel.values("pick")[:15])
    assert len(await hand_of(world, 0)) == 20


async def test_every_attack_of_a_hand_of_40_cards_is_offered(world):
    await world.game(" ".join([*KINDS, *["wood"] * (40 - len(KINDS))]), "wood")
    table = await world.bot.app.registry.in_channel(world.channel.id)
    for move in table.view(0).legal:
        assert world.ana.panel.way_to(world.played, str(move).removeprefix("0 "))
    await world.ana.play("attack metal-salvage @1")
    assert await world.moves() == ["0 attack metal-salvage @1"]


async def test_transmute_reaches_every_kind_in_a_pile_of_33(world):
    await world.game("metal metal metal", "qi", discard=KINDS)
    await world.ana.play("transmute metal metal metal")
    panel = world.ana.panel
    first_page = panel.labels
    await world.ana.click(panel, "move", "More")
    offered = {label for label in first_page + panel.labels if not label.startswith(("More", "Back"))}
    assert len(offered) == len(KINDS) == 33
    await world.ana.play("take fire freeze wood")
    assert await hand_of(world, 0) == ["fire", "freeze", "wood"]


async def test_an_empty_hand_can_end_its_turn(world, game):
    await world.game("", "fire", game=game)
    await world.ana.play("end")
    assert await world.moves() == ["0 end"]


async def test_nothing_is_spent_until_the_last_step_of_a_move(world):
    await world.game("devour fire metal water wood", "qi", "qi wood")
    ana, before = world.ana, world.ana.panel.text
    await ana.use(ana.panel, *ana.panel.way_to(world.played, "devour fire @1")[:2])
    await ana.click(ana.panel, "move", "Back")
    assert ana.panel.text == before
    assert await world.moves() == []
    await ana.play("attack wood @2")
    assert await world.moves() == ["0 attack wood @2"]
    assert await hand_of(world, 0) == ["devour", "fire", "metal", "water"]


async def test_the_log_credits_a_draw_and_a_gift_to_the_right_player_as_the_turn_changes(world):
    await world.game("fire", "wood", deck="metal earth")
    await world.ana.play("attack fire @1")
    await world.at_once(world.ben.press("pass"))
    await world.ana.play("end")
    log = await world.cleo.click(world.board, "log")
    assert "Ben gave Ana 1 card" in log
    assert re.findall(r"(?m)^(\w+) .*drew", log.text) == ["Ana"]
    assert re.search(r"You .*drew .*Metal", world.ana.panel.text)


async def test_others_cannot_tell_that_a_target_holds_no_answer(world):
    seen = []
    for hand in ("wood metal", "water nullify"):
        world.channel = world.new_channel()
        await world.game("fire", hand, "qi")
        await world.ana.play("attack fire @1")
        since, began = world.request_count, world.now
        shown = [screen.text for screen in (world.board, world.ana.panel, world.cleo.panel)]
        while len(await world.moves()) == 1:
            await world.wait(1)
        sent = [words(one.message) for one in world.requests(since) if one.reader != world.ben.id]
        assert world.now - began == pytest.approx(30, abs=1.5)
        seen.append([re.sub(r"<[t#][^>]+>|table \w{4}", "", text) for text in shown + sent])
        await world.person("Mo", moderator=True).command("cyclemental end")
    assert sorted(seen[0]) == sorted(seen[1])


async def test_someone_who_is_not_seated_or_not_on_turn_is_told_the_true_reason(world):
    await world.game("fire", "wood")
    _, _, end_turn = world.ana.press("end")
    assert "not playing" in await world.cleo.click(world.board, "hand")
    (answer,) = await world.at_once((world.ben, world.ben.panel, end_turn))
    (warning,) = [line for line in answer.text.splitlines() if "⚠️" in line]
    assert "turn" in warning
    assert await world.moves() == []


async def test_closed_dms_and_colour_blindness_do_not_matter(world, game):
    await world.game("fire water earth", "fire", "fire", game=game)
    await world.wait(5 * MINUTE)
    assert not [sent for sent in world.requests() if "/users/" in sent.path and sent.method == "POST"]
    for sent in world.requests():
        assert not set(words(sent.message)) & set("🔴🟢🟥🟩")
    for screen in (world.board, *(person.panel for person in world.people[:3])):
        labels = [part.get("label") or part["placeholder"] for part in screen.controls()]
        assert len(set(labels)) == len(labels)


async def test_a_player_whose_panel_has_been_idle_for_20_minutes_is_pinged_and_can_answer(world):
    await world.game("fire", "water", options={"pace": "slow"})
    await world.wait(20 * MINUTE)
    await world.ana.play("attack fire @1")
    (ping,) = world.pings
    assert ping.pinged == [world.ben.id]
    world.ben.panel = await world.ben.click(ping, "hand")
    await world.ben.play("counter water, keep-defence")
    assert (await world.moves())[-2:] == ["1 counter water", "1 keep-defence"]


@pytest.mark.parametrize(
    "names",
    [
        ["@everyone", "**x", "[a](https://example.org)", "😀" * 32, "\u202eمريم", "<@1>"],
        ["Ana"] * 3 + ["You"],
    ],
    ids=["odd", "alike"],
)
async def test_odd_names_are_shown_as_text_and_told_apart_and_ping_nobody(world, names):
    world.people = [world.person(name) for name in names]
    world.ana = first = world.people[0]
    await world.game("fire", *["wood"] * (len(names) - 1))
    await first.click(first.panel, "move", "Fire")
    targets = [label for label in first.panel.labels if "Back" not in label]
    assert len(targets) == len(names) - 1
    assert all(one != other for one, other in combinations(targets, 2))
    await first.play("attack fire @1")
    await first.command("cyclemental tables")
    await first.command("cyclemental stats")
    await world.wait(11)
    for sent in world.requests():
        if "components" in sent.message:
            markdown = words(sent.message).replace("\\*", "").replace("\\[", "").replace("\\<", "")
            markdown = "\n".join(line for line in markdown.splitlines() if line not in targets)
            assert not re.search(r"@everyone|https://|\*\*\*\*x|\[a\]|<@1>|\u202e", markdown), markdown
            assert sent.message["allowed_mentions"]["parse"] == []
    assert [ping.pinged for ping in world.pings] == [[world.people[1].id]]


async def test_the_pile_is_shuffled_in_when_the_deck_runs_out_in_a_draw_of_four(world):
    await world.game("wood wood wood", "qi", deck="fire fire", discard=["metal"] * 4)
    await world.ana.play("overgrowth wood wood wood")
    hand = await hand_of(world, 0)
    assert len(hand) == 4
    assert hand.count("fire") == 2
    assert "shuffled" in world.board
