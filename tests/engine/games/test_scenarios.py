"""The rules, a sentence at a time. Each scenario is a record with a title and what to expect of it."""

import json
from pathlib import Path

import pytest

from engine.records import read_record, report
from tests.games import position

SCENARIOS = [
    scenario
    for file in sorted(Path(__file__).with_name("scenarios").glob("*.json"))
    for scenario in json.loads(file.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario["title"])
def test_a_scenario_ends_as_expected(scenario):
    found = report(read_record(json.dumps(scenario).encode()).replay()[0])
    found["hand_sizes"] = [len(hand) for hand in found["hands"]]
    expect = dict(scenario["expect"])
    assert expect
    assert set(expect.pop("allows", [])) <= set(found["legal"])
    assert not set(expect.pop("forbids", [])) & set(found["legal"])
    assert {key: found[key] for key in expect} == expect


@pytest.mark.parametrize("game", ["cyclemental", "spellcraft"])
def test_a_game_is_drawn_after_a_thousand_turns(game):
    state, _ = position(game, [[], []], [f"{turn % 2} end" for turn in range(999)])
    assert state.result() is None
    state.apply(state.legal(1)[0])
    assert state.result().winner is None
    assert report(state)["waiting"] == report(state)["legal"] == []


def test_a_turn_lost_to_freeze_counts_toward_the_thousand():
    moves = ["0 end", *(f"{turn % 2} end" for turn in range(998))]
    assert position("cyclemental", [[], []], moves, frozen=[1])[0].result().winner is None


def test_a_winning_blow_on_the_thousandth_turn_wins():
    state, _ = position("spellcraft", [["fire"], ["water"]], hp=[1, 1])
    state.turns = 999
    state.apply(next(move for move in state.legal(0) if move.verb == "play"))
    assert state.result().winner == 0


def test_a_crack_shows_until_the_tectonic_shift_ends():
    hands, fields = [["fire"], ["fire"]], {"event": "tectonic-shift", "shields": [0, 1]}
    during = position("spellcraft", hands, ["0 play fire @1"], **fields)[0].view(None)
    after = position("spellcraft", hands, ["0 play fire @1", "1 discard fire"], **fields)[0].view(None)
    assert during.shields == after.shields == (0, 1)
    assert during.cracks == (0, 1)
    assert after.cracks == (0, 0)
