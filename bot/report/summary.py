"""A playtest in a screenful of text."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

from engine.language import listed
from engine.playtest.figures.english import counted
from engine.playtest.figures.findings import Finding
from engine.playtest.figures.variants import Variant
from engine.playtest.lab import Report, left_out
from engine.playtest.sweeps import Sweep

_WIDEST = 100


def setting(report: Report) -> list[str]:
    """Who played what, in a few phrases."""
    first, several, sweep = report.variants[0], len(report.variants) > 1, report.sweep
    if not report.lineup:
        games = counted(report.total_games, "real game")
        if several:
            return [games, f"{len(report.variants)} groups by rules and players"]
        return [games, f"{first.players} players", f"rules: {first.name}"]
    return [
        counted(first.games, "game")
        + (f" for each value of {sweep.name}" if sweep else " for each set of rules" * several),
        f"{first.players} players",
        f"{listed(dict.fromkeys(report.lineup))} computers",
        *([f"rules: {sweep.base if sweep else first.name}"] if sweep or not several else []),
        f"seed {report.seed}",
    ]


def summary(report: Report) -> str:
    width = max(40, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 24)).columns - 1))
    lines = textwrap.wrap(f"{report.game.card_file.title}: {', '.join(setting(report))}", width)
    if report.skipped:
        lines += textwrap.wrap(f"Left out: {left_out(report.skipped)}.", width)
    verdicts = [finding for _, finding in report.judged_cards()]
    if report.sweep:
        blocks = [_bullets(report.sweep_findings(), width), _columns(_sweep_rows(report, report.sweep))]
    elif len(report.variants) == 1:
        blocks = [_bullets(verdicts, width), _bullets(report.findings(report.variants[0]), width)]
    else:
        blocks = [
            _bullets(report.what_differs(), width),
            _bullets(verdicts, width),
            _columns(_comparison_rows(report.variants)),
            _bullets(report.changes(), width),
        ]
    for block in filter(None, map(list, blocks)):
        lines += ["", *block]
    if comments := sum(len(variant.feedback.comments) for variant in report.variants):
        lines += ["", f"Players wrote {counted(comments, 'comment')}, which --html FILE and --json hold."]
    lines += ["", "Brackets hold 95% intervals. --html FILE and --json give every figure."]
    # A name from a rules file must not reach the terminal as a control sequence.
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def _bullets(findings: Sequence[Finding], width: int) -> Iterator[str]:
    for finding in findings:
        text = f"{finding.headline} {finding.detail}".rstrip()
        wrap = partial(textwrap.wrap, width=width, break_on_hyphens=False)
        yield from wrap(text, initial_indent="* ", subsequent_indent="  ")
        for point in finding.points:
            yield from wrap(point, initial_indent="  - ", subsequent_indent="    ")


def _comparison_rows(variants: Sequence[Variant]) -> list[list[str]]:
    columns = {"comebacks": "Comebacks", "score": "Score"}
    shown = {key: title for key, title in columns.items() if any(key in each.figures for each in variants)}
    return [
        ["Rules", "Games", "Median turns", "1st seat wins", "Seat edge", *shown.values()],
        *(
            [
                variant.name,
                f"{variant.games:,}",
                str(variant.spreads["turns"].median),
                str(variant.seats[0]),
                _seat_edge(variant),
                *(str(variant.figures.get(key, "")) for key in shown),
            ]
            for variant in variants
        ),
    ]


def _seat_edge(variant: Variant) -> str:
    best = max(variant.seats, key=lambda rate: rate.value)
    if not any(rate.edge for rate in variant.seats):
        return "none clear"
    return f"{best.label} {100 * (best.value - variant.even_share):+.0f}"


def _sweep_rows(report: Report, sweep: Sweep) -> list[list[str]]:
    variants, (card, worths) = report.variants, report.swept_card()
    columns = [
        [sweep.name, *sweep.labels],
        ["Average turns", *(str(variant.figures["turns"]) for variant in variants)],
        ["1st seat wins", *(str(variant.seats[0]) for variant in variants)],
    ]
    if verdicts := report.swept_verdicts():
        columns.append(["Verdict", *(verdict.call for verdict in verdicts)])
    elif card:
        columns.append([f"Wins {card.worth_basis}", *(str(worth or "") for worth in worths)])
    else:
        columns.append(["Seat edge", *map(_seat_edge, variants)])
    return [list(row) for row in zip(*columns, strict=True)]


def _columns(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
