"""Who sits with whom in a round, and who goes first."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from random import Random

Seating = list[list[int]]  # for each table, its players in seat order

_SWAPS = 4000  # tens of milliseconds at worst, on the event loop
# What each flaw of a table costs. Any earlier meeting, and a first seat out of turn, cost 1.
_REPEATED_PAIR = 12
_POINTS_APART = 4 / 60  # between its best and its worst player; a win in a duel puts them 60 apart
_FIRST_SLACK = 2.0  # how much worse a swap may typically be; it falls to nothing as the search goes on


def table_sizes(players: int, wanted: int, allowed: Collection[int]) -> list[int]:
    """Sizes that differ by one at most and lie nearest to `wanted`. Anyone left over has a bye."""
    for seated in range(players, 1, -1):
        splits = [
            [seated // tables + (table < seated % tables) for table in range(tables)]
            for tables in range(seated // 2, 0, -1)
        ]
        if playable := [sizes for sizes in splits if set(sizes) <= set(allowed)]:
            return min(playable, key=lambda sizes: abs(seated / len(sizes) - wanted))
    return []


def draw(points: Mapping[int, float], sizes: Sequence[int], earlier: Seating, chance: Random) -> Seating:
    """Seat the players in `points` so that few meet again, and then so that tables are of similar points.

    `earlier` holds every table of the rounds before. A bye is a table of one.
    """
    byes = Counter(table[0] for table in earlier if len(table) == 1)
    played = [table for table in earlier if len(table) > 1]
    firsts = Counter(table[0] for table in played)
    waited: Counter[int] = Counter()
    for table in played:
        waited.update({player: seat for seat, player in enumerate(table)})

    queue = sorted(chance.sample(list(points), len(points)), key=lambda player: -byes[player])
    seated, resting = queue[: sum(sizes)], queue[sum(sizes) :]
    seated.sort(key=lambda player: -points[player])
    tables = [[seated.pop(0) for _ in range(size)] for size in sizes]
    tables = _improved(tables, points, meetings(played), firsts, chance)
    for table in tables:
        table.sort(key=lambda player: (firsts[player], -waited[player]))
    return tables + [[player] for player in resting]


def meetings(tables: Iterable[Sequence[int]]) -> Counter[tuple[int, int]]:
    """How often each pair has shared a table, the lower number first."""
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def _improved(
    tables: Seating,
    points: Mapping[int, float],
    met: Counter[tuple[int, int]],
    firsts: Counter[int],
    chance: Random,
) -> Seating:
    """The cheapest seating that simulated annealing finds by swapping players between tables."""
    if len(tables) < 2:
        return tables
    fewest = min(firsts[player] for table in tables for player in table)

    def cost(table: list[int]) -> float:
        before = [met[pair] for pair in combinations(sorted(table), 2) if pair in met]
        scores = [points[player] for player in table]
        unfair_first = min(firsts.get(player, 0) for player in table) - fewest
        apart = max(scores) - min(scores)
        return _REPEATED_PAIR * len(before) + sum(before) + _POINTS_APART * apart + unfair_first

    costs = [cost(table) for table in tables]
    best, least = tables[:], sum(costs)
    for swap in range(_SWAPS):
        flawed = [index for index, flaw in enumerate(costs) if flaw]
        if not flawed:
            break
        one = chance.choice(flawed) if chance.random() < 0.7 else chance.randrange(len(tables))
        other = (one + chance.randrange(1, len(tables))) % len(tables)
        here, there = tables[one][:], tables[other][:]
        left, right = chance.randrange(len(here)), chance.randrange(len(there))
        here[left], there[right] = there[right], here[left]
        after = cost(here), cost(there)
        slack = chance.expovariate(1) * _FIRST_SLACK * (1 - swap / _SWAPS)
        if sum(after) <= costs[one] + costs[other] + slack:
            tables[one], tables[other] = here, there
            costs[one], costs[other] = after
            if sum(costs) < least:
                best, least = tables[:], sum(costs)
    return best
