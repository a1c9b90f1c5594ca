"""Refresh the findings in playtests.md: run each block of commands, and rewrite the table beneath it.

From the project's folder: python -m tools.findings [WORD], where WORD picks the blocks that hold it.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

from engine.playtest.estimates import Estimate

PAGE = Path(__file__).parents[1] / "docs" / "playtests.md"
BLOCK = re.compile(r"(```sh\n(?P<commands>(?:cyclemental playtest .*\n)+)```\n\n)(?:\|.*\n)+")

GENERAL = {
    "Median turns": "spreads.turns.median",
    "Average turns": "figures.turns",
    "Moves, passes included": "figures.moves",
    "Draws": "figures.draws",
    "1st seat wins": "seats.0",
    "Last seat wins": "seats.-1",
    "One normal among easy wins": "side_matches.easy",
    "Comebacks": "figures.comebacks",
}
ROWS = {
    "cyclemental": GENERAL
    | {
        "Qi taken, not drawn": "figures.qi_taken",
        "Qi taken by attack": "breakdowns.qi_sources.parts.attack",
        "Qi taken by Qi Mastery": "breakdowns.qi_sources.parts.qi-mastery",
        "Attacks": "figures.attacks",
        "Attacks countered": "figures.attacks_countered",
        "Nullifies, Petrifies, Deflects": "figures.responses",
        "First to a last call wins": "figures.first_call_wins",
        "Freeze streak of 3 or more": "figures.long_freezes",
    },
    "spellcraft": GENERAL
    | {
        "First one out, on turn": "figures.first_out",
        "Turns left after that": "figures.first_out_waits",
        "Damage from Energy": "breakdowns.damage_sources.parts.energy",
        "Damage soaked": "figures.soaked",
        "Cosmic events": "figures.events",
    },
}


def run(command: str) -> Any:
    print(command, file=sys.stderr)
    words = [sys.executable, "-m", "bot", *shlex.split(command)[1:], "--json"]
    return json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)


def cell(variant: Any, differences: Any, path: str) -> str:
    found = variant
    for key in path.split("."):
        found = found[int(key)] if isinstance(found, list) else found.get(key)
        if found is None:
            return "–"
    difference = differences.get(path.replace("seats.-1", f"seats.{variant['players'] - 1}"), {})
    return f"**{Estimate(**found)}**" if difference.get("significant") else str(Estimate(**found))


def refreshed(block: re.Match[str]) -> str:
    if not all(word in block["commands"] for word in sys.argv[1:]):
        return block[0]
    reports = [run(command) for command in block["commands"].splitlines()]
    rows = ROWS[reports[0]["game"]]
    columns = [["", "---", *rows]]
    for report in reports:
        compared = {each["variant"]: each["differences"] for each in report["comparisons"]}
        for place, variant in enumerate(report["variants"]):
            heading = variant["name"] if compared or variant["rules"] else f"{variant['players']} players"
            cells = [cell(variant, compared.get(place, {}), path) for path in rows.values()]
            columns.append([heading, "---", *cells])
    return block[1] + "".join(f"| {' | '.join(row)} |\n" for row in zip(*columns, strict=True))


if __name__ == "__main__":
    PAGE.write_text(BLOCK.sub(refreshed, PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
