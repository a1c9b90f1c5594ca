"""Reading and writing records: forgiving where the meaning is plain, and clear where it is not."""

import json
import re
from pathlib import Path

import pytest

from data.errors import Refusal
from engine.games import GAMES
from engine.records import MAX_BYTES, MAX_KEYS, MAX_MOVES, load_record, read_record, report, write_record
from tests.engine.saved import SAVED

RECORD = {
    "game": "Cyclémental",
    "rules": {"attacks_per_turn": 2},
    "seed": 7,
    "position": {"hands": [["fire", "qi"], ["water", "red-pocket"]], "discard": ["wood", "metal"]},
    "moves": ["0 attack fire @1", "1 counter water", "1 keep-attack", "0 end"],
}
HANDS = {"hands": [["fire"], ["fire"]]}


def outcome(record):
    content = record if isinstance(record, bytes) else json.dumps(record).encode()
    return report(read_record(content).replay()[0])


def refusal(record):
    with pytest.raises(Refusal) as refused:
        outcome(record)
    return str(refused.value)


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_record_reads_alike_however_it_was_saved(save):
    assert outcome(save(json.dumps(RECORD, indent=2, ensure_ascii=False))) == outcome(RECORD)


@pytest.mark.parametrize(
    "change",
    [
        {"seed": "7"},
        {"seed": 7.0},
        {"players": 2},
        {"players": None},
        {"title": "A game", "expect": {"turn": 5}, "result": None, "version": 3, "note": []},
        {"by": ["player"]},
    ],
)
def test_spellings_and_extra_keys_change_nothing(change):
    assert outcome(RECORD | change) == outcome(RECORD)


def test_house_rules_is_another_name_for_rules():
    record = {"game": "spellcraft", "players": 2, "house_rules": {"hit_points": 6}, "moves": []}
    assert outcome(record)["hp"] == [6, 6]


def test_the_seed_is_0_by_default():
    dealt = {"game": "cyclemental", "players": 3, "moves": []}
    assert outcome(dealt) == outcome(dealt | {"seed": 0}) != outcome(dealt | {"seed": 1})


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("0 ignite fire-ember fire @1", "0 ignite fire fire-ember @1"),
        ("  0  Ignite Fire, Double Fire@1 ", "0 ignite fire fire-double @1"),
        ("0 Wheel of Karma @ 1", "0 wheel-of-karma @1"),
        ("0 RED_POCKET", "0 red-pocket"),
        ("0 attack swirl @1", "0 attack water-swirl @1"),
        ("1 keep defense", "1 keep-defence"),
        ("0 hotpot @2 @0", "0 hotpot @2 @0"),
    ],
)
def test_a_move_is_read_as_typed_and_written_one_way(typed, written):
    assert str(GAMES["cyclemental"].read_move(typed)) == written


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"game": "cyclementl"}, 'Did you mean "cyclemental"?'),
        ({"game": None}, "game: Input should be a valid string"),
        ({"format": 2}, "update the bot"),
        ({"rules": {"version": 2}}, "newer bot"),
        ({"rules": {"atacks_per_turn": 2}}, 'Did you mean "attacks_per_turn"?'),
        ({"position": None}, "needs players or position"),
        ({"position": None, "players": 7}, "players: Input should be less than or equal to 6"),
        ({"players": 3}, "players is 3, but the position has 2 hands"),
        ({"seed": 1.7e38}, "seed: Input should be an exact whole number"),
        ({"seed": True}, "seed: Input should be an exact whole number"),
        ({"Seed": 8}, '"seed" is given twice'),
        ({"qi_to_win": 2}, '"qi_to_win" belongs inside rules'),
        ({"deck": ["qi"]}, '"deck" belongs inside position'),
        ({"moves": "0 end"}, "moves: Input should be a valid list"),
        ({"moves": ["0 end", "end"]}, 'move 2, "end": A move is written SEAT VERB'),
        ({"moves": ["0 attack fier @1"]}, 'no card called "fier". Did you mean "fire"?'),
        ({"moves": ["0 attack fire 1"]}, "A target is written @1"),
        ({"moves": ["0 attack @1 fire"]}, "targets come last"),
        ({"moves": ["0 " + "end " * 60]}, "at most 200 characters"),
        ({"moves": ["0 end"] * (MAX_MOVES + 1)}, "moves: List should have at most 100000 items"),
        ({f"note {number}": 0 for number in range(MAX_KEYS)}, "at most 100 keys"),
    ],
)
def test_a_bad_field_is_named_with_the_reason(change, why):
    assert why in refusal(RECORD | change)


def test_a_misspelt_key_that_would_change_the_game_is_not_ignored():
    assert 'Did you mean "seed"?' in refusal({"game": "spellcraft", "players": 2, "sead": 1, "moves": []})


@pytest.mark.parametrize(
    ("game", "fields", "why"),
    [
        ("cyclemental", {"discard": ["qi"]}, "position.discard: Qi is never discarded"),
        ("cyclemental", {"hands": [[]]}, "position.hands: List should have at least 2"),
        ("cyclemental", {"hands": [[]] * 7}, "position.hands: List should have at most 6"),
        ("cyclemental", {"deck": ["fire"] * 1201}, "position.deck: List should have at most 1200"),
        ("cyclemental", {"deck": ["energy"]}, 'position.deck: There is no card called "energy"'),
        ("cyclemental", {"turn": 2}, "position.turn: seats run from 0 to 1"),
        ("cyclemental", {"quicksand": [2]}, "position.quicksand: seats run from 0 to 1"),
        ("cyclemental", {"frozen": [False, True]}, "position.frozen.0: Input should be an exact whole"),
        ("cyclemental", {"frozen": [0, 0]}, "position.frozen: this is a list of seats"),
        ("cyclemental", {"hp": [1, 1]}, 'no position field called "hp"'),
        ("spellcraft", {"event": "black-hole", "cosmic_count": 1}, "position.cosmic_count: the count stays"),
        ("spellcraft", {"event": "fire"}, 'position.event: There is no event called "fire"'),
        ("spellcraft", {"deck": ["black-hole"]}, "position.deck: There is no element card"),
        ("spellcraft", {"hp": [16, 1]}, "position.hp: with heal_cap, seat 0 has no more than 15"),
        ("spellcraft", {"hp": [1, 0]}, "position.hp: with fewer than two seats alive"),
        ("spellcraft", {"hp": [-1, 1]}, "position.hp.0: Input should be greater than or equal to 0"),
        ("spellcraft", {"hands": [[]] * 3, "hp": [0, 1, 1]}, "position.turn: seat 0 is out"),
        ("spellcraft", {"shields": [1]}, "position.shields: give one number for each"),
    ],
)
def test_a_position_that_play_cannot_reach_is_refused(game, fields, why):
    rules = {"heal_cap": True} if game == "spellcraft" else {}
    assert why in refusal({"game": game, "rules": rules, "position": HANDS | fields, "moves": []})


@pytest.mark.parametrize(
    ("content", "why"),
    [
        pytest.param(b" \n", "The file is empty.", id="empty"),
        pytest.param(b"\x89PNG\0\0\0", "Save it as UTF-8", id="picture"),
        pytest.param(b'```json\n{"game" 1}\n```', "line 2, column 9", id="broken"),
        pytest.param(b"[]", "one JSON object", id="list"),
        pytest.param(b'{"game": "spellcraft", "players": 2}', "moves is missing", id="no-moves"),
        pytest.param(b'{"moves": [], "moves": []}', '"moves" is given twice', id="repeat"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b'{"seed": ' + b"9" * 9000 + b"}", "too long a number", id="long-number"),
    ],
)
def test_a_file_that_is_no_record_is_refused_with_the_cause(content, why):
    assert why in refusal(content)


def test_a_file_past_the_limit_is_refused_before_it_is_parsed(tmp_path):
    file = tmp_path / "huge.json"
    file.write_bytes(b"\0" * (MAX_BYTES + 1))
    with pytest.raises(Refusal, match="at most 4096 KiB"):
        load_record(file)


def test_a_written_record_keeps_its_position_and_spells_out_its_rules():
    written = json.loads(write_record(read_record(json.dumps(RECORD).encode())))
    assert outcome(written) == outcome(RECORD)
    assert written["format"] == 1
    assert written["rules"]["copies"]["qi"] == 8


def test_the_records_page_shows_what_its_example_gives():
    page = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
    record, shown = re.findall(r"```json\n(.*?)```", page, re.DOTALL)[:2]
    assert outcome(record.encode()) == json.loads(shown)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"moves": ["0 end",\n]}', "a comma follows the last item"),
        ('{"players": 2, }', "a comma follows the last item"),
        ('{"players": 2 // two\n}', "a comment is not allowed"),
        ("{\u201cplayers\u201d: 2}", "quotes must be straight"),
    ],
)
def test_the_usual_slips_in_json_are_named(text, why):
    with pytest.raises(Refusal, match=why):
        read_record(text.encode())
