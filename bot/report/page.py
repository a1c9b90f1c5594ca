"""A playtest as one web page that needs no network and no script."""

import json
import re
from base64 import b64encode
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bot.report import charts
from bot.report.summary import setting
from engine.playtest.figures.comparisons import Comparison, Difference, comparable, is_detail
from engine.playtest.figures.english import counted
from engine.playtest.figures.estimates import ENOUGH_GAMES, Estimate
from engine.playtest.figures.variants import Variant
from engine.playtest.lab import Report, left_out

Cell = tuple[Estimate | None, Difference | None]


class SideBySide(NamedTuple):
    """A baseline and the variants compared with it. A row is a label, and a cell for each of them."""

    variants: list[Variant]
    figures: list[tuple[str, list[Cell]]]
    win_rates: list[tuple[str, list[Cell]]]


_INTERVAL = re.compile(r"\([\d.,]+–[\d.,]+%?\)")


def page(report: Report, command: str = "", source: str = "") -> str:
    """`command` gives the same figures again, and `source` says where the games came from."""
    pages = Environment(
        loader=PackageLoader("data", "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"pct": lambda place: f"{place:.2f}%", "quiet": _quiet, "counted": counted}
    pages.filters["download"] = _download
    pages.globals |= {"charts": charts, "watcher": report.game.watcher, "report": report}
    return pages.get_template("page.html").render(
        title=report.game.card_file.title,
        setting=[*setting(report), *filter(None, [source])],
        left_out=left_out(report.skipped) if report.skipped else "",
        side_by_side=_side_by_side(report),
        command=command,
        enough_games=ENOUGH_GAMES,
    )


def _download(record: object) -> str:
    """An address that holds a game's record, so that the page can offer it with no second file."""
    return f"data:application/json;base64,{b64encode(json.dumps(record).encode()).decode()}"


def _quiet(sentences: str) -> Markup:
    """Set the intervals small, so that the sentences still read as sentences."""
    return Markup(_INTERVAL.sub(r'<span class="range">\g<0></span>', str(escape(sentences))))


def _side_by_side(report: Report) -> list[SideBySide]:
    tables = []
    for first in dict.fromkeys(comparison.baseline for comparison in report.comparisons):
        others = [comparison for comparison in report.comparisons if comparison.baseline == first]
        variants = [report.variants[place] for place in (first, *(each.variant for each in others))]
        tables.append(_tables(variants, others))
    return tables


def _tables(variants: list[Variant], comparisons: list[Comparison]) -> SideBySide:
    """Other figures of a card get a row only if they differ, or if some of the rules lack the card."""
    columns = [comparable(variant) for variant in variants]
    figures, win_rates = [], []
    for key in dict.fromkeys(key for column in columns for key in column):
        found = [None, *(comparison.differences.get(key) for comparison in comparisons)]
        cells = [(column.get(key), each) for column, each in zip(columns, found, strict=True)]
        row = next(estimate.label for estimate, _ in cells if estimate), cells
        is_new = key.startswith("cards.") and any(key.split(".")[1] not in each.cards for each in variants)
        if "win_rate" in key:
            win_rates.append((not is_new, row))
        elif not is_detail(key) or is_new or any(each and each.significant for each in found):
            figures.append(row)
    return SideBySide(variants, figures, [row for _, row in sorted(win_rates, key=lambda each: each[0])])
