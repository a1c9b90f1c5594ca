"""How often each level wins: `python -m benchmarks.strength [--only TEXT] [--scale X] [--seed N] [--json]`.

One challenger meets a table of another level. Every deal is played once with the challenger in each
seat, and a draw counts against it. The same options always give the same figures.
"""

import argparse
import json
import time
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import median
from typing import Literal

from engine.computers import REMEMBERS, Level, choose, interjection
from engine.games import GAMES
from engine.rules.resolved import standard_rules

# The computers were tuned on seeds below this one.
FIRST_SEED = 1_000_000


@dataclass(frozen=True)
class Match:
    game: str
    challenger: Level
    table: Level | Literal["random"]
    players: int
    games: int
    target: float | None = None

    def __str__(self) -> str:
        return f"{self.game}: {self.challenger} against {self.players - 1} {self.table}"


MATCHES = (
    Match("cyclemental", "easy", "random", 2, 4000),
    Match("cyclemental", "normal", "easy", 2, 4000),
    Match("cyclemental", "normal", "random", 2, 4000, 0.90),
    Match("spellcraft", "easy", "random", 2, 4000),
    Match("spellcraft", "normal", "easy", 2, 4000),
    Match("spellcraft", "normal", "random", 2, 4000, 0.98),
    Match("cyclemental", "hard", "normal", 2, 1000, 0.72),
    Match("cyclemental", "hard", "normal", 4, 600, 0.32),
    Match("spellcraft", "hard", "normal", 2, 2000, 0.55),
    Match("spellcraft", "hard", "normal", 4, 400, 0.29),
)


def play(match: Match, seed: int, seat: int, thinking: list[float]) -> bool:
    """Whether the challenger wins that deal from that seat. Notes the CPU time of each of its decisions."""
    state, opening = GAMES[match.game].deal(standard_rules(match.game), match.players, seed)
    events, rng = list(opening), Random(f"computers {seed} {seat}")
    levels = [match.challenger if other == seat else match.table for other in range(match.players)]
    while awaited := state.awaited():
        if unasked := interjection(state, levels):
            events += state.apply(unasked)
            continue
        level = levels[awaited[0]]
        view = state.view(awaited[0], events if level in REMEMBERS else ())
        start = time.process_time()
        move = choose(view, level, rng)
        if awaited[0] == seat and len(view.legal) > 1:
            thinking.append(time.process_time() - start)
        events += state.apply(move)
    result = state.result()
    return result is not None and result.winner == seat


def wilson(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    centre = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return centre - margin, centre + margin


def measure(match: Match, first_seed: int, scale: float) -> dict:
    deals = max(1, round(match.games * scale / match.players))
    thinking: list[float] = []
    wins = sum(
        play(match, seed, seat, thinking)
        for seed in range(first_seed, first_seed + deals)
        for seat in range(match.players)
    )
    games = deals * match.players
    return {
        "match": str(match),
        "games": games,
        "win_rate": wins / games,
        "interval": wilson(wins, games),
        "target": match.target,
        "median_think_ms": 1000 * median(thinking),
        "longest_think_ms": 1000 * max(thinking),
    }


def in_words(found: dict) -> str:
    (low, high), target = found["interval"], found["target"]
    line = f"{found['match']:38}{found['win_rate']:7.1%} ({low:.1%} to {high:.1%}) of {found['games']} games"
    if target:
        verdict = "met" if low >= target else "missed" if high < target else "within the interval"
        line += f"; target {target:.0%}: {verdict}"
    return f"{line}; thinks {found['median_think_ms']:.2f} ms, at most {found['longest_think_ms']:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="How often each computer level wins, with 95% intervals.")
    parser.add_argument("--only", default="", metavar="TEXT", help='such as "spellcraft: hard"')
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first deal's seed")
    parser.add_argument("--json", action="store_true", help="print one object a match")
    args = parser.parse_args()
    if not 0 < args.scale <= 1000:
        parser.error("--scale must be above 0 and at most 1000")
    matches = [match for match in MATCHES if args.only.lower() in str(match)]
    if not matches:
        parser.error(f"--only fits none of: {'; '.join(map(str, MATCHES))}")
    for match in matches:
        found = measure(match, args.seed, args.scale)
        print(json.dumps(found) if args.json else in_words(found), flush=True)


if __name__ == "__main__":
    main()
