import json

import pytest

from bot.cli import main
from engine.computers import LEVELS


@pytest.fixture
def replay(tmp_path, capsys):
    def run(record, *options):
        path = tmp_path / "record.json"
        path.write_text(json.dumps({"game": "cyclemental", "moves": [], **record}))
        assert main(["replay", str(path), *options]) == 0
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in options else output

    return run


LAST_CALL = {
    "position": {"hands": [["freeze", "fire"], ["qi", "qi", "qi"], ["water"]]},
    "moves": ["0 end"],
}


@pytest.mark.parametrize("level", LEVELS)
def test_each_awaited_seat_gets_one_suggestion(replay, level):
    assert replay(LAST_CALL, "--json", "--suggest", level)["suggested"] == ["0 freeze fire @1", "2 pass"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_suggestion_depends_on_neither_hidden_cards_nor_the_seed(replay, level):
    mine = ["fire", "fire", "wood", "water", "metal", "qi"]
    one = {"position": {"hands": [mine, ["nullify", "water", "qi"]], "deck": ["fire", "qi", "wood"]}}
    two = {
        "position": {"hands": [mine, ["hotpot", "wood", "qi"]], "deck": ["metal", "fire", "qi"]},
        "seed": 9,
    }
    first, second = (replay(record, "--json", "--suggest", level) for record in (one, two))
    assert first["suggested"] == second["suggested"]
    assert first["suggested"][0] in first["legal"]


def test_a_finished_game_gets_no_suggestion(replay):
    record = LAST_CALL | {"moves": ["0 end", "0 pass", "2 pass"]}
    assert replay(record, "--json", "--suggest", "Hard")["suggested"] == []


def test_nothing_is_suggested_unasked(replay):
    assert "suggested" not in replay(LAST_CALL, "--json")


def test_a_suggestion_is_told_in_words(replay):
    assert replay(LAST_CALL, "--suggest", "normal").splitlines()[-2:] == [
        "For Seat 0, the normal computer suggests: Freeze, discarding Fire → Seat 1 (0 freeze fire @1).",
        "For Seat 2, the normal computer suggests: Pass (2 pass).",
    ]
