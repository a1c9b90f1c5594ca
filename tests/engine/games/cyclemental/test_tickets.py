"""A click carries the ticket of the view that it was made from; `holds` says whether it still counts."""

import pytest

from engine.games import GAMES
from tests.games import position

read = GAMES["cyclemental"].read_move
HANDS = [["red-pocket", "red-pocket"], ["freeze", "freeze", "wood", "wood"], ["nullify"], []]


def holds(move, before, since, hands=HANDS, **fields):
    then, _ = position("cyclemental", hands, before, **fields)
    now, _ = position("cyclemental", hands, [*before, *since], **fields)
    move = read(move)
    assert move in then.legal(move.seat)
    return now.holds(then.view(move.seat).ticket, move)


def test_an_ordinary_ticket_holds_for_its_own_question_only():
    assert holds("0 red-pocket", [], [])
    assert not holds("0 red-pocket", [], ["0 red-pocket"])


def test_another_seats_pass_does_not_outdate_a_question():
    hands = [["water"] * 3, [], []]
    assert holds("2 pass", ["0 vortex water water water"], ["1 pass"], hands)


def test_a_window_that_opens_afresh_is_a_new_question():
    hands = [["fire", "nullify"], ["nullify"]]
    assert not holds("1 pass", ["0 attack fire @1"], ["1 nullify", "0 nullify", "1 pass"], hands)


def test_a_freeze_meant_for_this_turn_lapses_once_its_target_has_acted_or_ended():
    assert holds("1 freeze wood @0", [], [])
    assert not holds("1 freeze wood @0", [], ["0 red-pocket"])
    assert not holds("1 freeze wood @0", [], ["0 end"])


def test_a_freeze_meant_for_the_next_turn_holds_until_that_turn_is_under_way():
    round_ = ["0 end", "1 end", "2 end", "3 end"]
    assert holds("1 freeze wood @0", ["0 red-pocket"], ["0 red-pocket"])
    assert holds("1 freeze wood @0", ["0 red-pocket"], round_)
    assert not holds("1 freeze wood @0", ["0 red-pocket"], [*round_, "0 red-pocket"], deck=["fire"] * 9)


def test_a_freeze_on_a_third_player_holds_while_others_play():
    assert holds("1 freeze wood @3", [], ["0 red-pocket", "0 end", "1 end", "2 end"])
    assert not holds("1 freeze wood @3", [], ["0 end", "1 end", "2 end", "3 end"])


def test_a_freeze_lapses_when_the_turn_that_it_meant_has_been_skipped():
    hands = [["freeze", "wood"], ["freeze", "wood"], [], []]
    assert not holds("1 freeze wood @2", [], ["0 freeze wood @2", "2 pass", "0 end", "1 end"], hands)


def test_a_repeated_click_casts_one_freeze_though_another_is_in_hand():
    assert not holds("1 freeze wood @2", [], ["1 freeze wood @2", "2 nullify", "1 pass"])


def test_a_freeze_chosen_just_before_a_last_call_counts_at_it():
    assert holds("2 freeze wood @1", [], ["0 end"], [[], ["qi"] * 3, ["freeze", "wood"]])


def test_a_freeze_ticket_is_good_for_no_other_move():
    state, _ = position("cyclemental", HANDS)
    ticket = state.view(1).ticket
    state.apply(read("0 end"))
    assert not state.holds(ticket, read("1 end"))


@pytest.mark.parametrize("ticket", ["", "f", "f0", "f0.x", "f-1.0", "f" + "9" * 5000 + ".0", "None"], ids=len)
def test_a_malformed_ticket_holds_for_nothing(ticket):
    assert not position("cyclemental", HANDS)[0].holds(ticket, read("1 freeze wood @0"))


def test_in_spellcraft_a_ticket_lasts_one_turn():
    state, _ = position("spellcraft", [["fire"], ["fire"]])
    ticket, move = state.view(0).ticket, state.legal(0)[0]
    state.apply(move)
    state.apply(state.legal(1)[0])
    assert not state.holds(ticket, move)
