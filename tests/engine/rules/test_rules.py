"""Names, head starts, warnings and wording of resolved rules."""

import pickle

import pytest

from engine import language
from engine.games import GAMES
from engine.language import speaking
from engine.records import read_record
from engine.rules.resolved import BadRules, resolve, standard_rules
from tests.engine.catalogues import catalogue_of
from tests.games import position

CYCLEMENTAL, SPELLCRAFT = GAMES["cyclemental"], GAMES["spellcraft"]


def test_a_name_changes_nothing_else():
    standard, named = standard_rules("cyclemental"), resolve("cyclemental", {"name": "  Draft \n 2 "})
    assert named.name == "Draft 2"
    assert named.is_standard
    assert named != standard == named.unnamed
    assert standard.named("Draft 2") == named == pickle.loads(pickle.dumps(named))
    assert "name" not in standard.text


def test_a_records_own_name_key_is_still_ignored():
    assert read_record(b'{"game": "spellcraft", "name": "x", "players": 2, "moves": []}').rules.name == ""


def test_a_head_start_deals_extra_cards_beside_the_usual_hand():
    plain, _ = CYCLEMENTAL.deal(standard_rules("cyclemental"), 3, 7)
    ahead, _ = CYCLEMENTAL.deal(resolve("cyclemental", {"head_start": [0, 2, 0, 9]}), 3, 7)
    assert list(map(len, ahead.hands)) == [5, 7, 5]
    assert ahead.hands[::2] == plain.hands[::2]
    assert len(ahead.deck) == len(plain.deck) - 2


def test_a_head_start_in_hit_points_raises_that_seats_cap():
    rules = {"head_start": [2], "heal_cap": True}
    assert SPELLCRAFT.deal(resolve("spellcraft", rules), 3, 0)[0].hp == [17, 15, 15]
    moves = ["0 play water water water", "1 play water water water"]
    assert position("spellcraft", [["water"] * 3] * 2, moves, rules, hp=[15, 14])[0].hp == [17, 15]


def test_a_head_start_of_nothing_is_standard():
    assert resolve("cyclemental", {"head_start": [0, 0]}) == standard_rules("cyclemental")


@pytest.mark.parametrize("given", [1, [-1], [11], [True], [0] * 7, "01", {"1": 1}])
def test_a_bad_head_start_is_refused(given):
    with pytest.raises(BadRules, match="head_start must"):
        resolve("cyclemental", {"head_start": given})


def test_a_deck_must_cover_the_head_start():
    few = dict.fromkeys(standard_rules("cyclemental").copies, 0) | {"qi": 4, "fire": 10}
    CYCLEMENTAL.check(resolve("cyclemental", {"copies": few}), 2)
    with pytest.raises(BadRules, match="takes 11 cards"):
        CYCLEMENTAL.check(resolve("cyclemental", {"copies": few, "head_start": [0, 1]}), 2)


def test_changes_are_described_by_their_labels():
    given = {"amounts": {"end": 2, "calibrate-look": 4}, "qi_in_play": {"2": 5}}
    assert list(resolve("cyclemental", given).describe_changes()) == [
        "Amounts of effects: Calibrate (cards seen) → 4, Cards drawn as a turn ends → 2",
        "Qi in play, by player count: 2 players → 5",
    ]


def test_the_qi_card_follows_the_qi_in_play():
    rules = resolve("cyclemental", {"qi_in_play": {"2": 5}})
    assert rules.in_play("qi", 2) == 5
    assert rules.in_play("qi", 3) == 8
    assert rules.card_text("qi").endswith("A game of 2 has 5 copies.")


def without(*prefixes):
    return {card: 0 for card in standard_rules("cyclemental").copies if card.startswith(prefixes)}


@pytest.mark.parametrize(
    ("game", "given", "keys"),
    [
        ("cyclemental", {}, []),
        ("cyclemental", {"copies": without("wood")}, ["harvest", "overgrowth", "qi-mastery"]),
        ("cyclemental", {"copies": without("fire") | {"fire-double": 9}}, ["inferno", "qi-mastery"]),
        ("spellcraft", {}, []),
        ("spellcraft", {"prices": {"ultimate": 5}, "amounts": {"hand": 4}}, ["ultimate"]),
        ("spellcraft", {"copies": {"water": 2, "energy": 1}}, ["water-ultimate"]),
    ],
)
def test_numbers_that_make_a_play_impossible_are_warned_of(game, given, keys):
    assert list(GAMES[game].unplayable(resolve(game, given))) == keys


def test_cards_are_worded_and_found_in_the_readers_language(monkeypatch):
    words = {"Red Pocket": "Enveloppe rouge", "Water": "Fire", "Draw {cards}.": "Piochez {cards}."}
    french = catalogue_of("xx", {("", english): (local,) for english, local in words.items()})
    monkeypatch.setattr(language, "catalogue", lambda name: french)
    rules = resolve("cyclemental", {"new": {"dig": {"kind": "spell", "copies": 1, "effect": [{"draw": 3}]}}})
    with speaking("xx"):
        assert rules.card_text("dig") == "Piochez 3 cards."
        assert rules.card_file.entry_names.read("enveloppe rouge") == "red-pocket"
        assert rules.card_file.entry_names.read("Fire") == "fire"
        assert str(CYCLEMENTAL.read_move("0 Enveloppe rouge", rules)) == "0 red-pocket"
    assert rules.card_file.entry_names.get("enveloppe rouge") is None
