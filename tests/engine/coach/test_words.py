"""Every move has a name, and a reason states something true of the position."""

from random import Random

import pytest

from engine.coach.words import move_name, reason
from engine.core.voice import Voice
from engine.games import GAMES
from tests.engine.computers.positions import moments, position

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eva", "Finn"]
ATTACKED = {"moves": ["0 attack fire @1"]}
GIVING = {"moves": ["0 attack fire @1", "1 pass"]}
SPELLS = {"game": "spellcraft"}


@pytest.mark.parametrize(
    ("hands", "given", "move", "other", "expected"),
    [
        (
            ("fire", "water metal"),
            GIVING,
            "give metal",
            "give water",
            "That keeps your counter to Earth and Fire.",
        ),
        (("fire", "wood wood metal"), GIVING, "give metal", "give wood", "That keeps the cards for Harvest."),
        (("fire", "nullify metal"), GIVING, "give metal", "give nullify", "That keeps Nullify for later."),
        (
            ("water-swirl", "wood qi"),
            {"moves": ["0 attack water-swirl @1"]},
            "counter wood",
            None,
            "It saves your Qi.",
        ),
        (
            ("fire", "water wood"),
            ATTACKED,
            "counter water",
            "pass",
            "It stops the attack, and the attacker loses a card.",
        ),
        (("fire", "nullify wood"), ATTACKED, "pass", "nullify", "That keeps Nullify for later."),
        (
            ("freeze fire", "qi qi qi"),
            {"moves": ["0 end"]},
            "freeze fire @1",
            None,
            "Ben wins now unless frozen.",
        ),
        (("fire", "wood wood qi"), {}, "attack fire @1", None, "It strips the cards that guard Ben’s Qi."),
        (
            ("fire", "wood"),
            {"quicksand": [1]},
            "attack fire @1",
            None,
            "It clears Ben’s Quicksand, and you lose nothing.",
        ),
        (("wheel-of-karma", "wood wood wood"), {}, "wheel-of-karma @1", None, "It gains you 3 cards."),
        (("red-pocket", "wood"), {}, "red-pocket", None, "It turns 1 card into 2 cards."),
        (("fire qi", "wood"), {}, "end", "attack fire @1", "A counter would cost you Fire."),
        (
            ("wood wood", "wood"),
            {"deck": "qi fire"},
            "harvest wood wood",
            None,
            "The next card drawn is a Qi.",
        ),
        (
            ("fire", "fire", "fire"),
            SPELLS | {"hp": [9, 9, 6]},
            "play fire @2",
            "play fire @1",
            "That keeps you out of the lead, where you would be everyone’s target.",
        ),
        (
            ("fire", "deflect wood", "nullify wood"),
            {"moves": ["0 attack fire @1", "1 deflect @2"]},
            "nullify",
            None,
            "It stops Deflect.",
        ),
        (
            ("earth", "fire"),
            SPELLS | {"rules": {"copies": {"fire": 2}, "amounts": {"fire": 6}}},
            "play earth",
            None,
            "It raises 1 shield.",
        ),
        (("energy", "fire"), SPELLS | {"hp": [9, 3]}, "play energy @1", None, "It knocks Ben out."),
        (("earth fire", "fire"), SPELLS | {"hp": [2, 9]}, "play earth", None, "One hit could knock you out."),
        (
            ("fire fire water", "fire"),
            SPELLS,
            "play water",
            "play fire @1",
            "That keeps Fire together for an Ultimate.",
        ),
    ],
)
def test_a_reason_names_what_the_move_achieves(hands, given, move, other, expected):
    state, events = position(*hands, **given)
    (seat,) = state.awaited()
    view = state.view(seat, events)
    legal = {str(one).partition(" ")[2]: one for one in view.legal}
    voice = Voice(view.rules.card_file, NAMES, seat)
    assert reason(view, legal[move], other and legal[other], voice) == expected


@pytest.mark.parametrize("game", GAMES)
def test_under_any_rules_each_legal_move_has_its_own_name_and_can_be_explained(game):
    for seed in range(8):
        rng = Random(seed)
        for state, events, seat in moments(game, seed, "random", 40):
            view = state.view(seat, events)
            voice = Voice(view.rules.card_file, NAMES, seat)
            moves = rng.sample(list(view.legal), min(len(view.legal), 6))
            assert len({move_name(move, voice) for move in moves}) == len(moves)
            for move, other in zip(moves, [None, *moves], strict=False):
                why = reason(view, move, other, voice)
                assert why == "" or why.endswith(".")
