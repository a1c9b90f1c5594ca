from collections import Counter
from random import Random

import pytest

from engine.computers import choose
from engine.games import GAMES
from engine.games.cyclemental.ai.memory import recall
from tests.engine.computers.positions import moments, move_of, position


def deals(state, events, seat, number=20):
    view = state.view(seat, events)
    deal, rng = GAMES[view.rules.game].heuristics.imagine(view), Random(0)
    return [deal(rng) for _ in range(number)]


def hidden_cards(state):
    return Counter(card for cards in (*state.hands, state.deck) for card in cards)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", ["normal", "random"])
def test_an_imagined_deal_looks_the_same_to_its_seat_and_holds_the_same_cards(game, level):
    for seed in range(12):
        for state, events, seat in moments(game, seed, level, 90):
            (imagined,) = deals(state, events, seat, 1)
            assert imagined.view(seat) == state.view(seat)
            assert hidden_cards(imagined) == hidden_cards(state)


@pytest.mark.parametrize("level", ["normal", "random"])
def test_whatever_is_remembered_is_true(level):
    remembered = 0
    for seed in range(20):
        for state, events, seat in moments("cyclemental", seed, level, 120):
            memory = recall(state.view(seat, events))
            assert state.deck[::-1][: len(memory.top)] == memory.top
            for one in memory.sightings:
                claimed = sum(o.card == one.card and o.holders <= one.holders for o in memory.sightings)
                assert claimed <= sum(state.hands[holder].count(one.card) for holder in one.holders)
            remembered += len(memory.sightings)
    assert remembered > 1000


def test_a_card_given_away_is_imagined_in_its_takers_hand():
    moves = ["0 attack fire @1", "1 pass", "1 give freeze", "0 end"]
    state, events = position("fire wood", "freeze metal", moves=moves)
    assert all({"freeze", "fire"} <= set(deal.hands[0]) for deal in deals(state, events, 1))
    assert not all("freeze" in deal.hands[0] for deal in deals(state, (), 1))


def test_a_hand_shown_by_ripple_is_remembered_by_a_bystander():
    moves = ["0 ripple water water @1", "1 pass", "0 take nullify", "0 end", "1 end"]
    state, events = position("water water", "nullify deflect devour", "fire", moves=moves)
    for deal in deals(state, events, 2):
        assert "nullify" in deal.hands[0]
        assert {"deflect", "devour"} <= set(deal.hands[1])


def test_a_known_card_that_may_have_changed_hands_is_imagined_in_either():
    moves = ["0 attack fire @2", "2 pass", "2 give devour", "0 end"]
    moves += ["1 attack wood @0", "0 pass", "0 give fire", "1 end"]
    state, events = position(
        "fire", "wood", "devour metal", "earth", moves=moves, rules={"copies": {"devour": 1}}
    )
    holders = [[s for s in range(4) if "devour" in deal.hands[s]] for deal in deals(state, events, 2, 40)]
    assert {tuple(found) for found in holders} == {(0,), (1,)}


def test_the_order_left_by_calibrate_is_remembered_and_so_is_who_drew_from_it():
    moves = ["0 calibrate metal metal", "0 take fire", "0 top wood", "0 end", "1 end"]
    state, events = position("metal metal", "earth", deck="devour fire wood water water", moves=moves)
    assert all("devour" in deal.hands[1] for deal in deals(state, events, 0))


@pytest.mark.parametrize(("given", "safe"), [("water", "wood"), ("metal", "earth")])
def test_hard_attacks_with_what_the_card_it_gave_away_cannot_counter(given, safe):
    moves = ["0 ignite fire fire @1", "1 pass", f"1 give {given}", "1 give hotpot", "0 end"]
    state, events = position("fire fire", f"{given} hotpot wood earth qi", moves=moves, deck="qi fire fire")
    assert {move_of("hard", state, events, seed) for seed in range(3)} == {f"1 attack {safe} @0"}


def test_event_cards_that_have_come_up_are_not_imagined_in_their_deck():
    order = ["black-hole", "solar-flare", "energy-surge", "tectonic-shift"]
    state, events = position(
        "fire", "fire", game="spellcraft", cosmic_count=14, cosmic_deck=order, moves=["0 discard fire"]
    )
    assert all(sorted(deal.cosmic_deck) == sorted(order[1:]) for deal in deals(state, events, 1))


@pytest.mark.parametrize(
    ("game", "card"), [("cyclemental", "fire-ember"), ("cyclemental", "qi"), ("spellcraft", "energy")]
)
@pytest.mark.parametrize("deck", [0, 1, 300])
def test_hard_copes_with_a_position_that_is_not_a_whole_deck(game, card, deck):
    state, events = position("fire earth water", "fire " * 90, game=game, deck=f"{card} " * deck)
    assert deals(state, events, 0, 1)[0].view(0) == state.view(0)
    assert choose(state.view(0, events), "hard", Random(0), 2000) in state.legal(0)
