"""What each seat is told, and what stays public."""

from engine.core.voice import Voice
from engine.games import GAMES
from engine.games.cyclemental.ai.memory import recall
from engine.games.shared.marks import mark_labels
from engine.narration import sentences
from tests.games import position

NAMES = ["Ana", "Ben", "Cat"]


def told(seat, hands, moves, game_name="cyclemental", **fields):
    game = GAMES[game_name]
    state, events = position(game_name, hands, moves, **fields)
    view = state.view(seat, events)
    return " ".join(sentences(game, view.events, Voice(view.rules.card_file, NAMES, seat)))


def test_a_card_given_is_known_to_its_giver_and_taker_alone():
    game = [["fire"], ["wood", "metal"], []], ["0 attack fire @1", "1 pass", "1 give wood"]
    assert told(0, *game) == "You attacked Ben with Fire. Ben gave you Wood."
    assert told(1, *game) == "Ana attacked you with Fire. You gave Ana Wood."
    assert told(2, *game) == told(None, *game) == "Ana attacked Ben with Fire. Ben gave Ana 1 card."


def test_the_caster_of_a_hotpot_between_others_does_not_see_its_cards():
    moves = ["0 hotpot @1 @2", "1 pass", "1 give wood"]
    assert told(0, [["hotpot", "fire"], ["wood", "wood"], []], moves).endswith("Ben gave Cat 1 card.")


def test_a_qi_that_is_given_or_drawn_is_seen_by_all():
    moves = ["0 attack water-swirl @1", "1 pass", "0 red-pocket"]
    words = told(2, [["water-swirl", "red-pocket"], ["wood", "qi"], []], moves, deck=["fire", "qi"])
    assert "Ben gave Ana Qi and 1 other card." in words
    assert words.endswith("Ana drew Qi and 1 other card.")


def test_what_calibrate_sees_takes_and_orders_is_its_casters_alone():
    game = [["metal-double"], []], ["0 calibrate metal-double", "0 take fire", "0 top water"]
    deck = ["fire", "wood", "water"]
    assert told(0, *game, deck=deck).endswith("Fire, Wood and Water. You drew Fire. You put Water on top.")
    assert told(1, *game, deck=deck).endswith("3 cards. Ana drew 1 card. Ana put 1 card on top.")


def test_a_qi_that_calibrate_turns_up_is_seen_by_all():
    game = [["metal-double"], []], ["0 calibrate metal-double", "0 take fire", "0 top qi"]
    words = told(1, *game, deck=["fire", "wood", "qi"])
    assert words.endswith("Qi and 2 other cards. Ana drew 1 card. Ana put Qi on top.")


def test_a_ripple_shows_the_hand_and_the_card_taken_to_all():
    game = [["water-double"], ["fire", "wood"], []], ["0 ripple water-double @1", "1 pass", "0 take wood"]
    assert told(None, *game).endswith("Ben showed Fire and Wood. Ana took Wood from Ben.")
    assert position("cyclemental", game[0], game[1][:2])[0].view(None).shown == ("fire", "wood")
    assert position("cyclemental", *game)[0].view(None).shown == ()


def test_a_card_taken_from_the_pile_is_public():
    words = told(None, [["ancestral-offering"], []], ["0 ancestral-offering"], discard=["freeze"])
    assert words.endswith("Ana took Freeze from the pile.")


def test_a_swap_or_a_redeal_tells_a_bystander_nothing_of_other_hands():
    hands = [["wheel-of-karma", "water", "water-double", "fire"], ["wood"], []]
    assert "Wood" not in told(2, hands, ["0 wheel-of-karma @1", "1 pass"])
    assert told(None, hands, ["0 vortex water water-double", "1 pass", "2 pass"]).endswith("dealt again.")


def test_all_see_whether_the_top_card_is_a_qi():
    assert position("cyclemental", [[], []], deck=["qi", "fire"])[0].view(None).qi_on_top
    assert not position("cyclemental", [[], []], deck=["fire", "qi"])[0].view(None).qi_on_top


def test_in_spellcraft_a_discard_is_public_and_a_draw_is_not():
    game = [["fire"] * 5, ["fire"]], ["0 discard fire"], "spellcraft"
    assert told(0, *game, deck=["energy"]) == "You discarded Fire. You drew Energy."
    assert told(1, *game, deck=["energy"]) == "Ana discarded Fire."


def lantern(*effect):
    return {"new": {"lantern": {"kind": "spell", "copies": 1, "effect": list(effect)}}}


def test_a_peek_shows_the_hand_to_its_player_alone():
    game, rules = ([["lantern"], ["fire", "wood"], []], ["0 lantern @1", "1 pass"]), lantern({"peek": True})
    assert told(0, *game, rules=rules).endswith("You saw Ben’s hand: Fire and Wood.")
    assert told(2, *game, rules=rules).endswith("Ana saw Ben’s hand.")
    assert told(None, *game, rules=rules).endswith("Ana saw Ben’s hand.")
    state, events = position("cyclemental", *game, rules=rules)
    assert [sighting.card for sighting in recall(state.view(0, events)).sightings] == ["fire", "wood"]
    assert recall(state.view(2, events)).sightings == []


def test_a_random_gift_is_as_secret_as_a_chosen_one():
    game = [["lantern"], ["fire", "wood"], []], ["0 lantern @1", "1 pass"]
    assert told(2, *game, rules=lantern({"give": 1, "random": True})).endswith("Ben gave Ana 1 card.")


def test_a_mark_is_public_and_counts_down():
    moves, rules = ["0 lantern @1", "1 pass", "0 end"], lantern({"give": 1, "turns": 3})
    assert told(None, [["lantern"], []], moves, rules=rules).endswith(
        "Lantern acted on Ben. Ben had nothing to give Ana."
    )
    view = position("cyclemental", [["lantern"], []], moves, rules=rules)[0].view(None)
    voice = Voice(view.rules.card_file, NAMES)
    assert mark_labels(view.marks, 1, voice) == ["Lantern (2 turns)"]
    assert mark_labels(view.marks, 0, voice) == []
