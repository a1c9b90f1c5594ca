"""What public facts prove, and what the result tells."""

import random
from itertools import islice

import pytest

from engine.core.voice import Voice
from engine.games import GAMES
from tests.games import position, random_positions, random_rules

GAME = GAMES["cyclemental"]
IGNITE = "0 ignite fire-double @1"
NO_EARTH = {card: 0 for card in GAME.card_file.cards if card.startswith("earth")}
SPENT = ["nullify"] * 4 + ["deflect"] * 2


@pytest.mark.parametrize(
    ("hand", "move", "discard", "copies", "proved"),
    [
        ("qi", IGNITE, [], {}, True),
        ("wood", IGNITE, [], {}, False),
        ("wood", IGNITE, SPENT, {}, False),
        ("wood", IGNITE, [*SPENT, "earth-double"], {}, True),
        ("wood wood", IGNITE, [*SPENT, "earth-double"], {}, False),
        ("wood wood", IGNITE, SPENT, NO_EARTH, True),
        ("wood wood", IGNITE, SPENT[1:], NO_EARTH, False),
        ("wood wood", "0 attack fire-double @1", SPENT, NO_EARTH, False),
    ],
)
def test_a_seat_has_no_answer_only_if_no_unseen_card_could_be_one(hand, move, discard, copies, proved):
    state, _ = position(
        "cyclemental", [["fire-double"], hand.split()], [move], {"copies": copies}, discard=discard
    )
    assert GAME.cannot_answer(state.view(None), 1) == proved


@pytest.mark.parametrize(
    ("hand", "discard", "proved"),
    [("freeze", [], True), ("wood wood", ["freeze"], False), ("wood wood", ["freeze"] * 2, True)],
)
def test_a_last_call_takes_an_unseen_freeze_and_a_card_to_discard(hand, discard, proved):
    state, _ = position("cyclemental", [hand.split(), ["qi"] * 3], ["0 end"], discard=discard, deck=["qi"])
    assert GAME.cannot_answer(state.view(None), 0) == proved


def test_whoever_is_proved_to_have_no_answer_has_none():
    proved = 0
    for seed in range(25):
        rules = random_rules(GAME, random.Random(seed), invent=seed % 2)
        for state, _ in islice(random_positions(GAME, rules, 2 + seed % 5, seed), 200):
            for seat in state.awaited():
                if GAME.cannot_answer(state.view(None), seat):
                    assert [move.verb for move in state.legal(seat)] == ["pass"]
                    proved += 1
    assert proved > 50


def test_seats_stand_by_qi_then_by_cards():
    state, _ = position("cyclemental", [["qi", "fire"], ["qi", "qi"], ["qi"], ["qi", "wood"]])
    first, second, third, fourth = GAME.standing(state.view(None))
    assert second > first == fourth > third


def test_the_story_opens_with_how_the_game_was_won():
    moves = ["0 attack fire @1", "1 pass", "0 end", "1 end", "1 pass"]
    state, events = position("cyclemental", [["fire", "qi", "qi"], ["qi"]], moves, deck=["wood", "qi"])
    assert GAME.story(state.view(None, events), Voice(GAME.card_file, ["Ana", "Ben"])) == [
        "Ana held 3 Qi through the last call. An attack took the last of them from Ben on turn 1.",
    ]
