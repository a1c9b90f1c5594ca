"""python -m benchmarks.faults: the real bot under every kind of fault. Exits 1 if a promise is broken."""

import argparse
import math
import multiprocessing
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.summary import show

from . import Plan, Report, run_apart
from .planted import FAULTS

# Past 500 sessions the bot slows its own starts.
_MOST_KILLS_A_RUN = 200


def _added_up(reports: list[Report]) -> dict[str, object]:
    findings, figures, requests, struck = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    for report in reports:
        findings.update({kind: len(lines) for kind, lines in report.findings.by_kind().items()})
        figures.update(report.figures)
        requests.update(report.requests_struck)
        struck.update(report.struck)
    return {**findings, **figures, "requests_struck": dict(requests), "faults": dict(sorted(struck.items()))}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=Plan.seed, help="for faults and people; deals stay secret")
    add("--kills", type=int, default=Plan.kills, help="in all")
    add(
        "--runs",
        type=int,
        help=f"side by side, sharing the kills (default: one for each {_MOST_KILLS_A_RUN})",
    )
    add("--rounds", type=int, default=Plan.rounds, help="of the host's other faults, in each run")
    add(
        "--tables", type=int, choices=range(2, 101), metavar="2..100", default=Plan.tables, help="in each run"
    )
    add(
        "--gap", type=float, default=Plan.gap, help="most seconds from a restarted bot's first move to a kill"
    )
    add("--cold", action="store_true", help="start a new interpreter after every kill, not one in ten")
    add("--keep", type=Path, metavar="FOLDER", help="a new folder for the databases and the logs")
    add("--longest", type=float, default=Plan.longest, help="most seconds that one fault lasts")
    add("--patience", type=float, default=Plan.patience, help="seconds after which a table counts as stuck")
    add("--plant", choices=FAULTS, action="append", default=[], help="a fault for the audit to find")
    add("--json", action="store_true")
    args = parser.parse_args()
    runs = max(math.ceil(args.kills / _MOST_KILLS_A_RUN), 1) if args.runs is None else args.runs
    if not (1 <= runs <= 50 and args.kills >= 0 and args.rounds >= 0 and args.gap >= 0):
        parser.error("--runs is 1 to 50, and --kills, --rounds and --gap are at least 0")
    if args.longest <= 0 or args.patience <= 0:
        parser.error("--longest and --patience are above 0")
    if args.keep and args.keep.exists():
        parser.error(f"{args.keep} exists already")
    plans = [
        Plan(
            args.seed + run,
            args.tables,
            (args.kills + run) // runs,
            args.rounds,
            longest=args.longest,
            gap=args.gap,
            patience=args.patience,
            planted=args.plant,
            forking=Plan.forking and not args.cold,
            directory=args.keep and (args.keep / f"run-{run}" if runs > 1 else args.keep),
        )
        for run in range(runs)
    ]
    began = time.monotonic()
    with ProcessPoolExecutor(runs, multiprocessing.get_context("spawn")) as pool:
        reports = list(pool.map(run_apart, plans))
    show(_added_up(reports) | {"runs": runs, "seconds": round(time.monotonic() - began)}, args.json)
    breaches = [report.findings.breaches() for report in reports]
    for run, found in enumerate(breaches):
        for kind, lines in found.items():
            print(*(f"run {run}, {kind}: {line}" for line in lines), sep="\n", file=sys.stderr)
    return int(any(breaches))


if __name__ == "__main__":
    sys.exit(main())
