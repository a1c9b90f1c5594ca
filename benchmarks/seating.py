"""A night's draw against a random one, and against one that ignores points."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.core.game import PLAYERS
from engine.night import scoring
from engine.night.draw import Seating, draw, meetings, table_sizes

Draw = Callable[[Mapping[int, float], Sequence[int], Seating, Random], Seating]

# Players, table size and rounds.
_NIGHTS = ((8, 2, 3), (16, 2, 4), (8, 4, 3), (14, 4, 3), (14, 4, 5), (24, 6, 3), (60, 4, 3), (60, 4, 8))


class Figures(NamedTuple):
    """Of one night."""

    repeats: int  # meetings of a pair after its first
    unfair_first_seats: int  # those that would have to change hands for all to have had as many
    points_apart: float  # between a table's best and worst player, from the second round on
    several_unbeaten: bool


def at_random(points: Mapping[int, float], sizes: Sequence[int], earlier: Seating, chance: Random) -> Seating:
    queue = chance.sample(list(points), len(points))
    return [[queue.pop() for _ in range(size)] for size in sizes]


def ignoring_points(
    points: Mapping[int, float], sizes: Sequence[int], earlier: Seating, chance: Random
) -> Seating:
    return draw(dict.fromkeys(points, 0), sizes, earlier, chance)


def play_night(players: int, size: int, rounds: int, chance: Random, drawing: Draw) -> Figures:
    """Every table's places are decided by lot."""
    tables: Seating = []
    points = dict.fromkeys(range(players), 0.0)
    wins: Counter[int] = Counter()
    apart = []
    for round_ in range(rounds):
        drawn = drawing(points, table_sizes(players, size, PLAYERS), tables, chance)
        tables += drawn
        for table in drawn:
            if round_:
                apart.append(max(points[one] for one in table) - min(points[one] for one in table))
            places = chance.sample(range(len(table)), len(table))
            wins[table[places.index(0)]] += 1
            for seat, player in enumerate(table):
                points[player] += scoring.points(places, seat)
    repeats = sum(count - 1 for count in meetings(tables).values())
    unbeaten = sum(count == rounds for count in wins.values())
    return Figures(repeats, _unfair_first_seats(tables, players), fmean(apart), unbeaten > 1)


def _unfair_first_seats(tables: Seating, players: int) -> int:
    firsts = Counter(table[0] for table in tables)
    least, most = len(tables) // players, -(-len(tables) // players)
    over = sum(max(firsts[player] - most, 0) for player in range(players))
    under = sum(max(least - firsts[player], 0) for player in range(players))
    return max(over, under)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=100, help="of each kind")
    nights = parser.parse_args().nights
    for players, size, rounds in _NIGHTS:
        for drawing in (at_random, ignoring_points, draw):
            began = time.process_time()
            found = [play_night(players, size, rounds, Random(seed), drawing) for seed in range(nights)]
            means = (round(fmean(column), 2) for column in zip(*found, strict=True))
            row = {"players": players, "table_size": size, "rounds": rounds, "draw": drawing.__name__}
            row |= dict(zip(Figures._fields, means, strict=True))
            row["ms_a_round"] = round((time.process_time() - began) / nights / rounds * 1000, 1)
            print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main()
