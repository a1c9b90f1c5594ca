"""What boards, panels and the other screens say, and what they must not."""

import os
import random
import re
import subprocess
import sys
from itertools import islice

import pytest

from bot import art
from bot.screens.components import pictures
from bot.screens.components.builders import length, message, text
from bot.screens.components.names import escape, escape_lightly, plain, told_apart
from bot.screens.history import result
from bot.screens.history.log import log
from bot.screens.lobby import settings
from bot.screens.lobby.board import lobby_board
from bot.screens.play.board import board
from bot.screens.play.options import options
from bot.screens.play.panel import panel
from bot.screens.play.ping import question as ping
from bot.screens.play.steps import Step
from bot.screens.scene import Scene
from data.store import Rating, RatingChange
from data.store.rankings import GameRatings
from engine.games import GAMES
from engine.playtest.lengths import Length
from engine.rules.resolved import resolve, standard_rules
from engine.rules_files import presets
from tests.bot.screens.screens import check_limits, info_for, scene_of, walk, words
from tests.bot.screens.test_controls import HUGE, KINDS
from tests.games import position, random_move, random_positions, random_rules, redealt

ODD_NAMES = ("@everyone", "**x", "[a](https://example.org)", "🀄" * 32, "مرحبا بالعالم", "**x")


def said(game, hands, moves=(), reader=0, screen=panel, **fields):
    return words(screen(scene_of(*position(game, hands, moves, **fields), reader)))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", range(2, 7))
def test_dealing_unseen_cards_again_changes_no_panel_and_no_board(game, players):
    rng = random.Random(players)
    rules = random_rules(GAMES[game], rng, invent=bool(players % 2))
    for state, events in islice(random_positions(GAMES[game], rules, players, 7), 120):
        seat = rng.randrange(players)
        for reader, screen in ((seat, panel), (None, board)):
            shown = check_limits(screen(scene_of(state, events, reader, ODD_NAMES)))
            assert shown == screen(scene_of(redealt(state, reader, rng), events, reader, ODD_NAMES))


@pytest.mark.parametrize("opening", [["0 vortex water water water"], ["0 end"]])
def test_nothing_shows_who_has_passed_a_shared_window(opening):
    hands = [["water"] * 3, ["qi"] * 3, ["nullify"], ["fire"]]
    before, later = (position("cyclemental", hands, moves) for moves in (opening, [*opening, "2 pass"]))
    for reader, screen in ((None, board), (0, panel), (1, panel), (3, panel)):
        assert screen(scene_of(*before, reader)) == screen(scene_of(*later, reader))
    assert log(scene_of(*before, 3), None) == log(scene_of(*later, 3), None)
    assert ping(scene_of(*before, None), [102, 103]) == ping(scene_of(*later, None), [102, 103])


@pytest.mark.parametrize(
    ("hands", "moves", "reader", "advice"),
    [
        ([["fire", "qi"], ["qi", "wood"]], [], 0, "1 card guards your Qi."),
        ([["fire", "qi"], ["qi"] * 3], [], 0, "Ben wins on their turn unless stopped."),
        ([["fire", "water", "wood", "earth"], ["wood"]], [], 0, "Qi Mastery lacks Metal."),
        (
            [["fire-waterproof"], ["water"]],
            ["0 attack fire-waterproof @1"],
            1,
            "Water cannot counter a Waterproof Fire.",
        ),
        ([["fire"], ["qi"]], [], 0, "No card guards Ben’s Qi."),
    ],
)
def test_the_panel_coaches(hands, moves, reader, advice):
    assert advice in said("cyclemental", hands, moves, reader)


def test_qi_mastery_is_mentioned_only_on_a_turn_and_says_why_a_double_is_no_use():
    hand = ["fire", "water", "wood", "earth", "metal-double"]
    assert "Qi Mastery lacks Metal. A Double does not count for it." in said("cyclemental", [hand, ["wood"]])
    assert "Qi Mastery" not in said("cyclemental", [hand, ["wood"]], ["1 attack wood @0"], turn=1)
    assert "Qi Mastery" not in said("cyclemental", [hand, ["wood"]], turn=1)


def test_spellcraft_counts_toward_no_event_if_the_rules_have_none():
    rules = {"copies": dict.fromkeys(["solar-flare", "energy-surge", "tectonic-shift", "black-hole"], 0)}
    assert "Next event" in said("spellcraft", [["fire"], ["fire"]])
    assert "Next event" not in said("spellcraft", [["fire"], ["fire"]], rules=rules)


@pytest.mark.parametrize(
    ("moves", "reader", "first_lines"),
    [
        ([], 0, "### 👉 Your turn · ends <t:"),
        ([], 1, "⏳ **Ana’s** turn"),
        (
            ["0 attack fire @1"],
            1,
            "### 👉 Ana attacks you with 🔥 Fire\nIf you do nothing, you will give Ana 1 card.",
        ),
        (["0 attack fire @1"], 0, "**You attack Ben with 🔥 Fire**\n⏳ Waiting for **Ben**"),
        (
            ["0 attack fire @1", "1 nullify"],
            0,
            "### 👉 Ben answers with 🚫 Nullify\nIf you do nothing, your attack",
        ),
        (["0 attack fire @1", "1 pass"], 1, "### 👉 Give Ana 1 card\n-# If you do nothing, chance decides"),
    ],
)
def test_the_first_lines_say_what_matters_now(moves, reader, first_lines):
    assert said("cyclemental", [["fire"], ["nullify", "wood"]], moves, reader).startswith(first_lines)


def test_the_board_shows_the_play_in_progress_large():
    hands = [["fire", "fire", "fire"], ["nullify"]]
    shown = said("cyclemental", hands, ["0 ignite fire fire @1", "1 nullify"], None, board)
    assert "\n# 🔥 Ignite\n**Ana → Ben**\n↳ Ben answers with 🚫 Nullify\n" in shown
    shown = said("spellcraft", [hands[0], ["fire"]], ["0 play fire fire fire @1"], None, board)
    assert "\n# 🔥🔥🔥 Ultimate Fire\n**Ana → Ben**\n" in shown


def test_coaching_and_labels_follow_the_house_rules():
    rules = {"qi_to_win": 2, "amounts": {"harvest": 5, "end": 2}}
    shown = said("cyclemental", [["wood", "wood"], ["qi", "qi"]], rules=rules)
    assert "Ben wins on their turn" in shown
    assert "Harvest (Wood ×2): Draw 5" in shown
    assert "Draw 2 and end turn" in shown


@pytest.mark.parametrize(
    ("hands", "moves", "outcome"),
    [
        ([["water-swirl"], ["fire", "qi"]], ["0 attack water-swirl @1"], "Ben will give Ana 1 card and 1 Qi"),
        ([["fire"], ["nullify"]], ["0 attack fire @1", "1 nullify"], "Ana’s attack will be cancelled"),
        ([["fire"], ["deflect"], []], ["0 attack fire @1", "1 deflect @2"], "Ana’s attack will turn on Cleo"),
        ([[], ["freeze", "fire"]], ["1 freeze fire @0"], "Ana will lose this turn"),
        ([[], ["qi"] * 3], ["0 end"], "Ben will win"),
    ],
)
def test_the_board_says_what_happens_if_nobody_answers(hands, moves, outcome):
    assert f"If nobody answers, {outcome}." in said("cyclemental", hands, moves, None, board)


def test_a_spellcraft_play_shows_its_real_effect():
    hands = [["fire", "fire", "fire", "water", "energy"], ["fire"], ["fire"]]
    shown = said(
        "spellcraft", hands, event="solar-flare", hp=[15, 5, 15], shields=[0, 0, 2], rules={"heal_cap": True}
    )
    for expected in (
        "Fire: 2 damage",
        "Ultimate Fire: 6 damage",
        "Water: heal 0",
        "You can knock out Ben now.",
    ):
        assert expected in shown


def test_a_cards_picture_says_what_its_button_says_during_an_event(monkeypatch):
    drawn = []
    monkeypatch.setattr(art, "hand_picture", lambda groups: drawn.append([face.effect for face, _ in groups]))
    hands, names = [["fire", "water", "earth"], ["fire"]], set()
    for event in (None, "solar-flare", "tectonic-shift", "black-hole"):
        upload = panel(scene_of(*position("spellcraft", hands, event=event), 0)).upload
        names.add(upload.name)
        upload.make()
    assert len(names) == 4
    assert drawn == [
        ["Deal 1 damage", "Heal 1", "Shield against 1"],
        ["Deal 2 damage", "Heal 1", "Shield against 1"],
        ["Deal 1 damage", "Heal 1", "Shield against 2"],
        ["Deal 1 damage", "Can only be discarded", "Shield against 1"],
    ]


def test_a_picture_has_the_same_name_in_every_process():
    code = "from bot.screens.components import pictures as p; "
    code += "from engine.rules.resolved import standard_rules as s; "
    code += "print(p.hand(s('cyclemental'), ('fire',)).name)"
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    there = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, check=True
    )
    assert there.stdout.strip() == pictures.hand(standard_rules("cyclemental"), ("fire",)).name


@pytest.mark.parametrize("hand", [["fire"], ["fire", "water-swirl"]])
def test_a_duel_warns_before_an_attack_into_quicksand(hand):
    shown = said("cyclemental", [hand, ["wood"]], quicksand=[1])
    assert "Quicksand will stop your attack" in shown
    assert "Quicksand" not in said("cyclemental", [hand, ["wood"]])


def test_only_a_player_who_holds_a_freeze_reads_of_one_at_a_last_call():
    def shown(hand, reader, screen=panel):
        return said("cyclemental", [hand, ["qi"] * 3], ["0 end"], reader, screen, deck=["wood", "wood"])

    with_one, without = ["freeze", "fire"], ["water", "fire"]
    assert "Freeze" in shown(with_one, 0)
    assert "Freeze" not in shown(without, 0) + shown(with_one, None, board)
    assert shown(with_one, None, board) == shown(without, None, board)
    assert shown(with_one, 1) == shown(without, 1)


def test_an_invented_card_is_labelled_foreseen_and_named_as_text():
    new = {"tithe": {"name": "**Ti@the", "kind": "spell", "copies": 2, "effect": [{"give": 1}, {"draw": 1}]}}
    hands, fields = [["tithe"], ["wood", "metal"]], {"rules": {"new": new}, "deck": ["fire"]}
    turn, window = (
        said("cyclemental", hands, **fields),
        said("cyclemental", hands, ["0 tithe @1"], 1, **fields),
    )
    assert "the\nDraw 1 and end turn" in turn
    assert "If you do nothing, you will give Ana 1 card, and Ana will draw 1." in window
    assert "Take the hit" in window
    assert "**Ti@" not in turn + window


def test_the_parts_of_invented_cards_are_foreseen_and_marked():
    curse = [{"discard": 1, "random": True}, {"give": 1, "turns": 2}]
    new = {
        "curse": {"kind": "spell", "copies": 2, "effect": curse},
        "riposte": {"kind": "response", "copies": 2, "effect": [{"discard": 1}]},
    }
    hands, fields = [["curse", "fire"], ["riposte", "wood", "metal"]], {"rules": {"new": new}}
    window = said("cyclemental", hands, ["0 curse @1"], 1, **fields)
    assert (
        "you will discard 1 (at random), and you will give Ana 1 card (in each of 2 later turns)." in window
    )
    assert "\nRiposte\n" in window
    answered = said("cyclemental", hands, ["0 curse @1", "1 riposte"], 0, **fields)
    assert "your 📜 Curse will be cancelled, and you will discard 1." in answered
    assert "Ben · 2 cards · 📜 Curse (2 turns)" in said(
        "cyclemental", hands, ["0 curse @1", "1 pass"], None, board, **fields
    )


def test_a_refusal_stands_right_above_the_controls():
    parts = panel(scene_of(*position("cyclemental", [["fire"], ["wood"]]), 0), notice="No.").parts
    texts = [part["content"] for part in parts if "content" in part]
    assert texts[-2].endswith("⚠️ No.")
    assert "Attack with" in texts[-1]


def test_the_plainest_form_keeps_every_word_and_control_and_nothing_else():
    scene = scene_of(*position("cyclemental", [["devour", "fire", "wood"], [], []]), 0)
    for full in (panel(scene), panel(scene, Step("devour"))):
        bare = check_limits(full.plainest())
        assert "**Your hand:** 🔥 Fire, 🌿 Wood, 🐉 Devour" in words(bare)
        assert words(bare) == words(full.without_upload())
        assert bare.upload is None
        assert {part["type"] for part in walk(bare.components)} == {1, 2, 10}
        assert "emoji" not in str(bare.components)
        assert "emoji" in str(full.components)


@pytest.mark.parametrize(
    "name",
    [
        "Ana \U0001fae9",
        "\U0001fa77",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
)
def test_newer_emoji_and_flags_stay_in_a_name(name):
    assert plain(f"{name}\U000e0061") == name


def test_the_spellcraft_board_shows_bars_shields_and_the_heavens():
    hands = [["fire"], ["fire"], []]
    calm = said("spellcraft", hands, (), None, board, hp=[15, 5, 0], shields=[0, 2, 0], cosmic_count=9)
    for expected in (
        "❤️❤️❤️❤️❤️ ▸ **Ana** · 15 HP",
        "❤️❤️🖤🖤🖤 Ben · 5 HP 🛡️2",
        "Cleo · out",
        "Next event: 9/15",
    ):
        assert expected in calm
    assert "Black Hole** · 3 turns left\n-# Water cannot be played" in said(
        "spellcraft", hands, (), None, board, event="black-hole"
    )


def test_the_longest_chain_and_the_largest_hands_fit_a_message():
    hand = HUGE * 5 + ["nullify"] * 25
    moves = ["0 ripple water water @1", *["1 nullify", "0 nullify"] * 20]
    for played in (moves, ["0 ripple water water @1", "1 pass"]):
        state, events = position("cyclemental", [hand] * 6, played, discard=KINDS)
        for reader, screen in ((0, panel), (1, panel), (None, board)):
            shown = words(check_limits(screen(scene_of(state, events, reader, ODD_NAMES))))
            assert "Ripple" in shown


def test_text_past_the_limit_is_cut_rather_than_refused():
    cut = message(text("🀄" * 3000), text("short"))
    assert length(cut.parts[0]["content"]) <= 3995
    assert cut.parts[1]["content"] == "short"


def test_names_are_text_and_are_told_apart():
    labels, marked = told_apart(ODD_NAMES)
    assert len(set(labels)) == len(ODD_NAMES)
    assert labels[1] == "**x (2)"
    assert labels[5] == "**x (6)"
    assert marked[1] == r"\*\*x (2)"
    assert not any(
        "@everyone" in name or "://" in name or re.search(r"(?<!\\)[\[*]", name) for name in marked
    )
    assert labels[4] == f"\N{FIRST STRONG ISOLATE}{ODD_NAMES[4]}\N{POP DIRECTIONAL ISOLATE}"


@pytest.mark.parametrize(
    "names", [("You", "Ben"), ("Ana", "ana", "Ana (1)"), ("\u202eabc", "abc"), ("\u200b", "Player")]
)
def test_no_name_can_pass_for_another_or_for_the_reader(names):
    labels = told_apart(names)[0]
    assert len({label.casefold() for label in (*labels, "You")}) == len(names) + 1


@pytest.mark.parametrize("protect", [escape, escape_lightly])
@pytest.mark.parametrize(
    "typed", ["<@123>", "@here", "https://example.org", "discord.gg/abc", "# big", "`x`", "||x||"]
)
def test_typed_text_keeps_its_look_and_loses_its_power(protect, typed):
    safe = protect(typed)
    assert safe != typed
    assert safe.replace("\\", "").replace("\N{ZERO WIDTH SPACE}", "") == typed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_the_lobby_and_its_settings_fit_under_any_rules(game, seed):
    rules = random_rules(GAMES[game], random.Random(seed))
    lobby = Scene(info_for(rules, 6, ODD_NAMES, status="lobby"), 0, None)
    for screen in (lobby_board(lobby, Length(30)), panel(lobby), settings.settings(lobby, "", None)):
        check_limits(screen)


@pytest.mark.parametrize(
    ("players", "preset", "suggested"), [(3, "standard", False), (4, "standard", True), (4, "quick", False)]
)
def test_the_lobby_suggests_quick_for_four_or_more(players, preset, suggested):
    info = info_for(presets("spellcraft")[preset].rules, players, status="lobby")
    assert ("try **Quick**" in words(lobby_board(Scene(info, None, None), Length(80)))) == suggested


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_game_has_a_result_and_a_log(game):
    rules, rng, moves = resolve(game, {"hit_points": 3} if game == "spellcraft" else {}), random.Random(1), []
    state, opening = GAMES[game].deal(rules, 6, 1)
    events = list(opening)
    while not state.result():
        moves.append(random_move(state, rng))
        events += state.apply(moves[-1])
    scene = scene_of(state, events, None, ODD_NAMES, recent=len(events))
    scene.info.rules = standard_rules(game)  # or it would be unrated
    change = RatingChange(100, None, Rating(27.6, 8.1))
    assert re.search(
        r"everyone: 1\d{3} \(\+\d+\)", words(check_limits(result.result(scene, GameRatings([change]))))
    )
    check_limits(options(scene_of(state, events, 0)))
    assert "Turn 1:" in words(check_limits(log(scene, 0)))
    assert "won with" in words(check_limits(log(scene, None)))
