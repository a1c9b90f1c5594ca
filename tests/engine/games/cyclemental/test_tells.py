"""What hard concludes from how a rival played."""

from random import Random

from engine.games import GAMES
from engine.games.cyclemental.ai.tells import unlikely_cards
from tests.engine.computers.positions import position

LANDED = ["0 attack fire @1", "1 pass", "1 give wood"]


def seen_by_the_attacker(*moves, rival="wood wood metal deflect"):
    state, events = position("fire wheel-of-karma", rival, "wood", moves=moves)
    return state.view(0, events)


def test_whoever_takes_a_hit_probably_has_no_counter_until_they_draw():
    assert all("water" in lacked for lacked in unlikely_cards(seen_by_the_attacker(*LANDED))[1])
    newest, *older = unlikely_cards(seen_by_the_attacker(*LANDED, "0 end", "1 end"))[1]
    assert not newest
    assert all({"water", "earth", "red-pocket"} <= lacked and "nullify" not in lacked for lacked in older)


def test_an_attack_that_was_answered_tells_nothing():
    view = seen_by_the_attacker("0 attack fire @1", "1 deflect @2", "2 pass", "2 pass")
    assert not any(lacked for hand in unlikely_cards(view) for lacked in hand)


def test_imagined_hands_seldom_hold_what_was_not_played():
    def counters(view):
        deal, rng = GAMES["cyclemental"].heuristics.imagine(view), Random(0)
        return sum(card in view.ruleset.counters["fire"] for _ in range(100) for card in deal(rng).hands[1])

    assert counters(seen_by_the_attacker(*LANDED)) < 5 < 50 < counters(seen_by_the_attacker())
