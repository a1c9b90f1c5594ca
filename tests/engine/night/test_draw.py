from collections import Counter
from random import Random

import pytest

from benchmarks.seating import at_random, play_night
from engine.night.draw import draw, table_sizes

ANY = range(2, 7)


@pytest.mark.parametrize("wanted", ANY)
def test_everyone_sits_and_sizes_differ_by_one_at_most(wanted):
    for players in range(2, 61):
        sizes = table_sizes(players, wanted, ANY)
        assert sum(sizes) == players
        assert max(sizes) - min(sizes) <= 1
        assert set(sizes) <= set(ANY)
        assert players % wanted or set(sizes) == {wanted}


@pytest.mark.parametrize(
    ("players", "wanted", "sizes"), [(14, 4, [4, 4, 3, 3]), (5, 4, [5]), (6, 4, [3, 3]), (5, 2, [3, 2])]
)
def test_tables_are_as_near_to_the_wanted_size_as_they_can_be(players, wanted, sizes):
    assert table_sizes(players, wanted, ANY) == sizes


def test_only_rules_for_two_give_a_bye_and_nobody_has_two_before_all_have_had_one():
    earlier = []
    for _ in range(5):
        earlier += draw(dict.fromkeys(range(5), 0), table_sizes(5, 2, [2]), earlier, Random(1))
    assert Counter(table[0] for table in earlier if len(table) == 1) == dict.fromkeys(range(5), 1)


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(14, 4, 2), (16, 4, 3), (9, 3, 3), (8, 2, 4), (60, 4, 3)]
)
def test_nobody_meets_twice_where_that_is_possible_and_a_random_draw_does_worse(players, size, rounds):
    for seed in range(2):
        assert play_night(players, size, rounds, Random(seed), draw).repeats == 0
    assert sum(play_night(players, size, rounds, Random(seed), at_random).repeats for seed in range(3)) > 0


def test_where_repeats_cannot_be_avoided_eight_players_still_all_meet():
    meetings, pairs = 3 * 2 * 6, 28
    assert play_night(8, 4, 3, Random(0), draw).repeats == meetings - pairs


def test_eight_duellists_end_three_rounds_with_one_unbeaten_player():
    assert not any(play_night(8, 2, 3, Random(seed), draw).several_unbeaten for seed in range(20))


@pytest.mark.parametrize(("players", "size", "rounds"), [(4, 4, 8), (8, 4, 3), (14, 4, 3), (60, 4, 3)])
def test_the_first_seat_goes_round_before_anyone_has_it_again(players, size, rounds):
    assert play_night(players, size, rounds, Random(2), draw).unfair_first_seats == 0
