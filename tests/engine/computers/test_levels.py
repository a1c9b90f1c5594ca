from random import Random

import pytest

from engine.computers import LEVELS, REMEMBERS, choose, search
from engine.computers.playouts import Playouts
from engine.games import GAMES
from engine.rules.resolved import resolve
from tests.engine.computers.positions import moments, move_of, position

each_game = pytest.mark.parametrize("game", GAMES)
each_level = pytest.mark.parametrize("level", LEVELS)
careful_levels = pytest.mark.parametrize("level", ["normal", "hard"])


SHORT_SEARCH = 1500


@each_game
@each_level
def test_every_level_makes_a_legal_move_under_any_rules_and_the_same_one_again(game, level):
    for seed in range(10):
        for number, (state, events, seat) in enumerate(moments(game, seed, "random", 60)):
            if number % 7 == 0:
                view = state.view(seat, events)
                move = choose(view, level, Random(number), SHORT_SEARCH)
                assert move in state.legal(seat)
                assert move == choose(view, level, Random(number), SHORT_SEARCH)
                assert view == state.view(seat, events)


@each_game
@pytest.mark.parametrize("level", sorted({*LEVELS, "random"} - REMEMBERS))
def test_levels_that_do_not_remember_ignore_events(game, level):
    for state, events, seat in moments(game, 2, "normal", 80):
        assert choose(state.view(seat), level, Random(1)) == choose(
            state.view(seat, events), level, Random(1)
        )


@each_game
@each_level
def test_positions_that_differ_only_in_hidden_cards_get_the_same_move(game, level):
    for seed in (0, 2, 3):
        for number, (state, events, seat) in enumerate(moments(game, seed, "normal", 40)):
            view = state.view(seat, events)
            if number % 4 or view.phase == "choice":
                continue
            other, rng = state.clone(), Random(number)
            other.seed += 1
            rivals = [hand for index, hand in enumerate(other.hands) if index != seat]
            hidden = [card for hand in (*rivals, other.deck) for card in hand if card != "qi"]
            rng.shuffle(hidden)
            for hand in rivals:
                hand[:] = sorted(hidden.pop() for _ in hand)
            other.deck = [card if card == "qi" else hidden.pop() for card in other.deck]
            moves = {
                choose(seen, level, Random(0), SHORT_SEARCH) for seen in (view, other.view(seat, events))
            }
            assert len(moves) == 1


@each_game
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_standard_games_end_in_a_win(game, level):
    for seed in range(0, 30, 2):
        *_, (state, _, _) = moments(game, seed, level, 5000)
        assert state.result().winner is not None
        assert state.turns < 400


def test_a_turn_ends_even_when_spells_can_fetch_each_other():
    rules = {"copies": {"ancestral-offering": 30}, "amounts": {"ancestral-offering": 10}}
    state, _ = position("ancestral-offering", "fire", discard=["ancestral-offering"] * 5, rules=rules)
    for _ in range(400):
        state.apply(choose(state.view(state.awaited()[0]), "normal", Random(0)))
        if state.turns:
            break
    assert state.turns == 1


@each_game
@pytest.mark.parametrize(("better", "worse", "least"), [("normal", "easy", 115), ("easy", "random", 160)])
def test_each_level_beats_the_one_below(game, better, worse, least):
    wins, rng = 0, Random(0)
    for number in range(200):
        state, _ = GAMES[game].deal(resolve(game, {}), 2, number // 2)
        while awaited := state.awaited():
            state.apply(choose(state.view(awaited[0]), better if awaited[0] == number % 2 else worse, rng))
        wins += state.result().winner == number % 2
    assert wins >= least


def test_equally_good_moves_are_picked_evenly():
    state, events = position("fire", "wood", "wood", "wood")
    assert {move_of("normal", state, events, seed)[-2:] for seed in range(30)} == {"@1", "@2", "@3"}


@each_level
def test_a_winner_is_frozen_at_the_last_call(level):
    state, events = position("freeze water qi", "fire qi qi qi", moves=["0 end"])
    assert move_of(level, state, events).startswith("0 freeze")
    assert move_of(level, state, events).endswith("@1")


@each_level
def test_a_would_be_winner_with_no_guard_is_robbed(level):
    state, events = position("fire qi", "qi", "qi qi qi")
    assert move_of(level, state, events) == "0 attack fire @2"


@each_level
def test_an_attack_that_would_take_qi_is_stopped(level):
    state, events = position("water-swirl qi qi", "wood qi", moves=["0 attack water-swirl @1"])
    assert move_of(level, state, events) == "1 counter wood"


@each_level
def test_qi_mastery_is_nullified(level):
    cards = "earth fire metal water wood"
    state, events = position(f"{cards} qi qi", "nullify fire qi", moves=[f"0 qi-mastery {cards} @1"])
    assert move_of(level, state, events) == "1 nullify"


@each_level
def test_a_freeze_on_the_winning_turn_is_nullified(level):
    state, events = position("freeze fire", "nullify qi qi qi", moves=["0 end", "0 freeze fire @1"])
    assert move_of(level, state, events) == "1 nullify"


@each_level
def test_calibrate_takes_the_qi(level):
    moves = ["0 calibrate metal metal"]
    state, events = position("metal metal qi", "fire qi", deck="nullify qi fire water", moves=moves)
    assert move_of(level, state, events) == "0 take qi"


@careful_levels
def test_the_last_guard_of_a_winning_hand_is_not_risked(level):
    state, events = position("water qi qi qi", "fire wood earth metal metal wood qi")
    assert move_of(level, state, events) == "0 end"


def test_normal_gives_away_its_worst_card():
    state, events = position("fire", "metal nullify freeze", moves=["0 attack fire @1", "1 pass"])
    assert move_of("normal", state, events) == "1 give metal"


@careful_levels
def test_the_qi_needed_to_win_decides_who_is_the_threat(level):
    state, events = position("freeze water", "fire qi", "fire qi qi", rules={"qi_to_win": 2})
    assert move_of(level, state, events) == "0 freeze water @2"
    state, events = position("freeze water", "fire qi", "fire qi qi", rules={"qi_to_win": 5})
    assert "freeze" not in move_of("normal", state, events)


def test_a_combo_is_made_only_when_its_amount_is_worth_the_price():
    hands = ("wood wood", "fire fire metal metal earth water")
    assert "harvest" in move_of("normal", *position(*hands, rules={"amounts": {"harvest": 5}}))
    assert "harvest" not in move_of("normal", *position(*hands, rules={"amounts": {"harvest": 1}}))


@each_level
def test_a_knockout_is_never_missed(level):
    hands = ("energy water water water earth", "fire", "fire")
    state, events = position(*hands, game="spellcraft", hp=[9, 9, 2], shields=[0, 0, 1])
    assert move_of(level, state, events) == "0 play energy @2"


@careful_levels
def test_a_mage_with_plenty_of_life_attacks_rather_than_heals(level):
    state, events = position("fire water earth", "fire fire", game="spellcraft", hp=[40, 5])
    assert move_of(level, state, events) == "0 play fire @1"


def test_a_mage_hits_the_leader_unless_a_rival_is_nearly_out():
    hands = ("fire", "fire", "fire")
    assert move_of("normal", *position(*hands, game="spellcraft", hp=[9, 9, 14])) == "0 play fire @2"
    assert move_of("normal", *position(*hands, game="spellcraft", hp=[9, 3, 14])) == "0 play fire @1"


@careful_levels
def test_a_mage_keeps_a_pair_toward_an_ultimate(level):
    state, events = position("earth earth fire fire water", "fire " * 5, game="spellcraft")
    assert move_of(level, state, events) == "0 play water"


def test_a_mage_at_the_cap_does_not_heal():
    state, events = position("water water water", "fire", game="spellcraft", rules={"heal_cap": True})
    assert move_of("normal", state, events) == "0 discard water"


def test_a_mage_one_hit_from_the_end_defends():
    state, events = position("fire earth", "fire", game="spellcraft", hp=[2, 15])
    assert move_of("normal", state, events) == "0 play earth"


def test_spellcraft_amounts_decide_the_best_card():
    rules = {"amounts": {"fire": 6}, "prices": {"ultimate": 5}, "copies": {"fire": 4}}
    state, events = position("energy fire", "fire", game="spellcraft", rules=rules)
    assert move_of("normal", state, events) == "0 play fire @1"


def test_cards_chosen_together_share_one_search_budget(monkeypatch):
    spend, work = Playouts.spend, []
    monkeypatch.setattr(Playouts, "spend", lambda self, units: spend(self, units) or work.append(units))
    big = "fire water wood earth metal fire-ember wood-absorb metal-salvage earth-rotproof water-swirl"
    state, events = position("fire fire fire", big, moves=["0 inferno fire fire fire @1", "1 pass"])
    while state.phase == "choice":
        events += state.apply(choose(state.view(1, events), "hard", Random(0)))
    assert len(state.hands[0]) == 5
    assert 0 < sum(work) <= search.BUDGET
