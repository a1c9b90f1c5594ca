"""Whether the review is right: `python -m benchmarks.review {calibration,mistakes} GAME [--deals N]`.

All games are dealt from seeds that fitting never used, and the same options always give the same counts.
A run with `--json` prints one line a deal, and `--sum FILE` adds up such lines, so that a long run can be
made in parts with `--seed`.
"""

import argparse
import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev

from benchmarks.strength import FIRST_SEED, wilson
from engine.coach.review import Moment, review
from engine.coach.survey import survey
from engine.computers import LEVELS, REMEMBERS, Level, choose, interjection
from engine.core.events import Event
from engine.core.game import PLAYERS, State, View
from engine.core.moves import Move
from engine.games import GAMES
from engine.records import Record
from engine.rules.resolved import standard_rules

PLAYOUTS = 1000
BINS = 10


def play_out(state: State, levels: Sequence[Level], rng: Random, events: list[Event[str]]) -> Iterator[Move]:
    while awaited := state.awaited():
        level = levels[awaited[0]]
        move = interjection(state, levels) or choose(
            state.view(awaited[0], events if level in REMEMBERS else ()), level, rng
        )
        events += state.apply(move)
        yield move


def recorded_game(game: str, levels: Sequence[Level], seed: int) -> Record:
    rules = standard_rules(game)
    state, opening = GAMES[game].deal(rules, len(levels), seed)
    moves = [str(move) for move in play_out(state, levels, Random(f"computers {seed}"), list(opening))]
    return Record(GAMES[game], rules, seed, len(levels), moves)


def calibration(game: str, seed: int) -> dict:
    """For each size of table, one seat's chance at the start of every turn, and whether it won."""
    found, win_chance = {}, GAMES[game].heuristics.win_chance
    for players in PLAYERS:
        state, _ = GAMES[game].deal(standard_rules(game), players, seed)
        foretold = [(seed % players, win_chance(state, seed % players))]
        judged = 0
        for _ in play_out(state, ["normal"] * players, Random(f"computers {seed}"), []):
            if state.turns > judged and (view := state.view(None)).phase == "turn":
                judged, alive = state.turns, [seat for seat in range(players) if seat not in view.out]
                seat = alive[Random(f"{seed} {judged}").randrange(len(alive))]
                foretold.append((seat, win_chance(state, seat)))
        winner = state.result().winner
        found[players] = [(round(chance, 3), int(seat == winner)) for seat, chance in foretold]
    return found


def sum_calibration(deals: Sequence[dict]) -> Iterator[str]:
    """The error is the mean distance between a tenth's chances and its wins, weighted by its positions."""
    for players in deals[0]:
        bins = defaultdict(list)
        for deal in deals:
            for chance, won in deal[players]:
                bins[min(int(chance * BINS), BINS - 1)].append(chance - won)
        positions = sum(map(len, bins.values()))
        error = sum(abs(sum(misses)) for misses in bins.values()) / positions
        yield f"{players} players: off by {100 * error:.1f} points ({positions} turns, {len(deals)} games)"


def true_gap(view: View, moment: Moment, seed: int) -> float:
    """How much more often the review's move wins than the one played, with normal playing to the very end."""
    deal, lead = GAMES[view.rules.game].heuristics.imagine(view), 0
    for playout in range(PLAYOUTS):
        imagined = deal(Random(f"truth {seed} {playout}"))
        for move, sign in ((moment.other, 1), (moment.decision.played, -1)):
            state = imagined.clone()
            state.apply(move)
            for _ in play_out(state, ["normal"] * view.players, Random(playout), []):
                pass
            lead += sign * (state.result().winner == view.seat)
    return lead / PLAYOUTS


def mistakes(game: str, seed: int, check_every: int) -> dict:
    """Each level plays the same deal from the same seat against normals, at a table of two or of four."""
    players = (2, 4)[seed % 2]
    seat, found = seed // 2 % players, {}
    for level in LEVELS:
        record = recorded_game(game, [level if other == seat else "normal" for other in range(players)], seed)
        began = time.process_time()
        reviewed = asyncio.run(review(record, seat))
        seconds, surveyed = time.process_time() - began, survey(record, seat)
        checked = [
            one
            for one in reviewed.mistakes
            if Random(f"{seed} {level} {one.decision.number}").random() * check_every < 1
        ]
        found[level] = {
            "players": players,
            "seconds": round(seconds, 2),
            "decisions": reviewed.decisions,
            "mistakes": len(reviewed.mistakes),
            "gaps": [
                (round(one.gap.mean, 3), true_gap(surveyed.view(one.decision), one, seed)) for one in checked
            ],
        }
    return found


def sum_mistakes(deals: Sequence[dict]) -> Iterator[str]:
    yield f"{len(deals)} deals"
    for level in LEVELS:
        counts = [deal[level]["mistakes"] for deal in deals]
        margin = 1.96 * stdev(counts) / sqrt(len(counts)) if len(counts) > 1 else float("inf")
        share = sum(counts) / sum(deal[level]["decisions"] for deal in deals)
        yield f"{level}: {fmean(counts):.2f} ± {margin:.2f} mistakes a game, {share:.1%} of choices"
    reviews = [deal[level] for deal in deals for level in LEVELS]
    if gaps := [gap for one in reviews for gap in one["gaps"]]:
        worse = sum(true > 0 for _, true in gaps)
        low, high = wilson(worse, len(gaps))
        yield f"Really worse: {worse} of {len(gaps)}, {worse / len(gaps):.0%} ({low:.0%} to {high:.0%})"
        said, true = (100 * fmean(column) for column in zip(*gaps, strict=True))
        yield f"Their mean cost: {said:.1f} points by the review, and {true:.1f} when played out"
    if seconds := [one["seconds"] for one in reviews if one["players"] == 4]:
        yield f"CPU time with four players: median {median(seconds):.1f} s, at most {max(seconds):.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the win chance, or the mistakes that reviews find.")
    parser.add_argument("part", choices=("calibration", "mistakes"))
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--deals", type=int, help="by default 1,000 for calibration and 40 for mistakes")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="the first deal's seed")
    parser.add_argument("--check-every", type=int, default=1, metavar="N", help="play out one mistake in N")
    parser.add_argument("--json", action="store_true", help="print each deal's counts, and no summary")
    parser.add_argument("--sum", type=Path, metavar="FILE", help="sum up the lines of earlier runs instead")
    args = parser.parse_args()
    calibrating = args.part == "calibration"
    seeds = range(args.seed, args.seed + (args.deals or (1000 if calibrating else 40)))
    deals: Iterable[dict]
    if args.sum:
        deals = map(json.loads, args.sum.read_text("utf-8").splitlines())
    elif calibrating:
        deals = (calibration(args.game, seed) for seed in seeds)
    else:
        deals = (mistakes(args.game, seed, args.check_every) for seed in seeds)
    lines = (
        map(json.dumps, deals)
        if args.json
        else (sum_calibration if calibrating else sum_mistakes)(list(deals))
    )
    for line in lines:
        print(line, flush=True)


if __name__ == "__main__":
    main()
