"""The share of hard's moves that get a search, when many tables of hard computers play at once."""

import argparse
import asyncio
import json
import time
from contextlib import closing
from random import Random

from engine.computers import Thinker
from engine.games import GAMES
from engine.rules.resolved import standard_rules

_DELAY, _PATIENCE = 1.5, 1.4  # as at a table with the default COMPUTER_DELAY


async def _table(thinker: Thinker, number: int, until: float) -> None:
    """Computers alone, so one is always thinking: more than any table with people asks for."""
    dice, game = Random(number), [*GAMES.values()][number % len(GAMES)]
    await asyncio.sleep(dice.random() * _DELAY)
    while time.monotonic() < until:
        state, opening = game.deal(standard_rules(game.name), 3, dice.getrandbits(64))
        events = [*opening]
        while state.awaited() and (began := time.monotonic()) < until:
            events += state.apply(
                await thinker.think(state.view(state.awaited()[0], events), "hard", _PATIENCE)
            )
            await asyncio.sleep(began + _DELAY - time.monotonic())


async def measure(tables: int, seconds: float, workers: int) -> dict[str, float]:
    with closing(Thinker(workers)) as thinker:
        thinker.warm()
        await asyncio.sleep(3)
        until = time.monotonic() + seconds
        await asyncio.gather(*(_table(thinker, number, until) for number in range(tables)))
    share = thinker.searched / max(thinker.hard_moves, 1)
    return {"tables": tables, "moves": thinker.hard_moves, "searched": round(share, 3)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[10, 50])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    for tables in options.tables:
        print(json.dumps(asyncio.run(measure(tables, options.seconds, options.workers))))


if __name__ == "__main__":
    main()
