"""The rules in force on one page: the guide that players read in Discord, and any house rules."""

from collections.abc import Iterator
from io import BytesIO

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, Paragraph

from bot.art.lettering import legible
from bot.printing.text import ACCENT, INK, SOFT, plain, style
from bot.screens.games import PRESENTATIONS
from bot.screens.presentation import Page
from engine.language import tr
from engine.rules.resolved import Rules
from engine.rules_files import CUSTOM, rules_title

_MARGIN, _GUTTER, _TITLE_HEIGHT = 14 * mm, 8 * mm, 20 * mm
_LARGEST_TYPE = 15.0  # points


def draw_summary(pdf: Canvas, rules: Rules, paper: tuple[float, float]) -> None:
    width, height = paper
    cards = rules.card_file
    heading: list[Flowable] = [
        Paragraph(f"{plain(cards.title)} · {plain(rules_title(rules))}", style(22)),
        Paragraph(plain(cards.designers), style(10, SOFT)),
    ]
    _frame(_MARGIN, height - _MARGIN - _TITLE_HEIGHT, width - 2 * _MARGIN, _TITLE_HEIGHT).addFromList(
        heading, pdf
    )
    size = _LARGEST_TYPE
    while not _draw_columns(Canvas(BytesIO()), rules, paper, size):
        size *= 0.96
    _draw_columns(pdf, rules, paper, size)
    pdf.showPage()


def _frame(x: float, y: float, width: float, height: float) -> Frame:
    return Frame(x, y, width, height, leftPadding=0, rightPadding=0, topPadding=0, bottomPadding=0)


def _draw_columns(pdf: Canvas, rules: Rules, paper: tuple[float, float], size: float) -> bool:
    """Draw as much as two columns hold in type of that size, and say whether that was all."""
    width, height = (paper[0] - 2 * _MARGIN - _GUTTER) / 2, paper[1] - 2 * _MARGIN - _TITLE_HEIGHT
    left: list[Flowable] = [paragraph for page in _pages(rules) for paragraph in _paragraphs(page, size)]
    for x in (_MARGIN, _MARGIN + width + _GUTTER):
        _frame(x, _MARGIN, width, height).addFromList(left, pdf)
    return not left


def _pages(rules: Rules) -> list[Page]:
    pages = PRESENTATIONS[rules.game].guide(rules)
    changes = [f"- {change}" for change in rules.describe_changes()]
    pages = [*pages, Page(tr(CUSTOM), changes)] if changes else pages
    return [Page(page.title, [_with_keys(rules, line) for line in page.lines]) for page in pages]


def _with_keys(rules: Rules, line: str) -> str:
    """A name that the font cannot print gives way to the card's key, as it does on the card's face."""
    cards = rules.card_file
    for key, entry in cards.entries.items():
        if entry.invented and not legible(entry.name):
            line = line.replace(cards.name(key), key)
    return line


def _paragraphs(page: Page, size: float) -> Iterator[Paragraph]:
    """One for each line of the guide. The first carries the title, so that no column ends on a title."""
    title = f'<font size="{size * 1.4}" color="{ACCENT.hexval()}">{plain(page.title)}</font><br/>'
    for line in page.lines:
        body = style(size, SOFT, autoLeading="max", spaceBefore=size if title else size / 4)
        yield Paragraph(title + _markup(line), body)
        title = ""


def _markup(line: str) -> str:
    """From the guide's Markdown. Bold is set darker, and a card's small print follows its name."""
    text = line.replace("†", "").replace("\n-# ", " ")
    text = f"• {text.removeprefix('- ')}" if text.startswith("- ") else text
    return "".join(
        f'<font color="{INK.hexval()}">{plain(part)}</font>' if place % 2 else plain(part)
        for place, part in enumerate(text.split("**"))
    )
