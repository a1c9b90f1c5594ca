"""A stored game owes nothing to the card file: each test plays under one, and reads back under another."""

import json
import random
import shutil
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from data.files import CARDS
from engine.games import GAMES, register
from engine.games.cyclemental.ai.card_worth import card_worth
from engine.games.cyclemental.rules.ruleset import ruleset
from engine.games.spellcraft.rules import pieces
from engine.records import Record, read_record, report, write_record
from engine.rules.card_file import load_card_file
from engine.rules.resolved import BadRules, resolve, rule_names, standard_rules, stored_rules
from tests.games import random_move
from tools import edition

TITHE = 'tithe = { name = "Tithe", emoji = "💰", kind = "spell", copies = 9, effect = [{ give = 1 }] }\n'
BLAZE = 'blaze = { name = "Blaze", emoji = "🔥", element = "fire", price = 1, effect = [{ discard = 2 }] }\n'
DRAIN = 'drain = { name = "Drain", emoji = "🦇", kind = "element", copies = 9, effect = [{ damage = 2 }] }\n'
SPEED = '[house.speed]\nlabel = "Speed"\nhelp = "New"\ndefault = false\n\n'
CHANGES = {
    "a spell added": ("cyclemental", "[cards]\n", "[cards]\n" + TITHE),
    "a combo added": ("cyclemental", "[combos]\n", "[combos]\n" + BLAZE),
    "a spell removed": ("cyclemental", "\nred-pocket =", "\n# red-pocket ="),
    "copies changed": ("cyclemental", "copies = 5", "copies = 3"),
    "amounts changed": ("cyclemental", "{ draw = 2 }", "{ draw = 3 }"),
    "an effect changed": ("cyclemental", "{ draw = 2 }", "{ retrieve = 2 }, { draw = 1 }"),
    "the cycle changed": ("cyclemental", 'fire = ["wood", "metal"]', 'fire = ["water", "earth"]'),
    "a range narrowed": ("cyclemental", "default = 5\nrange = [3, 8]", "default = 4\nrange = [3, 4]"),
    "a house rule added": ("cyclemental", "[tables.copies]", SPEED + "[tables.copies]"),
    "an element added": ("spellcraft", "[cards]\n", "[cards]\n" + DRAIN),
    "damage changed": ("spellcraft", "{ damage = 3 }", "{ damage = 4 }"),
}
each_change = pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)


def restart():
    for cached in (
        load_card_file,
        standard_rules,
        stored_rules,
        rule_names,
        ruleset,
        card_worth,
        pieces.ruleset,
    ):
        cached.cache_clear()


@contextmanager
def changed(game, old, new):
    text = (CARDS / f"{game}.toml").read_text("utf-8")
    assert old in text
    with TemporaryDirectory() as folder:
        shutil.copytree(CARDS / "editions", Path(folder, "editions"))
        Path(folder, f"{game}.toml").write_text(text.replace(old, new), "utf-8")
        register(GAMES[game], Path(folder))
        restart()
        try:
            yield
        finally:
            register(GAMES[game])
            restart()


def running_games(game):
    """Each as the database keeps it, with where it stands."""
    rules, found = standard_rules(game), []
    for seed in range(4):
        (state, _), rng, moves = GAMES[game].deal(rules, 3, seed), random.Random(seed), []
        while len(moves) < 80 and not state.result():
            moves.append(random_move(state, rng))
            state.apply(moves[-1])
        found.append((rules.text, seed, list(map(str, moves)), report(state)))
    return found


def assert_they_resume(game, games):
    for text, seed, moves, expected in games:
        rules = stored_rules(game, text)
        assert report(Record(GAMES[game], rules, seed, 3, moves).replay()[0]) == expected
        assert all(rules.card_text(key) and rules.brief(key) for key in rules.card_file.entries)


@each_change
def test_a_game_stored_before_the_card_file_changed_resumes(change):
    games = running_games(change[0])
    with changed(*change):
        # A new house rule that is off is left out, so that the standard game is still the same rules.
        assert (standard_rules(change[0]).text == games[0][0]) == (SPEED in change[2])
        assert_they_resume(change[0], games)


@each_change
def test_a_game_stored_under_a_changed_card_file_resumes_and_replays_without_it(change):
    game = change[0]
    with changed(*change):
        games = running_games(game)
        text, seed, moves, expected = games[0]
        written = write_record(Record(GAMES[game], stored_rules(game, text), seed, 3, moves))
    assert_they_resume(game, games)
    assert report(read_record(written.encode()).replay()[0]) == expected


@each_change
def test_the_last_releases_records_end_as_they_did(change):
    golden = json.loads((Path(__file__).parents[1] / f"games/golden/{change[0]}.json").read_text("utf-8"))
    with changed(*change):
        for record in golden["records"][:2]:
            assert report(read_record(json.dumps(record).encode()).replay()[0]) == record["expect"]


def test_a_card_added_to_the_card_file_is_dealt_in_new_games_and_old_rules_say_they_lack_it():
    old = standard_rules("cyclemental").text
    with changed(*CHANGES["a spell added"]):
        assert standard_rules("cyclemental").copies["tithe"] == 9
        rules = stored_rules("cyclemental", old)
        assert "tithe" not in rules.copies
        assert list(rules.describe_changes()) == ["The cards of another edition"]
        assert resolve("cyclemental", rules.changes()) == rules


def test_a_game_with_no_frozen_edition_is_refused(tmp_path):
    shutil.copy(CARDS / "spellcraft.toml", tmp_path / "duel.toml")
    with pytest.raises(BadRules, match=r"no frozen edition, editions/duel-1\.json"):
        register(replace(GAMES["spellcraft"], name="duel"), tmp_path)
    assert "duel" not in GAMES


def test_the_tool_freezes_a_card_file_once(tmp_path):
    card_file = shutil.copy(CARDS / "spellcraft.toml", str(tmp_path))
    edition.main([card_file])
    written, shipped = (folder / "editions" / "spellcraft-1.json" for folder in (tmp_path, CARDS))
    assert json.loads(written.read_text("utf-8")) == json.loads(shipped.read_text("utf-8"))
    with pytest.raises(SystemExit, match="never written again"):
        edition.main([card_file])


def test_rules_from_a_newer_bot_are_refused():
    with pytest.raises(BadRules, match="newer bot"):
        stored_rules("cyclemental", '{"version": 2}')


SPELL = {"name": "X", "emoji": "📜", "kind": "spell", "copies": 1, "effect": [{"draw": 1}]}


@pytest.mark.parametrize(
    "printed",
    [
        [],
        {"beats": {"fire": ["air"]}},
        {"entries": {"qi": None}},
        {"entries": {"freeze": SPELL}},
        {"entries": {"pass": SPELL}},
        {"entries": {"x": SPELL | {"copies": 10**9}}},
        {"entries": {"x": SPELL | {"effect": [{"explode": 1}]}}},
        {"entries": {"x": SPELL | {"effect": [{"Draw": 1}]}}},
        {"entries": {"x": SPELL | {"text": "{0.__class__}"}}},
        {"entries": {"x": SPELL | {"kind": "striker"}}},
        {"entries": {"x": SPELL | {"emoji": "<@1>"}}},
    ],
)
def test_a_record_cannot_print_what_the_rules_could_not_play(printed):
    with pytest.raises(BadRules, match="printed"):
        resolve("cyclemental", {"printed": printed})
