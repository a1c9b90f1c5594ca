from pathlib import Path

import pytest

from engine.games import GAMES
from engine.playtest.sweeps import Sweep, read_sweep
from engine.rules_files import read_rules_file
from tests.engine.playtest.pages import Page

BASE = """name = "Tithe"
head_start = [1]
[copies]
freeze = 1
[new.tithe]
kind = "spell"
copies = 2
effect = [{ give = 1 }, { draw = 1 }]
[new.blaze]
kind = "combo"
element = "fire"
price = 4
effect = [{ discard = 2 }]
"""


@pytest.mark.parametrize(
    ("text", "values", "card"),
    [
        ("Cards dealt = 3 .. 5", (3, 4, 5), None),
        ("hand_size=8,3..4", (8, 3, 4), None),
        ("nullify_anything=off,on", (False, True), None),
        ("cards.Red Pocket=0, 6", (0, 6), "red-pocket"),
        ("qi_in_play.3=5,6", (5, 6), None),
        ("head_start.2=0..1", (0, 1), None),
        ("head_start=0,2", ([1, 0, 0], [1, 2, 2]), None),
        ("head_start=[0, 1],[0,1,2]", ([0, 1, 0], [0, 1, 2]), None),
        ("copies.tithe=1,3", (1, 3), "tithe"),
        ("new.tithe.copies=1,3", (1, 3), "tithe"),
        ("new.tithe.draw=2,3", (2, 3), "tithe"),
        ("new.blaze.discard=1,3", (1, 3), "blaze"),
        ("new.blaze.price=2..3", (2, 3), "blaze"),
    ],
)
def test_a_sweep_sets_one_number_and_keeps_the_rules_beneath(text, values, card):
    sweep, variants = read_sweep(text, GAMES["cyclemental"], read_rules_file(BASE.encode(), None), 3)
    assert sweep == Sweep(name=text.partition("=")[0].strip(), values=values, base="Tithe", card=card)
    assert len({variant.rules for variant in variants}) == len(values)
    for variant in variants:
        assert variant.rules.copies["freeze"] == 1
        assert set(variant.rules.changes()["new"]) == {"tithe", "blaze"}


def test_each_value_has_the_figures_that_it_has_alone_and_a_place_in_the_charts(run, playtest):
    line = "spellcraft --players 2 --games 40 --levels normal,easy --jobs 1"
    found = playtest(f"{line} --rules quick --sweep head_start.1=1,20 --html page.html")
    even, lopsided = found["variants"]
    assert found["sweep"]["values"] == [1, 20]
    assert even["seats"] == playtest(f"{line} --rules quick")["variants"][0]["seats"]
    assert lopsided["seats"][1]["edge"] == "above"
    page = Page.at("page.html")
    for told in (
        "most even with head_start.1 = 1",
        "Seat edge: wins of the 1st seat",
        "--sweep head_start.1=1,20",
    ):
        assert told in page.text
    assert "2nd seat +" in run(f"playtest {line} --rules quick --sweep head_start.1=1,20")[1]


def test_a_sweep_of_a_new_card_keeps_the_name_as_typed_and_judges_that_card_alone(run):
    Path("base.toml").write_text(BASE)
    line = "cyclemental --players 2 --games 2 --jobs 1 --rules base.toml --sweep new.tithe.draw=1,2"
    _, out, _ = run(f"playtest {line} --html page.html")
    for told in (out, Page.at("page.html").text):
        assert "new.tithe.draw" in told
        assert "amounts." not in told
        assert "Tithe needs more games at 1 and 2" in told
        assert "Blaze needs" not in told


def test_a_card_swept_down_to_no_copies_or_a_single_value_still_gets_a_page(playtest):
    for values in ("0,2", "2", "0"):
        playtest(
            f"cyclemental --games 9 --levels normal,easy --sweep copies.freeze={values} --html page.html"
        )
        assert ("Freeze: wins if dealt" in Page.at("page.html").text) == (values != "0")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("hand_size", "NAME=A..B"),
        ("hand_size=,", "needs values"),
        ("hand_sze=3..4", 'Did you mean "hand_size"'),
        ("hand_size=5..3", "write 3..5"),
        ("hand_size=7..9", '--sweep at "9": hand_size must be a whole number from 3 to 8'),
        ("hand_size=3,3", "twice"),
        ("hand_size=1..999999999", "at most 30 values"),
        ("copies=1..2", "is not one number"),
        ("name=a,b", "is not one number"),
        ("copies.freez=1..2", 'Did you mean "freeze"'),
        ("copies.qi=3..4", "copies.qi = 3: Each of 4 players"),
        ("head_start.4=1..2", "from 0, which starts, to 3"),
        ("new.tithe.heal=1..2 --rules base.toml", 'has no "heal"'),
        ("hand_size=3..4 --sweep qi_to_win=2..3", "once each"),
        ("hand_size=3..4 --rules standard --rules aggressive", "once each"),
        ("hand_size=3..4 --records .", "--sweep is for computer games"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause_before_any_game(run, words, reason):
    Path("base.toml").write_text(BASE)
    status, out, err = run(f"playtest cyclemental --sweep {words}")
    assert status == 2
    assert not out
    assert reason in err
