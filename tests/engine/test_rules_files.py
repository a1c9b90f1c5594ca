"""House rules, presets, and rules files as people save them."""

import re
import sys
from pathlib import Path

import pytest

from data.errors import Refusal
from engine.games import GAMES
from engine.rules.resolved import resolve
from engine.rules_files import MAX_BYTES, load_rules, named_rules, player_counts, presets, read_rules_file
from tests.engine.saved import SAVED

DOCS = Path(__file__).parents[2] / "docs"
FILE = """# Our table
game = "Cyclémental"
attacks_per_turn = 2
keep_spell_defence = false

[copies]
red-pocket = 2
"""
CHANGES = {"attacks_per_turn": 2, "keep_spell_defence": False, "copies": {"red-pocket": 2}}


def read(text, game=None):
    return read_rules_file(text.encode(), GAMES.get(game))


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_rules_file_reads_alike_however_it_was_saved(save):
    assert read_rules_file(save(FILE), None).rules.changes() == CHANGES


@pytest.mark.parametrize(
    "text",
    [
        '"Attacks per turn" = 2\n"Keep spell defense" = "No"\n[Cards]\n"Red Pocket" = 2 # fewer',
        'attacks-per-turn = "2"\nkeep_spell_defence = false\ncopies.red_pocket = 2.0',
        '[house_rules]\nattacks_per_turn = 2\nkeep_spell_defence = “off”\ncopies = {"Red Pocket" = 2}',
        "[rules]\n\t„Attacks a turn“ = 2\n\tkeep_spell_defence = 0\n[rules.copies]\n\tred-pocket = 2",
    ],
)
def test_a_rules_file_reads_alike_however_it_was_typed(text):
    assert read(text).rules.changes() == CHANGES


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "The file is empty."),
        ("qi_to_wn = 2", 'Did you mean "qi_to_win"?'),
        ("hit_point = 6\nheal_cap = true", 'Did you mean "hit_points"?'),
        ("[copies]\nred-poket = 2", 'Did you mean "red-pocket"?'),
        ("qi_to_win = 6", 'qi_to_win must be a whole number from 2 to 5, not "6".'),
        ("qi_to_win = 2.5", "whole number"),
        ("attacks_per_turn = true", "whole number"),
        ("nullify_anything = 'maybe'", "nullify_anything must be true or false"),
        ("qi_to_win = 2\nqi_to_win = 4", "given twice"),
        ("qi_to_win = 2\nQi-To-Win = 4", "given twice"),
        ('game = "spellcraft"\nGame = "cyclemental"', "given twice"),
        ("[copies]\nqi = 6\nqi_to_win = 2", "qi_to_win is not part of copies; in a file it goes above"),
        ("[amounts]\nvortex = 2", "Vortex has no number that amounts can set."),
        ("[qi_in_play]\n7 = 9", "Choose from: 2, 3, 4, 5, 6."),
        ("copies = 3", "copies must list names with numbers"),
        ("suggest_from = 9", "suggest_from must be a number of players"),
        ("qi_to_win = 2\nqi_to_win 2", 'Line 2, "qi_to_win 2", cannot be read. Write name = value'),
        ("name = Trial #2", 'Line 1, "name = Trial #2", cannot be read. A value is a number'),
        ("[copies]\nRed Pocket = 2", "A name with spaces or accents goes in quotes"),
        ("qi_to_win = 2,\n", "with no comma after it"),
        pytest.param(
            "copies = {\nqi = 8\n}",
            "Keep braces on one line",
            marks=pytest.mark.skipif(
                sys.version_info >= (3, 15), reason="its tomllib reads this, as TOML 1.1"
            ),
        ),
        ("name = “Tithe\nqi_to_win = 2", 'Line 1, "name = “Tithe", cannot be read. A quote, a'),
        ("head_start = [0, 1\n\n", 'Line 1, "head_start = [0, 1", cannot be read. A quote, a bracket'),
        ("[copies]\nqi = 2", "It takes 3 Qi to win, but only 2 are in play."),
        ('game = "spellcraft"\n[copies]\nfire = 0\nenergy = 0', "nobody could win"),
        ('game = "spellcraft"\ncopies = {fire = 9, water = 0, earth = 0, energy = 0}', "takes 10 cards"),
        ("[name]\nfirst = 1", '"name" takes one value'),
        pytest.param("a = " + "[\n" * 30_000, "nested too deeply", id="deep"),
        pytest.param("qi_to_win = " + f"[{{{'a.' * 29}a = [\n" * 80 + "]}]" * 80, "whole number", id="tall"),
        pytest.param("#" + "." * 99 + "\n" + "a." * 900 + "a = 1", "Line 2 has more than 30 dots", id="dots"),
        pytest.param("name = 0x" + "f" * 9000, "Line 1 is longer than 2,000", id="long-line"),
        pytest.param("#" * (MAX_BYTES + 1), "at most 64 KiB", id="large"),
    ],
)
def test_a_bad_rules_file_is_refused_with_the_cause(text, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        read(text)


@pytest.mark.parametrize(
    "content",
    [
        'name = "Épée"'.encode() + b" # \xe9",
        'name = "Огонь"'.encode("cp1251"),
        'name = "Épée"'.encode("cp1252"),
        "qi_to_win = 2".encode("utf-16-le"),
    ],
)
def test_a_file_in_another_encoding_is_refused_and_not_guessed_at(content):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        read_rules_file(content, None)


@pytest.mark.parametrize(
    ("typed", "name"),
    [('"A “fair” one"', "A “fair” one"), ("“Trial #2”", "Trial #2"), ("“Ana’s Épée”", "Ana’s Épée")],
)
def test_a_name_keeps_its_own_characters(typed, name):
    assert named_rules(read(f"name = {typed}").rules).name == name


def test_a_deck_needs_a_creature_and_cards_enough_to_deal():
    game = GAMES["cyclemental"]
    no_creatures = {key: 0 for key, card in game.card_file.cards.items() if card.element}
    with pytest.raises(Refusal, match="at least one creature"):
        game.check(resolve(game.name, {"copies": no_creatures}), 2)
    assert player_counts(resolve(game.name, {"copies": no_creatures | {"fire": 1}})) == [2, 3, 4]


def test_every_player_needs_a_qi():
    assert player_counts(read("[copies]\nqi = 4\n[qi_in_play]\n6 = 6").rules) == [2, 3, 4, 6]


def test_a_file_is_for_the_game_that_it_names_or_that_its_names_fit():
    assert read("hit_points = 6").rules.game == "spellcraft"
    assert read("[copies]\nfire = 9", "spellcraft").rules.game == "spellcraft"
    with pytest.raises(Refusal, match="for Cyclémental, not Arcane Spellcraft"):
        read(FILE, "spellcraft")


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        (
            "cyclemental",
            {
                "standard": {},
                "aggressive": {"attacks_per_turn": 2, "keep_spell_defence": False},
                "fair-duel": {"head_start": [0, 1]},
                "free-for-all": {"nullify_anything": True},
            },
        ),
        (
            "spellcraft",
            {"standard": {}, "quick": {"copies": {"water": 8, "earth": 12}, "head_start": [0, 1]}},
        ),
    ],
)
def test_the_presets_change_what_they_say_and_seat_two_to_six(game, changes):
    for key, expected in changes.items():
        preset = load_rules(key.upper(), GAMES[game])
        assert preset.rules.changes() == expected
        assert named_rules(resolve(game, expected)) == preset == presets(game)[key]
        assert player_counts(preset.rules) == [2, 3, 4, 5, 6]


def test_games_under_a_retired_preset_keep_its_title():
    assert (
        named_rules(resolve("spellcraft", {"hit_points": 6, "heal_cap": True})).name == "Quick (6 hit points)"
    )
    assert list(presets("spellcraft")) == ["standard", "quick"]


def test_a_missing_file_or_preset_is_named(tmp_path):
    with pytest.raises(Refusal, match=r"gone\.toml: The file cannot be read"):
        load_rules(str(tmp_path / "gone.toml"), None)
    with pytest.raises(Refusal, match='Did you mean "aggressive"'):
        load_rules("agressive", None)


def test_card_text_follows_the_numbers():
    rules = read("[amounts]\nred-pocket = 1\ncalibrate-look = 5").rules
    assert rules.card_text("red-pocket") == "Draw 1 card."
    assert rules.brief("calibrate") == "See top 5, take 1"


def test_the_example_file_does_what_its_comments_say():
    preset = load_rules(str(DOCS / "example-rules.toml"), None)
    assert preset.name == "Scarce Qi"
    assert player_counts(preset.rules) == [2, 3, 4, 5, 6]
    assert preset.rules.changes() == {
        "attacks_per_turn": 2,
        "copies": {"freeze": 1},
        "prices": {"overgrowth": 4},
        "amounts": {"red-pocket": 3},
        "qi_in_play": {"2": 5, "3": 6, "4": 7},
    }


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_house_rules_page_has_every_name_default_and_range(game):
    page, cards = (DOCS / "house-rules.md").read_text(encoding="utf-8"), game.card_file
    for name, rule in cards.house.items():
        limits = "{} to {}".format(*rule.range) if rule.range else "true, false"
        assert f"| `{name}` | {str(rule.default).lower()} | {limits} |" in page
    for table, spec in cards.tables.items():
        assert "| `[{}]` | {} to {}".format(table, *spec.range) in page
        for name, default in cards.defaults(table).items():
            assert table == "copies" or f"`{name}` {default}" in page
