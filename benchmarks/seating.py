"""A night's draw against a random one: repeated opponents, and first seats taken out of turn."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean

from engine.core.game import PLAYERS
from engine.night.draw import Seating, draw, meetings, table_sizes

Draw = Callable[[Sequence[int], Sequence[int], Seating, Random], Seating]

_NIGHTS = ((8, 4, 3), (14, 4, 3), (14, 4, 5), (24, 6, 3), (60, 4, 3), (60, 4, 8))  # players, size, rounds


def at_random(players: Sequence[int], sizes: Sequence[int], earlier: Seating, chance: Random) -> Seating:
    queue = chance.sample(players, len(players))
    return [[queue.pop() for _ in range(size)] for size in sizes]


def seat_rounds(players: int, size: int, rounds: int, chance: Random, drawing: Draw = at_random) -> Seating:
    tables: Seating = []
    for _ in range(rounds):
        tables += drawing(range(players), table_sizes(players, size, PLAYERS), tables, chance)
    return tables


def flaws(tables: Seating, players: int) -> tuple[int, int]:
    """Meetings of a pair after its first, and first seats that would have to change hands to be even."""
    firsts = Counter(table[0] for table in tables)
    least, most = len(tables) // players, -(-len(tables) // players)
    over = sum(max(firsts[player] - most, 0) for player in range(players))
    under = sum(max(least - firsts[player], 0) for player in range(players))
    return sum(count - 1 for count in meetings(tables).values()), max(over, under)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=50, help="of each kind")
    nights = parser.parse_args().nights
    for players, size, rounds in _NIGHTS:
        row: dict[str, float] = {"players": players, "table_size": size, "rounds": rounds}
        for name, drawing in (("random", at_random), ("drawn", draw)):
            began = time.process_time()
            found = [
                flaws(seat_rounds(players, size, rounds, Random(n), drawing), players) for n in range(nights)
            ]
            row[f"{name}_repeats"] = round(fmean(repeats for repeats, _ in found), 2)
            row[f"{name}_unfair_first_seats"] = round(fmean(unfair for _, unfair in found), 2)
        row["ms_a_round"] = round((time.process_time() - began) / nights / rounds * 1000, 1)
        print(json.dumps(row))


if __name__ == "__main__":
    main()
