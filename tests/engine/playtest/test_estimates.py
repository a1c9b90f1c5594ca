import math
import random
from collections import Counter

import pytest

from engine.core.tally import Tally
from engine.playtest.figures import estimates


def sums(games):
    tally = Tally()
    for x, y in games:
        tally.note("it", x, y)
    return tally.sums("it")


def wins(won, games):
    return sums([(game < won, 1) for game in range(games)])


@pytest.mark.parametrize(
    ("won", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)]
)
def test_one_trial_a_game_gets_wilsons_interval(won, games, low, high):
    found = estimates.fraction("", wins(won, games))
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)


def test_a_difference_of_fractions_gets_newcombes_interval():
    change, _ = estimates.difference(
        estimates.fraction("", wins(48, 80)), estimates.fraction("", wins(56, 70))
    )
    assert (change.value, change.low, change.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_a_mean_of_few_games_gets_students_interval():
    found = estimates.mean("", sums((turns, 1) for turns in (100, 200, 300, 400, 500)))
    assert found.value == 300
    assert found.high - 300 == pytest.approx(2.776 * 70.71, rel=0.01)


@pytest.mark.parametrize("freedom", [*range(1, 33), 60, 200])
def test_students_t_leaves_95_per_cent_of_its_density_inside(freedom):
    steps, t = 2000, estimates._student(freedom)
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)
    points = ((step + 0.5) * t / steps for step in range(steps))
    inside = 2 * t / steps * sum(scale * (1 + x * x / freedom) ** (-(freedom + 1) / 2) for x in points)
    assert inside == pytest.approx(0.95, abs=2e-5)


def test_one_game_gives_no_interval_for_a_mean_or_a_median():
    assert estimates.mean("", sums([(12, 1)])).low is None
    assert str(estimates.median("", {12: 1})) == "12"


def test_a_count_that_never_happened_is_not_called_impossible():
    assert estimates.mean("", Tally().sums("never").over(10)).high > 0.1


def test_the_median_lies_between_the_40th_and_61st_of_a_hundred_games():
    found = estimates.median("", Counter(range(1, 101)))
    assert found.low == 40
    assert found.value == 50.5
    assert found.high == 61


def test_plays_that_hang_together_count_as_one_game():
    alike = estimates.fraction("", sums([(50 * (game % 2), 50) for game in range(100)]))
    single = estimates.fraction("", wins(50, 100))
    assert (alike.low, alike.high) == pytest.approx((single.low, single.high), abs=0.003)


def test_intervals_cover_the_truth_95_times_in_100_when_games_differ():
    rng, covered = random.Random(1), 0
    for _ in range(600):
        games = [(rng.betavariate(1, 3), rng.randint(1, 12)) for _ in range(60)]
        found = estimates.fraction("", sums((sum(rng.random() < p for _ in range(n)), n) for p, n in games))
        covered += found.low <= 0.25 <= found.high
    assert 0.925 < covered / 600 < 0.975


def test_holms_correction_steps_down():
    assert estimates.corrected([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_an_edge_matches_the_binomial_test_and_needs_enough_games():
    assert estimates.chance_of_edge(wins(60, 100), 0.5) == pytest.approx(0.0569, abs=0.001)
    assert estimates.chance_of_edge(wins(29, 29), 0.5) == 1


def test_tallies_add_up_alike_in_any_order():
    parts = [Tally(games=1) for _ in range(3)]
    for turns, part in enumerate(parts):
        part.note_spread("turns", turns)
        part.note(("only", turns), 2, 3)
    forwards, backwards = Tally(), Tally()
    for first, last in zip(parts, reversed(parts), strict=True):
        forwards.add(first)
        backwards.add(last)
    assert forwards == backwards
    assert forwards.sums("turns") == (3, 3, 3, 5, 3, 3)
