import pytest

from engine.computers import interjection
from tests.engine.computers.positions import position

WINNING = "freeze nullify water qi qi qi"


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_computer_about_to_win_freezes_the_turn_before_its_own(level):
    state, _ = position("fire qi", WINNING)
    assert str(interjection(state, [None, level])) == "1 freeze water @0"


def test_a_computer_keeps_a_rival_from_drawing_the_qi_to_win():
    state, _ = position("fire qi qi", "freeze water qi", deck="qi fire")
    assert str(interjection(state, [None, "normal"])) == "1 freeze water @0"


@pytest.mark.parametrize("level", [None, "easy", "random"])
def test_nothing_is_cast_for_anyone_else(level):
    assert interjection(position("fire qi", WINNING)[0], ["hard", level]) is None


def test_a_freeze_is_kept_when_little_is_at_stake_or_the_turn_has_begun():
    assert interjection(position("fire qi qi", "freeze water qi")[0], [None, "hard"]) is None
    assert interjection(position("red-pocket", WINNING, moves=["0 red-pocket"])[0], [None, "hard"]) is None
