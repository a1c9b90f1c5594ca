"""A playtest in a screenful of text."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

from engine.core.voice import listed
from engine.playtest.english import counted
from engine.playtest.estimates import Estimate
from engine.playtest.findings import Finding
from engine.playtest.lab import Report, left_out
from engine.playtest.variants import Card, Variant

_WIDEST = 100
_BAR = 12  # characters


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
    if report.sweep:
        lines += ["", *_columns(_sweep_rows(report.variants, *report.swept_card()))]
        found = report.sweep_findings()
    elif len(report.variants) == 1:
        found = report.findings(report.variants[0])
    else:
        lines += ["", *_columns(_comparison_rows(report.variants))]
        found = report.changes()
    lines += ["", *_bullets(found, width)] if found else []
    if comments := sum(len(variant.feedback.comments) for variant in report.variants):
        lines += ["", f"Players wrote {counted(comments, 'comment')}, which --html FILE and --json hold."]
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


def _sweep_rows(
    variants: Sequence[Variant], card: Card | None, worths: Sequence[Estimate | None]
) -> list[list[str]]:
    def charted(estimates: list[Estimate]) -> list[str]:
        most = max(each.value for each in estimates) or 1
        return [f"{'#' * round(_BAR * each.value / most):{_BAR}} {each}" for each in estimates]

    columns = [
        [variants[0].name.partition(" = ")[0], *(variant.name.partition(" = ")[2] for variant in variants)],
        ["Average turns", *charted([variant.figures["turns"] for variant in variants])],
        ["1st seat wins", *charted([variant.seats[0] for variant in variants])],
    ]
    if card:
        columns.append([f"Wins {card.worth_basis}", *(str(worth or "") for worth in worths)])
    else:
        columns.append(["Seat edge", *map(_seat_edge, variants)])
    return [list(row) for row in zip(*columns, strict=True)]


def _columns(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
