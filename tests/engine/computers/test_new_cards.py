"""Computers play cards that they have never seen, by what their steps do."""

from random import Random

import pytest

from engine.computers import LEVELS, choose
from engine.games import GAMES
from tests.engine.computers.positions import move_of, position
from tests.games import random_rules

careful_levels = pytest.mark.parametrize("level", ["normal", "hard"])


def spell(*effect, **more):
    return {"new": {"novelty": {"kind": "spell", "copies": 2, "effect": list(effect), **more}}}


def element(*effect):
    return {"new": {"novelty": {"kind": "element", "copies": 8, "effect": list(effect)}}}


@pytest.mark.parametrize("level", LEVELS)
def test_a_new_spell_robs_whoever_is_about_to_win(level):
    rules = spell({"discard": 2}, {"give": 1})
    state, events = position("novelty", "wood qi", "wood wood qi qi qi", rules=rules)
    assert move_of(level, state, events) == "0 novelty @2"


def test_a_new_spell_that_would_hurt_its_caster_is_kept():
    state, events = position("novelty nullify nullify nullify nullify qi", "qi", rules=spell({"swap": True}))
    assert move_of("normal", state, events) == "0 end"


@careful_levels
def test_a_new_spell_that_would_take_the_deciding_qi_is_answered(level):
    rules = spell({"draw": 1}, {"give_qi": 1})
    state, events = position("novelty qi qi", "nullify wood qi", moves=["0 novelty @1"], rules=rules)
    assert move_of(level, state, events) == "1 nullify"


@pytest.mark.parametrize(("effect", "given"), [({"draw": 4}, "metal"), ({"look": 1}, "novelty")])
def test_a_new_card_is_kept_or_given_away_by_its_strength(effect, given):
    state, events = position(
        "fire", "metal novelty", moves=["0 attack fire @1", "1 pass"], rules=spell(effect)
    )
    assert move_of("normal", state, events) == f"1 give {given}"


@pytest.mark.parametrize("level", LEVELS)
def test_a_new_element_is_used_for_a_knockout(level):
    rules = element({"heal": 1}, {"damage": 4})
    state, events = position(
        "novelty energy water", "fire", "fire", game="spellcraft", rules=rules, hp=[9, 9, 4]
    )
    assert move_of(level, state, events) == "0 play novelty @2"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_normal_beats_random_with_new_cards(game):
    wins = 0
    for seed in range(30):
        rng = Random(seed)
        state, _ = game.deal(random_rules(game, rng, invent=True), 2, seed)
        while awaited := state.awaited():
            state.apply(choose(state.view(awaited[0]), "normal" if awaited[0] == seed % 2 else "random", rng))
        wins += state.result().winner == seed % 2
    assert wins >= 21


@pytest.mark.parametrize(
    ("hands", "move"),
    [
        (("novelty qi", "qi", "qi qi"), "0 end"),
        (("novelty qi qi", "wood", "qi"), "0 novelty @2"),
        (("novelty qi", "qi qi qi", "qi"), "0 novelty @1"),
        (("novelty qi", "qi"), "0 novelty @1"),
    ],
    ids=["kept", "for the win", "against a win", "at once in a duel"],
)
def test_a_spell_that_takes_a_qi_is_kept_until_it_decides_the_game(hands, move):
    state, events = position(*hands, rules=spell({"give_qi": 1}))
    assert move_of("normal", state, events) == move


@pytest.mark.parametrize(
    ("step", "move"),
    [
        ({"draw": 3, "if": "most-qi"}, "0 novelty"),
        ({"draw": 3, "unless": "most-qi"}, "0 end"),
        ({"draw": 1, "turns": 3}, "0 novelty"),
        ({"draw": 2, "who": "rivals"}, "0 end"),
        ({"give": 1, "who": "rivals"}, "0 novelty"),
    ],
)
def test_a_new_spell_is_cast_only_when_its_modifiers_favour_it(step, move):
    state, events = position("novelty qi", "wood wood", "wood wood", deck="fire " * 9, rules=spell(step))
    assert move_of("normal", state, events) == move


def test_an_invented_response_is_chosen_for_its_effect():
    rules = spell({"give_qi": 1}, kind="response")
    state, events = position(
        "fire-double qi", "novelty nullify", moves=["0 ignite fire-double @1"], rules=rules
    )
    assert move_of("normal", state, events) == "1 novelty"


@pytest.mark.parametrize(("hp", "is_played"), [([9, 3, 3], True), ([3, 9, 9], False)])
def test_damage_to_everyone_is_dealt_by_whoever_survives_it(hp, is_played):
    rules = element({"damage": 3, "who": "everyone"})
    state, events = position("novelty fire", "fire", "fire", game="spellcraft", rules=rules, hp=hp)
    assert (move_of("normal", state, events) == "0 play novelty") == is_played


def test_lasting_damage_is_preferred_to_a_smaller_hit():
    rules = element({"damage": 2, "turns": 3})
    state, events = position("novelty fire", "fire", game="spellcraft", rules=rules)
    assert move_of("normal", state, events) == "0 play novelty @1"


def test_an_ultimate_that_the_deck_cannot_make_is_not_feared():
    rules = {"new": {"nuke": {"kind": "element", "copies": 2, "effect": [{"damage": 6}]}}}
    state, events = position("fire", "fire", "fire", game="spellcraft", rules=rules, hp=[15, 15, 12])
    assert move_of("normal", state, events) == "0 play fire @1"
