"""Who sits with whom in a round, and who goes first."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from random import Random

Seating = list[list[int]]  # for each table, its players in seat order

_SWAPS = 4000  # tens of milliseconds at worst, on the event loop
_SLACK = 1.5
_REPEAT = 8  # what a repeated opponent weighs, against 1 for each earlier meeting or unfair first seat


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


def draw(players: Sequence[int], sizes: Sequence[int], earlier: Seating, chance: Random) -> Seating:
    """`earlier` holds every table of the rounds before. A bye is a table of one."""
    byes = Counter(table[0] for table in earlier if len(table) == 1)
    played = [table for table in earlier if len(table) > 1]
    firsts = Counter(table[0] for table in played)
    waited: Counter[int] = Counter()
    for table in played:
        waited.update({player: seat for seat, player in enumerate(table)})

    queue = sorted(chance.sample(players, len(players)), key=lambda player: -byes[player])
    tables = [[queue.pop(0) for _ in range(size)] for size in sizes]
    tables = _mixed(tables, meetings(played), firsts, chance)
    for table in tables:
        table.sort(key=lambda player: (firsts[player], -waited[player]))
    return tables + [[player] for player in queue]


def meetings(tables: Iterable[Sequence[int]]) -> Counter[tuple[int, int]]:
    """How often each pair has shared a table, the lower number first."""
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def _mixed(tables: Seating, met: Counter[tuple[int, int]], firsts: Counter[int], chance: Random) -> Seating:
    """The best seating found by swapping players. Slightly worse swaps are kept too, to leave dead ends."""
    if len(tables) < 2:
        return tables
    fewest = min(firsts[player] for table in tables for player in table)

    def cost(table: list[int]) -> int:
        before = [met[pair] for pair in combinations(sorted(table), 2) if pair in met]
        return _REPEAT * len(before) + sum(before) + min(firsts.get(player, 0) for player in table) - fewest

    costs = [cost(table) for table in tables]
    best, least = tables[:], sum(costs)
    for _ in range(_SWAPS):
        flawed = [index for index, flaw in enumerate(costs) if flaw]
        if not flawed:
            break
        one = chance.choice(flawed) if chance.random() < 0.7 else chance.randrange(len(tables))
        other = (one + chance.randrange(1, len(tables))) % len(tables)
        here, there = tables[one][:], tables[other][:]
        left, right = chance.randrange(len(here)), chance.randrange(len(there))
        here[left], there[right] = there[right], here[left]
        after = cost(here), cost(there)
        if sum(after) <= costs[one] + costs[other] + chance.expovariate(1 / _SLACK):
            tables[one], tables[other] = here, there
            costs[one], costs[other] = after
            if sum(costs) < least:
                best, least = tables[:], sum(costs)
    return best
