"""Rules for a new game are held to limits on their cost. Stored games are not."""

from random import Random

import pytest

from engine.games import GAMES
from engine.games.cyclemental.rules.combo_cache import COMBO_MOVES, MOST_MOVES
from engine.games.cyclemental.rules.payments import by_element, count_for, payments
from engine.games.cyclemental.rules.ruleset import ruleset
from engine.records import Record, read_record, write_record
from engine.rules.resolved import BadRules, resolve, standard_rules
from engine.rules_files import check_cost, playable
from tests.games import position, random_rules

GAME = GAMES["cyclemental"]
NEIGHBOURS = [(element, beaten[0]) for element, beaten in GAME.card_file.beats.items()]


def wide(copies):
    """Fourteen kinds of Fire creature, and five combos that each take any five of them."""
    striker = {"kind": "striker", "element": "fire", "copies": copies, "effect": [{"draw": 10}]}
    combo = {"kind": "combo", "element": "fire", "price": 5, "effect": [{"give": 1}]}
    new = {f"s{n}": striker for n in range(9)} | {f"k{n}": combo for n in range(3)}
    return {"new": new, "prices": {"ignite": 5, "inferno": 5}}


def spells(*effect):
    return {"new": {f"s{n}": {"kind": "spell", "copies": 30, "effect": list(effect)} for n in range(4)}}


@pytest.mark.parametrize(
    ("given", "why"),
    [
        (wide(30), "A deck has at most 250 cards, not 350."),
        (wide(5), "ways, and the limit is 12,000."),
        (spells({"draw": 10}, {"draw": 10}), "a turn may offer 200 moves to choose from, and take 25."),
        (spells({"look": 10}, {"look": 10}, {"draw": 2}), "a turn may offer 200 moves"),
    ],
)
def test_costly_rules_are_refused_against_a_stated_limit(given, why):
    with pytest.raises(BadRules, match=why):
        playable(GAME, given)


@pytest.mark.parametrize(
    "given",
    [
        {"attacks_per_turn": 10},
        {"amounts": {"end": 10}},
        {"hand_size": 8, "head_start": [3] * 6},
        {"copies": {card: 3 * n for card, n in standard_rules("cyclemental").copies.items()}},
        {"new": {f"{a}-{b}": {"kind": "creature", "copies": 2, "element": [a, b]} for a, b in NEIGHBOURS}},
    ],
)
def test_a_designers_bold_numbers_are_accepted(given):
    assert not playable(GAME, given).is_standard


def test_a_game_stored_under_costly_rules_still_opens():
    rules = resolve(GAME.name, wide(30))
    written = write_record(Record(GAME, rules, 1, 2, ["0 end", "1 end"]))
    assert read_record(written.encode()).replay()[0].turns == 2
    with pytest.raises(BadRules):
        check_cost(rules)


def test_the_cache_of_combos_holds_a_bounded_number_of_moves():
    rules, listed = resolve(GAME.name, wide(30)), 0
    for spare in range(9):
        hand = [f"s{n}" for n in range(9) if n != spare] * 2
        listed += len(position(GAME.name, [hand, *[[]] * 5], rules=rules)[0].legal(0))
    assert listed > MOST_MOVES
    assert 10_000 < COMBO_MOVES.currsize <= MOST_MOVES


@pytest.mark.parametrize("seed", range(6))
def test_payments_are_counted_as_they_are_listed(seed):
    compiled = ruleset(random_rules(GAME, Random(seed), invent=True))
    creatures = by_element(compiled, compiled.deck)
    for key in compiled.prices:
        combo = compiled.plays[key]
        listed = len(payments(compiled, combo, creatures))
        if combo.element or not compiled.has_multi_element:
            assert count_for(compiled, combo) == listed
        else:
            assert count_for(compiled, combo) >= listed
