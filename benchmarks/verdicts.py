"""The lab's verdicts on cards whose answer is known, and the CPU time that each playtest takes.

python -m benchmarks.verdicts [--seed N] [CARD ...]
"""

import argparse
import sys
import time
from typing import NamedTuple

from engine.games import GAMES
from engine.playtest.judging.verdicts import Call, verdict_finding
from engine.playtest.lab import Plan
from engine.rules_files import Preset, playable


class KnownCard(NamedTuple):
    definition: dict[str, object]
    right_calls: tuple[Call, ...]  # with four players


KNOWN = {
    "flood": KnownCard({"kind": "spell", "copies": 2, "effect": [{"draw": 6}]}, ("too strong",)),
    "twin": KnownCard({"kind": "spell", "copies": 4, "effect": [{"draw": 2}]}, ("within range",)),
    "dud": KnownCard(
        {"kind": "combo", "element": "fire", "price": 5, "effect": [{"draw": 1}]}, ("too weak",)
    ),
    "doom": KnownCard(
        {"kind": "spell", "copies": 2, "effect": [{"give_qi": 1}]}, ("within range", "too strong")
    ),
}
_GAMES = 1000  # the command's default


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cards", nargs="*", metavar="CARD", help=f"of {', '.join(KNOWN)}; default: all")
    parser.add_argument("--seed", type=int, default=0)
    args, game, wrong = parser.parse_args(), GAMES["cyclemental"], 0
    for key in args.cards or KNOWN:
        preset = Preset(key, playable(game, {"new": {key: KNOWN[key].definition}}))
        started = time.process_time()
        [[verdict]] = Plan(game, [preset], 4, ["normal"], _GAMES, args.seed).play(jobs=1).verdicts
        seconds, finding = time.process_time() - started, verdict_finding(verdict)
        is_right = verdict.call in KNOWN[key].right_calls
        wrong += not is_right
        print(
            f"{'right' if is_right else 'WRONG'}, {seconds:.0f} s of CPU: {finding.headline} {finding.detail}"
        )
        print("".join(f"  - {point}\n" for point in finding.points), flush=True)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
