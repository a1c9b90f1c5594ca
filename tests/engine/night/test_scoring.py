import csv
import io
from itertools import product

import pytest

from engine.night import scoring
from engine.night.export import results_csv
from engine.night.state import Match, Night, Plan, Player, Round
from tests.engine.night.club import BRIEF


def night_of(*rounds, final=None, names=None):
    """Each table lists its players from first to last."""

    def played(tables, is_final=False):
        matches = [
            Match(0, list(t), dealt=True, outcome="played", places=list(range(len(t)))) for t in tables
        ]
        return Round(matches, 0, is_final)

    night = Night(1, 1, 1, Plan.of(BRIEF, "live", len(rounds), 4, bool(final), None), Player(), 0)
    night.rounds = [played(tables) for tables in rounds] + ([played([final], True)] if final else [])
    numbers = sorted({number for match in night.matches() for number in match.seats})
    night.players = {n: Player(n, names[n - 1] if names else f"P{n}") for n in numbers}
    return night


def order(night):
    return [score.player for score in scoring.standings(night)]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([0, 1], [70, 10]),
        ([2, 0, 3, 1], [30, 70, 10, 50]),
        ([0, 1, 1, 3, 4], [70, 47.5, 47.5, 25, 10]),
        ([0, None, 1], [70, 0, 40]),
        ([0], [40]),
    ],
)
def test_a_place_is_worth_the_share_of_the_table_that_it_beats(places, points):
    assert [scoring.points(places, seat) for seat in range(len(places))] == points


@pytest.mark.parametrize("size", range(2, 7))
def test_a_seat_averages_the_same_at_any_table_whatever_ties_there_are(size):
    for keys in product([(0,), (1,), (2,)], repeat=size):
        places = scoring.places_from(keys, ())
        assert sum(scoring.points(places, seat) for seat in range(size)) == size * scoring.AVERAGE


def test_a_stand_in_that_wins_finishes_ahead_of_nobody():
    assert scoring.places_from([(3, 0), (1, 5), (1, 2)], quitters={0}) == [None, 0, 1]


def test_ties_are_broken_by_wins_then_by_opponents_then_by_signing_up():
    assert order(night_of([(2, 1, 3)], [(3, 1, 2)])) == [2, 3, 1]
    assert order(night_of([(1, 5), (4, 2), (3, 6)], [(1, 6), (4, 3), (2, 5)])) == [4, 1, 2, 3, 5, 6]


def test_the_final_orders_its_players_and_one_who_misses_it_keeps_their_place_by_points():
    night = night_of([(1, 2, 3, 4, 5, 6)], final=(3, 2, 1))
    assert order(night) == [3, 2, 1, 4, 5, 6]
    night.current[0].places = [None, 0, 1]
    assert order(night) == [2, 1, 3, 4, 5, 6]
    assert [score.points for score in scoring.standings(night)][:3] == [58, 70, 46]


def test_someone_who_is_dropped_keeps_their_place_by_points_but_cannot_be_champion():
    night = night_of([(1, 2, 3)])
    night.players[1].presence = "removed"
    assert order(night) == [2, 1, 3]


def test_a_finalist_who_is_dropped_stays_ahead_of_those_who_scored_less():
    night = night_of([(1, 2, 3, 4, 5, 6)], final=(1, 2, 3))
    night.players[1].presence, night.current[0].places = "removed", [None, 0, 1]
    assert order(night) == [2, 3, 1, 4, 5, 6]
    assert [row["dropped"] for row in rows_of(night)] == ["", "", "yes", "", "", ""]


def rows_of(night):
    return list(csv.DictReader(io.StringIO(results_csv(night).decode("utf-8-sig"), newline="")))


def test_the_csv_has_a_row_for_each_player_with_every_game():
    first, _, _, last = rows_of(night_of([(1, 2), (3, 4)], final=(3, 1)))
    assert ",".join(first.values()) == "1,P3,70,1,10,2,1,1,70,played,1,1,1,,played,"
    assert last["name"] == "P4"
    assert last["round_1_place"] == "2"
    assert last["final_place"] == ""


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-2", "@SUM(A1)", " \t=cmd", "\uff1dA1", "007", "1/2", "1e5", "TRUE"]
)
def test_a_name_that_a_spreadsheet_would_misread_stays_text(name):
    assert rows_of(night_of([(1, 2)], names=[name, "Bo"]))[0]["name"] == f"'{name}"


@pytest.mark.parametrize("name", ['A "B", C', "a;=1", "李小龍", "2pac", "Ana\nBo", "Eve"])
def test_any_other_name_comes_back_as_it_was(name):
    assert rows_of(night_of([(1, 2)], names=[name, "Bo"]))[0]["name"] == name
