"""Every legal move can be made through the controls, within Discord's limits."""

import random
from collections import Counter
from itertools import combinations, islice

import pytest

from bot.screens.components.builders import PRIMARY, SECONDARY
from bot.screens.components.labels import fit
from bot.screens.play import controls
from bot.screens.play.panel import panel
from bot.screens.play.steps import START, BadControl, Step
from engine.games import GAMES
from engine.rules.card_file import load_card_file
from engine.rules.new_cards import LONGEST_KEY, LONGEST_NAME, MOST_ENTRIES
from engine.rules.resolved import resolve
from tests.bot.screens.reach import decisions, labels, move_controls, reachable, tap, use
from tests.bot.screens.screens import scene_of, words
from tests.games import position, random_positions, random_rules

CARDS = load_card_file("cyclemental").cards
KINDS = [card for card in CARDS if card != "qi"]
HUGE = [*KINDS, "fire", "fire", "water", "water", "earth", "earth", "wood", "qi"]


_MOST_TRIED = 150  # moves of one seat; past that, some of each verb are tried


def check_seat(state, events, seat):
    scene = scene_of(state, events, seat)
    view, rng = scene.view, random.Random(seat)
    if view.owed > 1:
        wanted = rng.sample(view.options, view.owed)
        moves, _ = gather(scene, wanted)
        assert sorted(move.cards[0] for move in moves) == sorted(wanted)
        trial = state.clone()
        for move in moves:
            trial.apply(move)
    elif len(view.legal) <= _MOST_TRIED:
        assert set(reachable(scene)) == set(view.legal)
    else:
        shuffled = rng.sample(view.legal, len(view.legal))
        wanted = [*{move.verb: move for move in shuffled}.values(), *shuffled[:2]]
        found = decisions(scene, _toward(wanted))
        assert {decision.moves[0] for decision, _ in found} >= set(wanted)


def _toward(wanted):
    """Says which steps to follow. Of the orders in which a payment's cards could be picked, one is tried."""
    followed = set()

    def follow(step):
        ways = {(move, len(step.gathered), step.cards, step.page) for move in step.matches(wanted)}
        is_new = not ways <= followed
        followed.update(ways)
        return is_new or not step.verb

    return follow


def gather(scene, wanted):
    """Pick the wanted cards. Returns the moves, and how many controls were used."""
    if scene.view.owed <= 3:
        found = decisions(scene, lambda step: not Counter(step.gathered) - Counter(wanted))
        return next(
            (one.moves, taps)
            for one, taps in found
            if [move.cards[0] for move in one.moves] == sorted(wanted)
        )
    step, missing = START, Counter(map(scene.label_voice.card, wanted))
    for used in range(1, 200):
        menus = [pair for pair in move_controls(scene, step) if pair[1].action == "pick"]
        part, control = next(
            pair for pair in menus if any(missing[one["label"]] for one in pair[0]["options"])
        )
        picks = []
        for option in part["options"]:
            if missing[option["label"]]:
                missing[option["label"]] -= 1
                picks.append(option["value"])
        assert part["min_values"] <= len(picks) <= part["max_values"]
        step = use(scene, control, picks)
        if not isinstance(step, Step):
            return step.moves, used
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
    check_seat(*position("cyclemental", hands, rules=rules, discard=["fire"]), 0)
    check_seat(*position("cyclemental", hands, ["0 attack metal @1"], rules), 1)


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


def test_one_card_of_thirty_three_kinds_is_within_reach():
    check_seat(*position("cyclemental", [["fire"], HUGE], ["0 attack fire @1", "1 pass"]), 1)


def test_up_to_three_cards_are_picked_by_buttons_and_those_that_are_forced_take_no_tap():
    hands = [["fire", "fire"], ["wood", "wood", "wood", "metal", "qi"]]
    scene = scene_of(*position("cyclemental", hands, ["0 ignite fire fire @1", "1 pass"]), 1)
    assert labels(scene) == ["Wood", "Metal"]
    assert labels(scene, tap(scene, "Wood")) == ["Wood", "Metal", "Back"]
    assert written(tap(scene, "Wood", "Wood")) == ["1 give wood", "1 give wood"]
    assert written(tap(scene, "Metal")) == ["1 give metal", "1 give wood"]


def test_more_than_three_cards_are_one_menu():
    scene = scene_of(
        *position("cyclemental", [["fire"] * 3, KINDS[:8]], ["0 inferno fire fire fire @1", "1 pass"]), 1
    )
    _, used = gather(scene, KINDS[2:6])
    assert used == 1


def test_the_menus_of_a_hand_of_fifty_are_titled_with_whole_names():
    hands = [["fire"] * 3, [*KINDS, *KINDS[:17]]]
    scene = scene_of(*position("cyclemental", hands, ["0 inferno fire fire fire @1", "1 pass"]), 1)
    titles = [part["placeholder"] for part, _ in move_controls(scene)]
    assert titles == ["Fire to Fireproof Wood", "Fireproof Wood to Freeze"]


def written(decision):
    return [str(move) for move in decision.moves]


@pytest.mark.parametrize("seed", range(4))
def test_transmute_reaches_any_three_of_a_pile_of_thirty_three_kinds(seed):
    state, events = position(
        "cyclemental", [["metal"] * 3, ["qi"]], ["0 transmute metal metal metal"], discard=KINDS * 2
    )
    wanted = random.Random(seed).sample(KINDS * 2, 3)
    moves, _ = gather(scene_of(state, events, 0), wanted)
    assert sorted(move.cards[0] for move in moves) == sorted(wanted)


@pytest.mark.parametrize("hand", [HUGE, KINDS * 6])
def test_half_of_a_huge_hand_is_gathered_across_menus(hand):
    check_seat(*position("cyclemental", [["fire"] * 3, hand], ["0 inferno fire fire fire @1", "1 pass"]), 1)


def test_an_empty_hand_can_still_end_its_turn():
    assert [str(move) for move in reachable(scene_of(*position("cyclemental", [[], ["qi"]]), 0))] == ["0 end"]


@pytest.mark.parametrize("game", GAMES)
def test_any_step_that_a_control_could_claim_is_drawn_with_buttons_that_differ(game):
    rules = random_rules(GAMES[game], random.Random(1), invent=True)
    for state, events in islice(random_positions(GAMES[game], rules, 4, 1), 80):
        for scene in (scene_of(state, events, seat) for seat in range(4)):
            claimed = {
                Step(move.verb, cards, page=7)
                for move in scene.view.legal[::3]
                for cards in (None, move.cards)
            }
            for step in claimed:
                shown = [part.get("placeholder") or part["label"] for part, _ in move_controls(scene, step)]
                assert len(set(shown)) == len(shown) > 0


def test_a_step_with_one_option_is_skipped():
    duel = scene_of(*position("cyclemental", [["fire", "fire", "devour"], ["wood"]]), 0)
    assert written(tap(duel, "Fire")) == ["0 attack fire @1"]
    assert written(tap(duel, "Ignite")) == ["0 ignite fire fire @1"]
    assert written(tap(duel, "Devour")) == ["0 devour fire @1"]


def test_a_move_narrows_from_the_play_to_its_cards_to_its_target_and_back_undoes_each_step():
    scene = scene_of(*position("cyclemental", [["devour", "fire", "wood"], ["qi"], ["water"] * 2]), 0)
    assert labels(scene) == ["Fire", "Wood", "Devour", "Draw 1 and end turn"]
    assert labels(scene, tap(scene, "Devour")) == ["Fire", "Wood", "Back"]
    assert labels(scene, tap(scene, "Devour", "Wood")) == ["Ben · gives 1 Qi", "Cleo · 0 Qi, 2 cards", "Back"]
    assert written(tap(scene, "Devour", "Wood", "Cleo")) == ["0 devour wood @2"]
    assert tap(scene, "Devour", "Wood", "Back") == Step("devour")
    assert tap(scene, "Devour", "Back") == START
    assert tap(scene, "Fire", "Back") == START


def test_cards_that_every_payment_needs_are_not_asked_for():
    hand = ["fire", "fire-ember", "water", "wood", "earth", "metal"]
    scene = scene_of(*position("cyclemental", [hand, ["qi"]]), 0)
    assert labels(scene, tap(scene, "Qi Mastery")) == ["Fire", "Ember Fire", "Back"]


@pytest.mark.parametrize("element", ["fire", "water", "wood", "earth", "metal"])
def test_any_mix_of_one_element_can_pay_though_two_cards_may_lead_to_the_same_payment(element):
    creatures = [card for card in KINDS if CARDS[card].element == element]
    for hand in (*combinations(creatures, 4), creatures):
        check_seat(*position("cyclemental", [list(hand), ["qi"]], discard=["fire"]), 0)


def test_counters_are_prominent_and_taking_the_hit_is_plain():
    hands = [["fire"], ["water", "earth-double", "nullify", "deflect", "wood"]]
    scene = scene_of(*position("cyclemental", hands, ["0 attack fire @1"]), 1)
    styles = {part["label"]: part["style"] for part, _ in move_controls(scene)}
    prominent = dict.fromkeys(["Water", "Double Earth", "Nullify", "Deflect", "Petrify"], PRIMARY)
    assert styles == prominent | {"Take the hit": SECONDARY}


def test_in_a_hand_of_forty_every_spell_is_on_the_first_page_and_creatures_follow_on_buttons():
    scene = scene_of(*position("cyclemental", [HUGE, ["qi"], ["qi"]], discard=KINDS), 0)
    spells = {CARDS[move.verb].name for move in scene.view.legal if move.verb in CARDS}
    assert len(spells) == 6
    assert spells | {"Draw 1 and end turn"} <= set(labels(scene))
    assert "Salvage Metal" in labels(scene, tap(scene, "More")) + labels(scene, tap(scene, "More", "More"))


def test_at_a_last_call_the_would_be_winner_is_the_first_target():
    scene = scene_of(
        *position("cyclemental", [[], [], ["qi"] * 3, ["freeze", "fire"]], ["0 end", "1 end"]), 3
    )
    assert labels(scene, tap(scene, "Freeze"))[0] == "Cleo · loses this turn"


@pytest.mark.parametrize("game", GAMES)
def test_before_a_tap_spends_a_card_the_panel_has_named_it(game):
    rules, named = random_rules(GAMES[game], random.Random(2), invent=True), 0
    for state, events in islice(random_positions(GAMES[game], rules, 2, 3), 100):
        for scene in (scene_of(state, events, seat) for seat in state.awaited()):
            said = words(panel(scene))  # which leaves out the picture
            for decision, _ in decisions(scene, lambda step: False) if scene.view.owed <= 1 else ():
                (move,) = decision.moves
                assert all(fit(rules.card_file.name(card)).rstrip("…") in said for card in move.cards)
                named += len(move.cards)
    assert named > 10


@pytest.mark.parametrize(
    ("action", "detail", "values"),
    [
        ("move", "!attack.Z.1", []),
        ("move", "attack.é", []),
        ("move", "!!", []),
        ("move", "!pass..+give.b.", []),
        ("move", ">999>give", []),
        ("pick", "0:", ["Z0"]),
        ("pick", "0:", ["10"]),
        ("pick", "0:" + "1" * 60, []),
    ],
)
def test_a_made_up_control_is_refused(action, detail, values):
    hands = [["fire", "fire"], ["wood", "wood", "metal"]]
    view = scene_of(*position("cyclemental", hands, ["0 ignite fire fire @1", "1 pass"]), 1).view
    with pytest.raises(BadControl):
        controls.understand(view, action, detail, values)


# As earlier releases wrote them, after the table and the ticket.
@pytest.mark.parametrize(
    ("moves", "seat", "action", "detail", "values", "meant"),
    [
        ([], 0, "move", "!end..:bar", [], ["0 end"]),
        ([], 0, "move", "!attack.1.2", [], ["0 attack fire @2"]),
        ([], 0, "move", "ignite:above", [], Step("ignite")),
        ([], 0, "move", "", [], START),
        (["0 attack fire @1"], 1, "move", "!counter.6.", [], ["1 counter water"]),
        (["0 ignite fire fire @1", "1 pass"], 1, "pick", "0:", ["60", "b0"], ["1 give water", "1 give wood"]),
    ],
)
def test_controls_of_earlier_releases_mean_what_they_meant(moves, seat, action, detail, values, meant):
    scene = scene_of(*position("cyclemental", [["fire", "fire"], ["water", "wood", "wood"], []], moves), seat)
    understood = controls.understand(scene.view, action, detail, values)
    assert (understood if isinstance(understood, Step) else written(understood)) == meant
