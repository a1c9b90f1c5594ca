"""What labels and computers are told beforehand is what the rules then do."""

import random
from itertools import islice

import pytest

from engine.core.moves import Move
from engine.games import GAMES
from engine.games.cyclemental.rules.forecast import forecast, forecast_move
from engine.games.cyclemental.rules.steps import STEPS
from tests.games import position, random_positions, random_rules

GAME = GAMES["cyclemental"]


def states(seed):
    rules = random_rules(GAME, random.Random(seed), invent=True)
    return [state for state, _ in islice(random_positions(GAME, rules, 2 + seed % 5, seed), 120)]


def unanswered(state, move):
    """The events of a play that everybody passes on."""
    state, turn = state.clone(), state.turns
    events = list(state.apply(move))
    while state.chain and state.turns == turn:
        seat = state.awaited()[0]
        events += state.apply(Move(seat, "pass") if state.phase == "window" else state.legal(seat)[0])
    return state, events


def sizes_after(view, move, changes):
    sizes = list(view.hand_sizes)
    sizes[move.seat] -= 0 if move.verb == "attack" else len(move.cards) + (move.verb in view.ruleset.spells)
    for change in changes:
        if change.shifts:
            sizes = [size + shift for size, shift in zip(sizes, change.shifts, strict=True)]
        elif change.kind in ("give", "discard", "draw", "retrieve", "pick", "steal"):
            gained = -change.cards if change.kind in ("give", "discard") else change.cards
            sizes[change.seat] += gained
            if change.kind in ("give", "steal"):
                sizes[change.other] -= gained
    return sizes


def test_every_step_in_the_card_file_is_carried_out_and_foreseen():
    assert set(GAME.card_file.steps) == {name for name, step in STEPS.items() if step.foresee}


def test_a_forecast_gives_the_hands_and_the_qi_that_the_play_leaves():
    kinds = set()
    for state in (state for seed in range(15) for state in states(seed) if state.phase == "turn"):
        view = state.view(state.turn)
        for move in {move.verb: move for move in view.legal if move.verb != "end"}.values():
            after, events = unanswered(state, move)
            if any(event.kind == "draw" and "qi" in event.cards for event in events):
                continue  # nobody could have known
            changes = [change for change in forecast_move(view, move) if not change.turns]
            qi = list(view.qi)
            for change in changes:
                qi[change.seat] -= change.qi
                qi[change.other] += change.qi
            assert list(map(len, after.hands)) == sizes_after(view, move, changes), move
            assert after.qi == qi, move
            kinds.update(change.kind for change in changes)
    assert len(kinds) == 14


@pytest.mark.parametrize(("target", "gift"), [(0, (0, 1, 1, 1)), (2, (2, 0, 2, 0))])
def test_a_deflect_is_foreseen_as_the_play_that_it_redirects(target, gift):
    hands = [["fire-double", "wood", "qi"], ["deflect", "metal"], ["wood"] * 3]
    view = position("cyclemental", hands, ["0 ignite fire-double @1"])[0].view(1)
    assert forecast(view, view.chain[0])[0][:5] == ("give", 1, 0, 2, 0)
    assert forecast_move(view, Move(1, "deflect", (), (target,)))[0][:5] == ("give", *gift)
