"""Every legal move can be made through the controls, within the click counts and Discord's limits."""

import random
from collections import Counter
from itertools import islice

import pytest

from bot.screens.play import controls
from bot.screens.play.steps import START, BadControl, Step
from data.errors import Refusal
from engine.games import GAMES
from engine.rules.card_file import load_card_file
from engine.rules.new_cards import LONGEST_KEY, LONGEST_NAME, MOST_ENTRIES
from engine.rules.resolved import resolve
from tests.bot.screens.reach import move_controls, reachable, use
from tests.bot.screens.screens import scene_of
from tests.games import position, random_positions, random_rules

CARDS = load_card_file("cyclemental").cards
KINDS = [card for card in CARDS if card != "qi"]
HUGE = [*KINDS, "fire", "fire", "water", "water", "earth", "earth", "wood", "qi"]


def most_clicks(game, move):
    if game == "spellcraft":
        return 1
    if move.verb in (
        "pass",
        "counter",
        "end",
        "give",
        "discard",
        "take",
        "top",
        "keep-attack",
        "keep-defence",
        "nullify",
        "deflect",
    ):
        return 1
    return 3 if move.targets else 2


def check_seat(state, events, seat, most=None):
    scene = scene_of(state, events, seat)
    view = scene.view
    if view.owed > 1:
        wanted = random.Random(seat).sample(view.options, view.owed)
        moves, _ = gather(scene, wanted)
        assert sorted(move.cards[0] for move in moves) == sorted(wanted)
        trial = state.clone()
        for move in moves:
            trial.apply(move)
        return
    found = reachable(scene)
    assert set(found) == set(view.legal)
    assert not [
        move for move, clicks in found.items() if clicks > (most or most_clicks(view.rules.game, move))
    ]


def gather(scene, wanted):
    """Pick the wanted cards, turning pages as needed. Returns the moves and the interactions."""
    step, missing = START, Counter(map(scene.label_voice.card, wanted))
    for clicks in range(1, 200):
        offered = {control.action: (part, control) for part, control in move_controls(scene, step)}
        part, control = offered["pick"]
        picks = []
        for option in part["options"]:
            if missing[option["label"]] > 0:
                missing[option["label"]] -= 1
                picks.append(option["value"])
        if picks:
            assert part["min_values"] <= len(picks) <= part["max_values"]
        step = use(scene, control, picks) if picks else use(scene, offered["page"][1])
        if not isinstance(step, Step):
            return step.moves, clicks
    raise AssertionError("The cards could not be picked.")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", range(2, 7))
def test_every_move_of_a_random_game_is_within_reach(game, players):
    rules = random_rules(GAMES[game], random.Random(players))
    for state, events in islice(random_positions(GAMES[game], rules, players, players), 80):
        for seat in range(players):
            if state.legal(seat):
                check_seat(state, events, seat)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(8))
def test_every_move_of_random_invented_cards_is_within_reach(game, seed):
    rules, players = random_rules(GAMES[game], random.Random(seed), invent=True), 2 + seed % 5
    invented = {key for key, entry in rules.card_file.entries.items() if entry.invented}
    assert invented
    for state, events in islice(random_positions(GAMES[game], rules, players, seed), 60):
        for seat in range(players):
            if state.legal(seat):
                check_seat(state, events, seat)


@pytest.mark.parametrize("kind", ["spell", "combo", "striker"])
def test_the_most_invented_cards_in_the_largest_hand_are_within_reach(kind):
    fields = {"spell": {"copies": 2}, "combo": {"element": "earth", "price": 5}}.get(
        kind, {"element": "earth", "copies": 5}
    )
    new = {
        f"new-{n}".ljust(LONGEST_KEY, "x"): {
            "name": f"*{n}_".ljust(LONGEST_NAME, "W"),
            "kind": kind,
            **fields,
        }
        | {"effect": [{"give": 2}, {"draw": 1}]}
        for n in range(MOST_ENTRIES)
    }
    rules = resolve("cyclemental", {"new": new, "prices": {"petrify": 3}})
    held = [card for card in new if card in rules.copies]
    hand = [card for card in KINDS if not card.startswith(("water", "wood-"))] + ["earth"] * 3 + held * 2
    hands = [hand, hand, ["qi"], ["qi"], ["qi"], ["qi"]]
    check_seat(*position("cyclemental", hands, rules=rules, discard=["fire"]), 0, most=4)
    check_seat(*position("cyclemental", hands, ["0 attack metal @1"], rules), 1, most=4)


def test_every_move_of_a_hand_of_forty_is_within_reach():
    hands = [HUGE, HUGE, ["qi"], ["qi"], ["qi"], ["qi"]]
    state, events = position("cyclemental", hands, discard=KINDS)
    assert len(state.hands[0]) == 40
    assert len(state.legal(0)) > 5000
    check_seat(state, events, 0)
    check_seat(state, events, 1)


@pytest.mark.parametrize("play", ["0 attack fire @1", "0 ignite fire fire @1", "0 vortex water water water"])
def test_every_answer_of_a_hand_of_forty_is_within_reach(play):
    check_seat(*position("cyclemental", [HUGE, HUGE, ["qi"], ["qi"], ["qi"], ["qi"]], [play]), 1)


def test_dear_combos_from_a_hand_of_many_copies_are_within_reach():
    prices = dict.fromkeys(("ignite", "inferno", "harvest", "petrify"), 5)
    hand = [card for card in KINDS if card.startswith(("fire", "wood", "earth"))] * 5
    check_seat(*position("cyclemental", [hand, ["qi"], ["qi"]], rules={"prices": prices}), 0)


def test_one_card_of_thirty_three_kinds_takes_one_interaction():
    check_seat(*position("cyclemental", [["fire"], HUGE], ["0 attack fire @1", "1 pass"]), 1)


def test_a_few_cards_are_one_multi_select():
    hands = [["fire", "fire"], ["wood", "wood", "wood", "metal", "qi"]]
    scene = scene_of(*position("cyclemental", hands, ["0 ignite fire fire @1", "1 pass"]), 1)
    moves, clicks = gather(scene, ["wood", "wood"])
    assert ([str(move) for move in moves], clicks) == (["1 give wood", "1 give wood"], 1)


@pytest.mark.parametrize("seed", range(10))
def test_transmute_reaches_any_three_of_a_pile_of_thirty_three_kinds(seed):
    state, events = position(
        "cyclemental", [["metal"] * 3, ["qi"]], ["0 transmute metal metal metal"], discard=KINDS * 2
    )
    wanted = random.Random(seed).sample(KINDS * 2, 3)
    moves, _ = gather(scene_of(state, events, 0), wanted)
    assert sorted(move.cards[0] for move in moves) == sorted(wanted)


@pytest.mark.parametrize("hand", [HUGE, KINDS * 6])
def test_half_of_a_huge_hand_is_gathered_across_pages(hand):
    check_seat(*position("cyclemental", [["fire"] * 3, hand], ["0 inferno fire fire fire @1", "1 pass"]), 1)


def test_an_empty_hand_can_still_end_its_turn():
    assert [str(move) for move in reachable(scene_of(*position("cyclemental", [[], ["qi"]]), 0))] == ["0 end"]


@pytest.mark.parametrize("game", GAMES)
def test_any_step_that_a_control_could_claim_is_drawn_with_menus_that_differ(game):
    rules = random_rules(GAMES[game], random.Random(1), invent=True)
    for state, events in islice(random_positions(GAMES[game], rules, 4, 1), 120):
        for scene in (scene_of(state, events, seat) for seat in range(4)):
            for step in {
                Step(move.verb, cards) for move in scene.view.legal[::3] for cards in (None, move.cards)
            }:
                shown = [part.get("placeholder") or part["label"] for part, _ in move_controls(scene, step)]
                assert len(set(shown)) == len(shown) > 0


def test_a_freeze_out_of_turn_says_whom_each_menu_is_for():
    scene = scene_of(*position("cyclemental", [["qi"], ["freeze", "fire", "wood"], []]), 1)
    assert [part.get("placeholder") for part, _ in move_controls(scene, Step("freeze"))] == [
        None,
        "❄️ Freeze → Ana · 1 Qi, loses this turn",
        "❄️ Freeze → Cleo · 0 Qi, 0 cards",
    ]


def test_back_leads_to_the_step_before():
    scene = scene_of(*position("cyclemental", [["devour", "fire", "wood"], ["qi"], ["qi"]]), 0)

    def back(step):
        return use(
            scene,
            next(control for part, control in move_controls(scene, step) if part.get("label") == "Back"),
        )

    assert back(Step("devour", ("fire",))) == Step("devour")
    assert back(Step("devour")) == START


def test_two_cards_of_one_element_do_not_pay_for_qi_mastery():
    scene = scene_of(*position("cyclemental", [HUGE, ["qi"]]), 0)
    part, control = next(pair for pair in move_controls(scene, Step("qi-mastery")) if pair[1].action == "pay")
    with pytest.raises(Refusal, match="Nothing was spent"):
        use(scene, control, [option["value"] for option in part["options"][:5]])


@pytest.mark.parametrize(
    ("action", "detail", "values"),
    [
        ("move", "!attack.Z.1", []),
        ("move", "attack.é", []),
        ("move", "!!", []),
        ("move", "!pass..+", []),
        ("answer", "!pass..", ["b0"]),
        ("answer", "give", ["b0"]),
        ("answer", "!pass..+give..", []),
        ("menu", "", []),
        ("menu", "", ["end", "end"]),
        ("pick", "0:", ["Z0"]),
        ("pick", "x:", ["b0"]),
        ("pick", "0:" + "1" * 60, []),
        ("page", "0:9", []),
    ],
)
def test_a_made_up_control_is_refused(action, detail, values):
    hands = [["fire", "fire"], ["wood", "wood", "metal"]]
    view = scene_of(*position("cyclemental", hands, ["0 ignite fire fire @1", "1 pass"]), 1).view
    with pytest.raises(BadControl):
        controls.understand(view, action, detail, values)
