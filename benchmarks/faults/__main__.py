"""python -m benchmarks.faults: the real bot under every kind of fault. Exits 1 if a promise is broken."""

import argparse
import asyncio
import sys
from pathlib import Path

from benchmarks.summary import show

from . import Plan, weather


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    parser.add_argument(
        "--seed", type=int, default=Plan.seed, help="for faults and people; deals stay secret"
    )
    parser.add_argument("--kills", type=int, default=Plan.kills)
    parser.add_argument("--rounds", type=int, default=Plan.rounds, help="of the host's other faults")
    parser.add_argument("--tables", type=int, choices=range(2, 101), metavar="2..100", default=Plan.tables)
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="a new folder for the database and the log"
    )
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} exists already")
    report = asyncio.run(weather(Plan(args.seed, args.tables, args.kills, args.rounds, directory=args.keep)))
    counts = {kind: len(lines) for kind, lines in report.findings.by_kind().items()}
    show(counts | report.figures | {"faults": dict(sorted(report.struck.items()))}, args.json)
    for kind, lines in report.findings.breaches().items():
        print(*(f"{kind}: {line}" for line in lines), sep="\n", file=sys.stderr)
    return int(any(counts.values()))


if __name__ == "__main__":
    sys.exit(main())
