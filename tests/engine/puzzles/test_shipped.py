"""The shipped puzzles, and the search that proves them."""

import json
import random
from collections import Counter
from datetime import UTC, datetime
from math import inf
from statistics import mean

import pytest

from engine.games.cyclemental import CYCLEMENTAL
from engine.lesson import LEARNER, Attempt
from engine.puzzles.daily import Puzzle, begins_at, day_at, is_stopped, puzzle_lesson, shipped_records
from engine.puzzles.solver import Solver
from engine.records import read_record
from engine.rules.resolved import standard_rules
from tools import puzzles as tool

RULES = standard_rules("cyclemental")
DECK = ["wood"] * 6


def shipped():
    return [puzzle_lesson(number).exercises[0] for number in range(1, len(shipped_records()) + 1)]


def position(own, *rivals, deck=DECK):
    return {"hands": [hand.split() for hand in (own, *rivals)], "deck": deck}


def plays_needed(given, trusts_luck=False):
    return Solver(trusts_luck).plays_needed(CYCLEMENTAL.set_up(RULES, given, 0))


def test_there_are_whole_weeks_of_different_puzzles_for_over_a_year():
    hands = {json.dumps(puzzle.position["hands"]) for puzzle in shipped()}
    assert len(hands) == len(shipped_records()) >= 366
    assert len(hands) % 7 == 0


def test_every_main_line_is_a_record_that_reaches_three_qi_within_the_first_turn():
    for line in shipped_records():
        state, _ = read_record(line.encode()).replay()
        assert state.qi[LEARNER] >= 3, line
        assert state.turns == 0, line
        assert "freeze" not in line


def test_every_puzzle_is_proved_and_takes_two_to_four_plays():
    for puzzle in shipped():
        proved = tool.prove(dict(puzzle.position))
        assert proved, puzzle
        assert 2 <= len(proved.plays) == puzzle.plays <= 4, puzzle


def test_puzzles_get_harder_through_the_week_and_vary():
    by_weekday = [[puzzle.plays for puzzle in shipped()[day::7]] for day in range(7)]
    assert puzzle_lesson(day_at(datetime(2027, 1, 4, tzinfo=UTC).timestamp())).exercises[0] in shipped()[::7]
    assert set(by_weekday[0]) == {2}
    assert min(by_weekday[6]) >= 3
    assert sorted(by_weekday, key=mean) == by_weekday
    first_plays = Counter(puzzle.solution[0].split()[1] for puzzle in shipped())
    assert len(first_plays) >= 6
    assert max(first_plays.values()) < first_plays.total() / 2


def test_the_solver_wins_against_random_defences_whatever_the_deck_holds():
    rng = random.Random(1)
    for puzzle in rng.sample(shipped(), 40):
        deck = rng.choices([card for card in RULES.copies if card not in ("qi", "freeze")], k=10)
        state, solver = CYCLEMENTAL.set_up(RULES, {**puzzle.position, "deck": deck}, 7), Solver(False)
        while state.qi[LEARNER] < 3:
            assert state.turns == 0, puzzle
            seat = rng.choice(state.awaited())
            state.apply(solver.best_move(state) if seat == LEARNER else rng.choice(state.legal(seat)))


def test_the_rivals_stop_every_other_first_idea_however_it_goes_on():
    rng = random.Random(2)
    for puzzle in rng.sample(shipped(), 20):
        right = tool.idea(CYCLEMENTAL.read_move(puzzle.solution[0]))
        for first in Attempt(CYCLEMENTAL, puzzle).state.legal(LEARNER):
            if tool.idea(first) != right:
                attempt = Attempt(CYCLEMENTAL, puzzle)
                attempt.play(first)
                while not is_stopped(attempt.state):
                    assert not attempt.is_solved, attempt.line
                    attempt.play(Solver().best_move(attempt.state))


@pytest.mark.parametrize(
    ("given", "plays"),
    [
        (position("qi qi fire", "qi"), 1),
        (position("qi qi fire", "qi wood"), inf),
        (position("qi qi fire fire", "qi wood wood"), 2),
        (position("qi qi fire fire", "qi wood water"), 2),
        (position("qi qi fire fire", "qi wood nullify"), inf),
    ],
)
def test_the_search_counts_plays_against_the_best_defence(given, plays):
    assert plays_needed(given) == plays


def test_a_win_that_needs_a_hidden_card_is_no_proof():
    lucky = position("qi qi red-pocket", "qi")
    assert plays_needed(lucky, trusts_luck=True) == 2
    assert plays_needed(lucky) == inf
    assert tool.prove(lucky) is None


def test_a_position_with_two_winning_first_plays_is_no_puzzle():
    assert plays_needed(two_ways := position("qi qi fire fire earth", "qi wood wood")) == 2
    assert tool.prove(two_ways) is None


def test_any_line_that_wins_is_accepted():
    attempt = Attempt(CYCLEMENTAL, Puzzle(position("qi qi fire earth", "qi"), ["0 attack fire @1", "1 pass"]))
    attempt.play(CYCLEMENTAL.read_move("0 attack earth @1"))
    assert attempt.is_solved


def test_the_puzzle_changes_at_midnight_utc_and_the_file_starts_again():
    midnight = datetime(2027, 3, 1, tzinfo=UTC).timestamp()
    assert day_at(midnight) == day_at(midnight - 1) + 1 == day_at(midnight + 86399)
    assert begins_at(day_at(midnight + 5)) == midnight
    assert puzzle_lesson(len(shipped_records()) + 3).exercises == puzzle_lesson(3).exercises
