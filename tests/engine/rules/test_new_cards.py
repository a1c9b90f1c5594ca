"""What a rules file may invent, and how it is refused."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.records import Record, read_record, write_record
from engine.rules.effects import MOST_STEPS
from engine.rules.new_cards import MOST_ENTRIES
from engine.rules.resolved import BadRules, resolve, standard_rules
from engine.rules_files import load_rules, read_rules_file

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
COMBO = {"kind": "combo", "copies": None}
STRIKER = {"kind": "striker", "element": "wood", "copies": 1, "effect": [{"give": 1}, {"retrieve": 2}]}


def inventing(game="cyclemental", **new):
    return resolve(game, {"new": new})


def test_new_cards_join_the_printed_ones_with_their_numbers():
    rules, printed = resolve("cyclemental", EXAMPLE), standard_rules("cyclemental").card_file
    assert list(rules.card_file.cards) == [*printed.cards, "tithe"]
    assert list(rules.card_file.combos) == [*printed.combos, "blaze"]
    assert rules.copies["tithe"] == 2
    assert rules.prices["blaze"] == 4
    assert rules.amounts["blaze"] == 2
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
        ({"effect": [{"who": "rivals"}]}, "Each step goes in braces of its own"),
        ({"effect": [{"draw": 1, "who": "friends"}]}, 'There is no group of players called "friends".'),
        ({"effect": [{"draw": 1, "if": "lowest-hp"}]}, 'There is no condition called "lowest-hp".'),
        ({"effect": [{"draw": 1, "if": "most-qi", "unless": "most-qi"}]}, "draw would never happen"),
        ({"effect": [{"give": 1, "who": "everyone"}]}, "Nobody can do give to themselves."),
        ({"effect": [{"swap": True, "who": "rivals"}]}, "swap takes no who"),
        ({"effect": [{"freeze": True, "turns": 2}]}, "freeze takes no turns"),
        ({"effect": [{"draw": 1, "turns": 11}]}, "turns must be a whole number from 1 to 10"),
        ({"effect": [{"draw": 1, "random": True}]}, "draw cannot be random"),
        ({"kind": "response", "effect": [{"draw": 1, "who": "rivals"}]}, "The kind response takes no who"),
        ({"kind": "response", "effect": [{"redeal": True}]}, "redeal and response target different"),
        ({"kind": "creature", "element": "fire"}, "The kind creature takes no effect."),
        ({"kind": "creature", "effect": None, "element": ["fire", "Fire"]}, '"fire" is given twice.'),
        ({"kind": "striker", "element": ["fire", "water"]}, "Only a creature has several elements."),
        (
            COMBO | {"price": {"fire": 3, "water": 3}},
            "The sum of its price must be a whole number from 1 to 5",
        ),
        (COMBO | {"price": {}}, "The sum of its price must be"),
        (COMBO | {"price": {"fire": 1, "air": 1}}, 'There is no element called "air".'),
        (
            COMBO | {"price": {"fire": 1, "water": 1}, "element": "fire"},
            "Its price already names its elements",
        ),
        ({"text": "x" * 121}, "Its text may have at most 120 characters."),
        ({"art": "../tithe.png"}, "art must name a file beside the rules file"),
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


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ({"damage": 1}, 'needs who = "everyone"'),
        ({"damage": 1, "who": "rivals"}, 'needs who = "everyone"'),
        ({"damage": 1, "who": "everyone", "if": "lowest-hp"}, "no player for if or unless"),
    ],
)
def test_an_event_has_no_player_for_its_steps_to_refer_to(step, why):
    with pytest.raises(BadRules, match=why):
        inventing("spellcraft", meteor={"kind": "event", "copies": 1, "effect": [step]})


@pytest.mark.parametrize(
    ("fields", "brief", "text"),
    [
        (
            {"effect": [{"draw": 3, "if": "fewest-qi"}, {"give": 1}]},
            "Draw 3 if fewest Qi + Demand 1 card",
            "If you have the fewest Qi (a tie counts): Draw 3 cards. In any case: A player gives you 1 card.",
        ),
        (
            {"effect": [{"discard": 1, "who": "rivals", "random": True, "turns": 2}]},
            "Rivals discard 1 at random for 2 turns",
            "Each rival discards 1 card. The card is picked at random. "
            "This happens not now, but as each of their next 2 turns starts.",
        ),
        (
            COMBO | {"price": {"water": 2, "fire": 1}, "effect": [{"peek": True}]},
            "Peek at a hand",
            "Pay 1 Fire and 2 Water. You alone see a player's hand.",
        ),
        (
            {"kind": "creature", "element": ["water", "fire"], "effect": None},
            "Counts as Water or Fire",
            "Attacks as Water. Pays and counters as Water or Fire.",
        ),
        (
            {"kind": "response", "effect": [{"discard": 1}], "text": "Ouch."},
            "Cancel a play + Target discards 1",
            "A response: cancels the play it answers, and targets its player. "
            "The target also discards 1 card.",
        ),
    ],
)
def test_every_part_is_in_the_text(fields, brief, text):
    rules = inventing(x={field: value for field, value in (TITHE | fields).items() if value is not None})
    assert rules.brief("x") == brief
    assert rules.card_text("x") == text


def test_flavour_is_kept_apart_from_the_rules_text_and_is_only_ever_text():
    rules = inventing(tithe=TITHE | {"text": "Pay {cards} to **@everyone**."})
    assert rules.card_text("tithe") == "A player gives you 1 card. Draw 1 card."
    assert rules.card_file.flavour("tithe").startswith("Pay {cards} to")
    assert not set("*@") & set(rules.card_file.flavour("tithe"))
    assert resolve("cyclemental", rules.changes()) == rules


def test_art_is_found_beside_a_file_and_is_no_part_of_the_rules(tmp_path):
    text = '[new.tithe]\nkind = "spell"\ncopies = 2\neffect = [{ give = 1 }, { draw = 1 }]\nart = "tithe.png"'
    (tmp_path / "rules.toml").write_text(text, "utf-8")
    preset = load_rules(str(tmp_path / "rules.toml"), None)
    assert preset.art == {"tithe": tmp_path / "tithe.png"}
    assert preset.rules == inventing(tithe=TITHE)
    assert read_rules_file(text.encode(), None).art == {}


def test_a_mixed_price_is_not_set_under_prices():
    steam = {"kind": "combo", "price": {"fire": 1, "water": 1}, "effect": [{"draw": 1}]}
    with pytest.raises(BadRules, match="Steam has no number that prices can set"):
        resolve("cyclemental", {"new": {"steam": steam}, "prices": {"steam": 3}})


@pytest.mark.parametrize(
    ("written", "name", "key"),
    [("devour", "Devour", "devour"), ("x", "Double Fire", "x"), ("freeze", "Freeze", "new-freeze")],
)
def test_a_new_card_takes_the_name_of_a_printed_one_only_if_that_has_no_copies(written, name, key):
    new = {written: TITHE | {"name": name, "copies": 3}}
    with pytest.raises(BadRules, match=r"To replace that card, set [a-z-]+ = 0 under"):
        resolve("cyclemental", {"new": new})
    rules = resolve("cyclemental", {"new": new, "copies": {name: 0}, "amounts": {f"{key}-draw": 4}})
    assert rules.card_file.card_names.read(name) == key
    assert rules.copies[key] == 3
    assert rules.card_text(key) == "A player gives you 1 card. Draw 4 cards."
    assert resolve("cyclemental", rules.changes()) == rules
    assert read_record(write_record(Record(GAMES["cyclemental"], rules, 1, 2, [])).encode()).rules == rules


def test_the_examples_on_the_new_cards_page_are_accepted():
    page = (Path(__file__).parents[3] / "docs" / "new-cards.md").read_text("utf-8")
    examples = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    found = [list(read_rules_file(text.encode(), None).rules.changes()["new"]) for text in examples]
    assert found == [["steam", "tithe", "yin-yang"]]
