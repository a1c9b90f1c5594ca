"""What pictures cost: `python -m benchmarks.pictures [--json]`."""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from bot.art import Face, card_picture, cycle_picture, hand_picture, result_picture, warm
from bot.screens.components import pictures
from engine.rules.card_file import load_card_file
from engine.rules.resolved import standard_rules

Drawing = Callable[[], bytes]


def held_faces(game: str) -> list[Face]:
    return pictures.hand_faces(standard_rules(game))


def _measure(drawings: Iterable[Drawing]) -> dict[str, float]:
    times, sizes = [], []
    for draw in drawings:
        start = time.perf_counter()
        sizes.append(len(draw()) / 1000)
        times.append((time.perf_counter() - start) * 1000)
    figures = statistics.median(times), statistics.median(sizes), max(sizes)
    return {name: round(figure, 1) for name, figure in zip(("ms", "kb", "max_kb"), figures, strict=True)}


def run(rounds: int) -> dict[str, dict[str, float]]:
    """Median time and file size of each kind of picture. No two cards of a hand are alike."""
    chance, faces = random.Random(1), held_faces("cyclemental")

    def hands(size: int) -> list[Drawing]:
        dealt = ([(face, 1) for face in chance.sample(faces, size)] for _ in range(rounds))
        return [partial(hand_picture, groups) for groups in dealt]

    # A price shows on combos alone, so a new one makes the same face miss the cache.
    unseen = [[(replace(face, price=n + 1), 1) for face in chance.sample(faces, 10)] for n in range(10)]
    figures = {"hand_10_cold": _measure(partial(hand_picture, groups) for groups in unseen)}
    both = faces + held_faces("spellcraft")
    figures["warm_both_games"] = {"ms": _measure([lambda: warm(both) or b""])["ms"]}
    figures |= {f"hand_{size}": _measure(hands(size)) for size in (5, 8, 10, 20, len(faces))}
    figures["card_cold"] = _measure(partial(card_picture, face) for face in faces)
    figures["cycle_cold"] = _measure([partial(cycle_picture, load_card_file("cyclemental").beats, str.title)])
    rows = [(f"Player {seat + 1}", f"{seat % 4} Qi") for seat in range(6)]
    figures["result"] = _measure(
        partial(result_picture, "cyclemental", "Cyclémental", seat, rows, "34 turns") for seat in range(6)
    )
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=run.__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args()
    figures = run(rounds=100)
    if args.json:
        print(json.dumps(figures))
        return
    print(f"{'picture':<16}{'median ms':>11}{'median KB':>11}{'most KB':>11}")
    for name, row in figures.items():
        print(f"{name:<16}" + "".join(f"{figure:>11.1f}" for figure in row.values()))


if __name__ == "__main__":
    main()
