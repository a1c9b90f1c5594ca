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
