"""A playtest as one web page that needs no network and no script."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from bot.report import charts
from bot.report.summary import setting
from engine.playtest.comparisons import Difference, comparable, is_detail
from engine.playtest.estimates import ENOUGH_GAMES, Estimate
from engine.playtest.lab import Report, left_out
from engine.playtest.observer import watcher_of

Cell = tuple[Estimate | None, Difference | None]

_INTERVAL = re.compile(r"\([\d.,]+–[\d.,]+%?\)")


def page(report: Report, command: str) -> str:
    pages = Environment(
        loader=PackageLoader("data", "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"pct": lambda place: f"{place:.2f}%", "quiet": _quiet}
    pages.globals |= {"charts": charts, "watcher": watcher_of(report.game), "report": report}
    return pages.get_template("page.html").render(
        title=report.game.card_file.title,
        setting=setting(report),
        left_out=left_out(report.skipped) if report.skipped else "",
        side_by_side=_side_by_side(report),
        command=command,
        enough_games=ENOUGH_GAMES,
    )


def _quiet(sentences: str) -> Markup:
    """Set the intervals small, so that the sentences still read as sentences."""
    return Markup(_INTERVAL.sub(r'<span class="range">\g<0></span>', str(escape(sentences))))


def _side_by_side(report: Report) -> list[tuple[list[str], list[tuple[str, list[Cell]]]]]:
    """For each baseline, the names of its variants and a row a figure. Cards get one only if they differ."""
    tables = []
    for first in dict.fromkeys(comparison.baseline for comparison in report.comparisons):
        others = [comparison for comparison in report.comparisons if comparison.baseline == first]
        rows = []
        for key, before in comparable(report.variants[first]).items():
            found = [comparison.differences.get(key) for comparison in others]
            if not is_detail(key) or any(each and each.significant for each in found):
                cells: list[Cell] = [(each.after if each else None, each) for each in found]
                rows.append((before.label, [(before, None), *cells]))
        places = [first, *(comparison.variant for comparison in others)]
        tables.append(([report.variants[place].name for place in places], rows))
    return tables
