"""What a rules file may invent, and how it is refused."""

import json
import tomllib

import pytest

from engine.games import GAMES
from engine.records import Record, read_record, write_record
from engine.rules.effects import MOST_STEPS
from engine.rules.new_cards import MOST_ENTRIES
from engine.rules.resolved import BadRules, resolve, standard_rules

EXAMPLE = tomllib.loads("""
head_start = [0, 1]

[new.tithe]
name = "Tithe"
kind = "spell"
copies = 2
effect = [{ give = 1 }, { draw = 1 }]

[new.blaze]
name = "Blaze"
kind = "combo"
element = "fire"
price = 4
effect = [{ discard = 2 }]
""")
TITHE = EXAMPLE["new"]["tithe"]
STRIKER = {"kind": "striker", "element": "wood", "copies": 1, "effect": [{"give": 1}, {"retrieve": 2}]}


def inventing(game="cyclemental", **new):
    return resolve(game, {"new": new})


def test_new_cards_join_the_printed_ones_with_their_numbers():
    rules, printed = resolve("cyclemental", EXAMPLE), standard_rules("cyclemental").card_file
    assert list(rules.card_file.cards) == [*printed.cards, "tithe"]
    assert list(rules.card_file.combos) == [*printed.combos, "blaze"]
    assert (rules.copies["tithe"], rules.prices["blaze"], rules.amounts["blaze"]) == (2, 4, 2)
    assert list(rules.describe_changes()) == ["Extra cards dealt: seat 2 +1", "New cards: Blaze, Tithe"]
    assert not rules.is_standard
    assert "tithe" not in printed.cards


def test_text_is_built_from_the_steps():
    rules = inventing(tithe=TITHE, thorn=STRIKER, toll=TITHE | {"name": "Toll", "costs_a_card": True})
    assert rules.card_text("tithe") == "A player gives you 1 card. Draw 1 card."
    assert rules.brief("tithe") == "Demand 1 card + Draw 1"
    assert rules.card_text("toll") == "Discard a card. A player gives you 1 card. Draw 1 card."
    assert rules.card_text("thorn") == (
        "If its attack lands: The target also gives you 1 card. Take 2 cards from the discard pile."
    )
    drain = {"kind": "element", "copies": 4, "effect": [{"damage": 2}, {"heal": 1}, {"shield": 2}]}
    assert inventing("spellcraft", drain=drain).card_text("drain") == (
        "Deals 2 damage to a player. Heals you by 1. Stays in front of you as 2 shields."
    )


def test_the_tables_of_numbers_reach_a_new_card():
    changed = resolve("cyclemental", EXAMPLE | {"cards": {"Tithe": 5}, "amounts": {"tithe-draw": 3}})
    written = TITHE | {"copies": 5, "effect": [{"give": 1}, {"draw": 3}]}
    assert changed == resolve("cyclemental", EXAMPLE | {"new": EXAMPLE["new"] | {"tithe": written}})
    with pytest.raises(BadRules, match="Tithe has several numbers: tithe-give, tithe-draw"):
        resolve("cyclemental", EXAMPLE | {"amounts": {"tithe": 2}})


def test_an_entry_is_read_as_loosely_as_the_rest_of_a_file():
    loose = {"Kind": "Spell", "COPIES": "2", "effects": [{"Give": 1}, {"DRAW": 1}]}
    assert inventing(Tithé=loose) == inventing(tithe=TITHE)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"kind": None}, "It needs a kind: spell, combo, striker, creature, response."),
        ({"kind": "double"}, 'There is no kind called "double".'),
        ({"copies": None}, "The kind spell needs copies."),
        ({"copies": 31}, "copies must be a whole number from 0 to 30"),
        ({"price": 2}, "The kind spell takes no price."),
        ({"kind": "striker", "element": "air"}, 'There is no element called "air".'),
        ({"colour": "red"}, 'There is no field called "colour".'),
        ({"name": "x" * 25}, "Its name must have from 1 to 24 characters."),
        ({"name": ["Tithe"]}, "name must be text"),
        ({"name": "Red Pocket"}, '"Red Pocket" already names something else'),
        ({"effect": []}, "effect must list its steps"),
        ({"effect": "__import__('os')"}, "effect must list its steps"),
        ({"effect": [{"draw": 1}] * (MOST_STEPS + 1)}, "An effect has at most 5 steps, not 6."),
        ({"effect": [{"give": 1, "draw": 1}]}, "Each step goes in braces of its own"),
        ({"effect": [{"drow": 1}]}, 'There is no step called "drow". Did you mean "draw"?'),
        ({"effect": [{"damage": 1}]}, 'There is no step called "damage".'),
        ({"effect": [{"draw": 0}]}, "draw must be a whole number from 1 to 10"),
        ({"effect": [{"draw": True}]}, "draw must be a whole number from 1 to 10"),
        ({"effect": [{"swap": 2}]}, "swap takes no number: write swap = true."),
        ({"effect": [{"pick": 1}]}, "pick must come right after look."),
        ({"effect": [{"give": 1}, {"redeal": True}]}, "redeal and give target different players."),
    ],
)
def test_a_bad_entry_is_refused_with_its_name_and_the_cause(fields, why):
    entry = {field: value for field, value in (TITHE | fields).items() if value is not None}
    with pytest.raises(BadRules) as refusal:
        inventing(tithe=entry)
    assert str(refusal.value).startswith(f'New card "tithe": {why}')


@pytest.mark.parametrize(
    "key", ["fire", "ember", "pass", "end", "calibrate-look", "1up", "a.b", "x" * 21, "火"]
)
def test_a_key_must_be_plain_and_free(key):
    with pytest.raises(BadRules, match=f'New card "{key}"'):
        inventing(**{key: TITHE})


def test_there_is_a_limit_on_entries_and_two_cannot_share_a_name():
    with pytest.raises(BadRules, match="at most 12 new cards"):
        inventing(**{f"card-{n}": STRIKER for n in range(MOST_ENTRIES + 1)})
    with pytest.raises(BadRules, match='New card "b": "Tithe" already names'):
        inventing(a=TITHE, b=TITHE)


def test_a_name_is_only_ever_text():
    rules = inventing(tithe=TITHE | {"name": "**{0}**\n<@1> \N{RIGHT-TO-LEFT OVERRIDE}@here"})
    assert rules.card_file.cards["tithe"].name == "**{0}** <@1> @here"
    assert not set("*<>@") & set(rules.card_file.name("tithe"))
    assert "{0}" in next(rules.describe_changes())


def test_a_stored_move_is_never_mistaken_for_a_new_cards_name():
    rules = inventing(**{"fire-fire": STRIKER, "ignite-fire": TITHE})
    assert str(GAMES["cyclemental"].read_move("0 ignite fire fire @1", rules)) == "0 ignite fire fire @1"


def test_a_record_carries_the_new_cards_and_the_name():
    rules = resolve("cyclemental", EXAMPLE | {"name": "Tithes, v2"})
    written = write_record(Record(GAMES["cyclemental"], rules, 1, 2, []))
    assert json.loads(written)["rules"]["new"] == EXAMPLE["new"]
    assert read_record(written.encode()).rules.name == "Tithes, v2"
    assert read_record(written.encode()).rules == rules
