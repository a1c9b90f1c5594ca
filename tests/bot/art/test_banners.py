from io import BytesIO

import pytest
from PIL import Image

from bot.art import champion_picture, cycle_picture, result_picture, shows_scores
from bot.art.lettering import legible
from engine.rules.card_file import load_card_file


def result(names, winner=0, game="cyclemental"):
    return result_picture(game, "Cyclémental", winner, [(name, "3 Qi") for name in names], "34 turns")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("Nguyễn", "Nguyễn"),
        ("X", "X"),
        ("42", "42"),
        ("🔥 Ana 👩\u200d🚀\ufe0f", "Ana"),
        ("\U0001d4d0\U0001d4f7\U0001d4ea", "Ana"),
        ("Ana\nBo\u202e\x00\ud800", "Ana Bo"),
        ("X" + "\u0336\u0353" * 40 + "q", "Xq"),
        ("李小龍", ""),
        ("李小龍_7", ""),
        ("李小龍 TV", ""),
        ("محمد", ""),
        ("🔥 (2)", ""),
        ("(🔥)", ""),
        ("\u3164", ""),
        ("", ""),
    ],
)
def test_a_name_keeps_what_can_be_drawn_or_is_left_to_the_message(name, shown):
    assert legible(name) == shown
    assert shows_scores(["Bo", name]) == bool(shown)
    assert result(["Bo", name], winner=1) == result(["Bo", shown], winner=1)


@pytest.mark.parametrize("name", ["李小龍", "محمد"])
def test_a_winner_whose_name_cannot_be_drawn_is_given_no_other(name, written):
    result(["Bo", name], winner=1)
    champion_picture("cyclemental", "Game night", name, "9 players")
    assert written == ["Cyclémental · 34 turns", "Victory!", "Game night", "Champion!", "9 players"]


def test_the_champions_banner_names_them(written):
    picture = champion_picture("spellcraft", "Game night", "Zoë", "9 players")
    assert written == ["Game night", "Zoë", "CHAMPION", "9 players"]
    assert Image.open(BytesIO(picture)).width == 768


def test_a_name_of_any_length_is_cut_short():
    assert result(["W" * 100_000, "Bo"]) == result(["W" * 100, "Bo"])


@pytest.mark.parametrize("seats", range(2, 7))
def test_every_seat_and_every_outcome_shows(seats):
    names = ["Ana"] * seats
    pictures = [result(names, winner) for winner in (None, *range(seats))]
    pictures.append(result([*names[1:], "Bo"]))
    assert len(set(pictures)) == seats + 2
    assert {Image.open(BytesIO(picture)).width for picture in pictures} == {768}


def test_each_game_has_its_own_banner_and_a_third_gets_one():
    assert len({result(["Ana", "Bo"], game=game) for game in ("cyclemental", "spellcraft", "third")}) == 3


@pytest.mark.parametrize("winner", [-1, 2])
def test_a_winner_who_has_no_seat_is_refused(winner):
    with pytest.raises(ValueError, match="there are 2 seats"):
        result(["Ana", "Bo"], winner)


def test_the_cycle_shows_which_way_each_arrow_points():
    beats = load_card_file("cyclemental").beats
    turned = {name: [other for other in beats if name in beats[other]] for name in beats}
    assert cycle_picture(beats, str) != cycle_picture(turned, str)


def test_the_cycle_draws_other_elements_too():
    picture = cycle_picture({"rock": ["scissors"], "scissors": ["paper"]}, str)
    assert Image.open(BytesIO(picture)).size == (768, 720)
    assert picture != cycle_picture({}, str)
