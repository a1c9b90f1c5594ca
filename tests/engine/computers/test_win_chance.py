"""The fitted win chance, and the tool that fits it."""

import json

import numpy as np
import pytest

from engine.games import GAMES
from engine.games.shared.win_model import WinModel
from tests.engine.computers.positions import moments, position
from tools import fit_win_chance as fitting

LASTING = {
    "cyclemental": {"kind": "spell", "copies": 2, "effect": [{"draw": 2, "turns": 3}]},
    "spellcraft": {"kind": "element", "copies": 2, "effect": [{"heal": 2, "turns": 3}]},
}


def chance(*hands, game="cyclemental", **given):
    state, _ = position(*hands, game=game, **given)
    return GAMES[game].heuristics.win_chance(state, 0)


@pytest.mark.parametrize("game", fitting.PLANS)
def test_the_stored_weights_are_for_todays_facts(game):
    stored = json.loads((fitting.FOLDER / f"{game}.json").read_text("utf-8"))
    assert tuple(stored["facts"]) == fitting.PLANS[game].names


@pytest.mark.parametrize("game", GAMES)
def test_the_chances_add_up_to_one_under_any_rules(game):
    for seed in range(10):
        for number, (state, _, _) in enumerate(moments(game, seed, "random", 60)):
            if number % 10 == 0:
                chances = [GAMES[game].heuristics.win_chance(state, seat) for seat in range(state.players)]
                assert sum(chances) == pytest.approx(1)


def chances_by_qi(goal, rivals):
    others = ["water earth metal qi"] * rivals
    given = {"rules": {"qi_to_win": goal}, "turn": 1, "deck": "fire " * 30 + "qi " * 3 + "wood"}
    return [chance("fire wood metal" + " qi" * qi, *others, **given) for qi in range(goal + 1)]


@pytest.mark.parametrize("goal", [2, 3, 4, 5])
def test_in_a_duel_each_qi_raises_the_chance(goal):
    chances = chances_by_qi(goal, 1)
    assert chances == sorted(chances)


@pytest.mark.parametrize("goal", [2, 3, 4, 5])
def test_at_a_larger_table_the_last_qi_raises_the_chance(goal):
    """An earlier one need not, since all the rivals then turn on its holder."""
    *short, enough = chances_by_qi(goal, 3)
    assert enough > max(short) + 0.2


@pytest.mark.parametrize("rivals", [1, 3])
def test_hit_points_raise_the_chance(rivals):
    hands = ["fire fire water earth earth"] * (rivals + 1)
    chances = [chance(*hands, game="spellcraft", hp=[hp] + [12] * rivals) for hp in (2, 8, 16, 40)]
    assert chances == sorted(chances)


@pytest.mark.parametrize("game", GAMES)
def test_a_lasting_step_counts_before_it_has_happened(game):
    move, heuristics = "0 boon" if game == "cyclemental" else "0 play boon", GAMES[game].heuristics
    state, _ = position(
        "boon fire", "fire earth", game=game, rules={"new": {"boon": LASTING[game]}}, moves=[move]
    )
    with_mark = heuristics.win_chance(state, 0)
    state.marks = ()
    assert with_mark > heuristics.win_chance(state, 0)


def test_fitting_repeats_exactly_and_gives_weights_that_foretell_the_winner():
    plan, games = fitting.PLANS["cyclemental"], list(fitting.planned_games("cyclemental", 2, 0.003))
    fitted = fitting.fit([fitting.tabulate(games, plan)])
    assert fitted == fitting.fit([fitting.tabulate(games, plan)])
    model = WinModel(**fitted)
    foretold = [model.chance(plan.facts(states[-1]), winner) for states, winner in games]
    assert np.mean(foretold) > 0.7
