"""`cyclemental replay`, as a person or a script calls it."""

import json

import pytest

from bot.cli import main

RECORD = {
    "game": "cyclemental",
    "position": {"hands": [["fire", "qi"], ["water", "qi"]], "deck": ["wood", "metal"]},
    "moves": ["0 attack fire @1", "1 counter water", "1 keep-attack", "0 end"],
}
SPELLCRAFT = {"game": "spellcraft", "players": 2, "moves": []}
SHARED_KEYS = {"hands", "deck", "discard", "turn", "waiting", "legal", "winner"}


@pytest.fixture
def replay(tmp_path, capsys):
    def run(*records, options=("--json",)):
        files = [tmp_path / f"game {number}.json" for number in range(len(records))]
        for file, record in zip(files, records, strict=True):
            file.write_text(json.dumps(record), encoding="utf-8")
        return main(["replay", *map(str, files), *options]), *capsys.readouterr()

    return run


def test_each_file_gives_one_line_with_its_games_keys(replay):
    status, out, err = replay(RECORD, SPELLCRAFT)
    first, second = map(json.loads, out.splitlines())
    assert status == 0
    assert err == ""
    assert first["hands"] == [["qi", "wood"], ["fire", "qi"]]
    assert set(first) == SHARED_KEYS | {"frozen", "quicksand"}
    assert set(second) == SHARED_KEYS | {"hp", "shields", "event", "cosmic_count"}


def test_an_illegal_move_exits_2_and_names_the_file_the_move_and_the_reason(replay):
    status, out, err = replay(RECORD | {"moves": ["0 end", "0 end"]})
    assert status == 2
    assert out == ""
    assert err.endswith('game 0.json: move 2, "0 end": It is not your turn.\n')


def test_a_bad_field_exits_2_and_is_named(replay):
    status, out, err = replay(SPELLCRAFT, SPELLCRAFT | {"players": 1})
    assert status == 2
    assert len(out.splitlines()) == 1
    assert "game 1.json: players: " in err


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_exits_2(tmp_path, capsys, name):
    assert main(["replay", str(tmp_path / name)]) == 2
    assert "cannot be read" in capsys.readouterr().err


def test_without_json_the_game_is_told_in_words_with_every_card_face_up(replay):
    status, out, _ = replay(RECORD, options=())
    assert status == 0
    for sentence in (
        "Seat 0 attacked Seat 1 with Fire.",
        "Seat 0 finished and drew Wood.",
        "Waiting for Seat 1.",
    ):
        assert sentence in out


def test_names_are_used_but_cannot_drive_the_terminal(replay):
    _, out, _ = replay(RECORD | {"names": ["Ana\x1b[2J", "Ben"]}, options=())
    assert "Ben (1) countered" in out
    assert "\x1b" not in out


BLUNDER = {
    "game": "spellcraft",
    "position": {"hands": [["energy", "water"], ["energy"]], "hp": [1, 3]},
    "moves": ["0 play water", "1 play energy @0"],
}


@pytest.mark.parametrize("by", [None, ["player", "player"], ["computer", "player"]])
def test_a_review_as_json_names_each_mistake_by_its_move(replay, by):
    _, out, _ = replay(BLUNDER | {"by": by}, options=("--review", "0", "--json"))
    review = json.loads(out)
    (mistake,) = review["mistakes"]
    assert mistake["move"] == 1
    assert mistake["played"] == "0 play water"
    assert mistake["other"] == "0 play energy @1"
    assert review["chances"][-1] == {"turn": 2, "seats": [0, 1]}


def test_a_review_in_words_ends_with_the_chances(replay):
    _, out, _ = replay(BLUNDER, options=("--review", "0"))
    assert "Better: Play Energy → Seat 1. It knocks Seat 1 out." in out
    assert ["2", "0%", "100%"] in [line.split() for line in out.splitlines()]


@pytest.mark.parametrize("seat", ["2", "-1"])
def test_a_review_of_a_seat_that_the_game_lacks_is_refused(replay, seat):
    status, _, err = replay(BLUNDER, options=("--review", seat))
    assert status == 2
    assert "seats run from 0 to 1" in err
