"""What labels are told beforehand is what the rules then do."""

import random
from itertools import islice

import pytest

from engine.games import GAMES
from engine.games.spellcraft.rules.forecast import forecast
from engine.games.spellcraft.words import brief
from engine.rules.resolved import standard_rules
from tests.games import position, random_positions, random_rules

GAME = GAMES["spellcraft"]


def states(seed):
    rules = random_rules(GAME, random.Random(seed), invent=True)
    return [state for state, _ in islice(random_positions(GAME, rules, 2 + seed % 5, seed), 40)]


def test_a_forecast_gives_the_hit_points_and_shields_that_the_move_leaves():
    checked = 0
    for state in (state for seed in range(10) for state in states(seed)):
        view = state.view(state.turn)
        for move in view.legal:
            outcome, after = forecast(view, move), state.clone()
            events = after.apply(move)
            if after.marks or view.marks or {"event", "mark", "hurt"} & {event.kind for event in events}:
                continue  # more has happened than the move's effect on its player and its target
            assert after.hp[move.seat] == view.hp[move.seat] + outcome.healed
            assert after.shields[move.seat] == view.shields[move.seat] + outcome.shields
            for target in move.targets:
                healed = sum(
                    event.amount for event in events if event.kind == "heal" and event.seat == target
                )
                assert after.hp[target] == view.hp[target] - outcome.lost + healed
            checked += 1
    assert checked > 500


@pytest.mark.parametrize(
    ("card", "event", "words"),
    [
        ("fire", None, "Deal 1 damage"),
        ("fire", "solar-flare", "Deal 2 damage"),
        ("energy", "solar-flare", "Deal 3 damage"),
        ("earth", "tectonic-shift", "Shield against 2"),
        ("water", "black-hole", "Can only be discarded"),
    ],
)
def test_a_brief_follows_the_event(card, event, words):
    assert brief(standard_rules("spellcraft"), card, event) == words


def test_seats_stand_by_hit_points_then_shields_and_those_out_by_who_lasted():
    moves = ["0 play fire @4", "1 play fire @3"]
    state, _ = position("spellcraft", [["fire"]] * 5, moves, hp=[5, 5, 6, 1, 1], shields=[0, 9, 0, 0, 0])
    standing = GAME.standing(state.view(None))
    assert sorted(range(5), key=standing.__getitem__) == [4, 3, 0, 1, 2]
