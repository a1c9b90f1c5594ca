"""A playtest in a screenful of text."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

from engine.core.voice import listed
from engine.playtest.findings import Finding
from engine.playtest.lab import Report, left_out
from engine.playtest.variants import Variant

_WIDEST = 100


def setting(report: Report) -> list[str]:
    """Who played what, in a few phrases."""
    first, several = report.variants[0], len(report.variants) > 1
    if not report.lineup:
        games = f"{report.total_games:,} real game{'s' * (report.total_games != 1)}"
        if several:
            return [games, f"{len(report.variants)} groups by rules and players"]
        return [games, f"{first.players} players", f"rules: {first.name}"]
    return [
        f"{first.games:,} game{'s' * (first.games != 1)}{' for each set of rules' * several}",
        f"{first.players} players",
        f"{listed(dict.fromkeys(report.lineup))} computers",
        *([] if several else [f"rules: {first.name}"]),
        f"seed {report.seed}",
    ]


def summary(report: Report) -> str:
    width = max(40, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 24)).columns - 1))
    lines = textwrap.wrap(f"{report.game.card_file.title}: {', '.join(setting(report))}", width)
    if report.skipped:
        lines += textwrap.wrap(f"Left out: {left_out(report.skipped)}.", width)
    if len(report.variants) == 1:
        found = report.findings(report.variants[0])
    else:
        lines += ["", *_table(report.variants)]
        found = report.changes()
    lines += ["", *_bullets(found, width)] if found else []
    lines += ["", "Brackets hold 95% intervals. --html FILE and --json give every figure."]
    # A name from a rules file must not reach the terminal as a control sequence.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def _bullets(findings: Sequence[Finding], width: int) -> Iterator[str]:
    for finding in findings:
        text = f"{finding.headline} {finding.detail}"
        wrap = partial(textwrap.wrap, width=width, break_on_hyphens=False)
        yield from wrap(text, initial_indent="* ", subsequent_indent="  ")
        for point in finding.points:
            yield from wrap(point, initial_indent="  - ", subsequent_indent="    ")


def _table(variants: Sequence[Variant]) -> Iterator[str]:
    rows = [["Rules", "Games", "Median turns", "1st seat wins", "Comebacks"]]
    rows += [
        [
            variant.name,
            f"{variant.games:,}",
            str(variant.spreads["turns"].median),
            str(variant.seats[0]),
            str(variant.figures.get("comebacks", "")),
        ]
        for variant in variants
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
