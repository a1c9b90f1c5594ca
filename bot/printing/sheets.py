"""Sheets of cards to cut out. Each sheet of faces is followed by its backs, for two-sided printing."""

from collections.abc import Iterator, Sequence

from PIL import Image
from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from bot.art.backs import back_of, back_picture
from bot.art.cards import Cut, printed_card
from bot.art.styles import face_of
from bot.printing.text import INK, SOFT, plain, style
from engine.core.game import PLAYERS
from engine.rules.resolved import Rules

CARD_WIDTH, CARD_HEIGHT = 63 * mm, 88 * mm

_ACROSS = _DOWN = 3
_CUT = Cut(500, 698, name=84, name_size=68, effect=214)
_PIXEL = CARD_WIDTH / _CUT.width
_PADDING = 3.4 * mm  # around a card's words, its frame included
_LARGEST_TYPE = 10.5  # points
# The cards' border runs on past the outer cuts, so that a cut which strays leaves no white edge.
_BORDER, _BLEED = HexColor("#262237"), 1 * mm
_MARK_FROM, _MARK_TO = 1.5 * mm, 5 * mm  # from the cards' edge. Letter paper leaves under 8 mm


def deck(rules: Rules) -> list[str]:
    """Every copy of every card, with as many as any number of players needs. A combo is not a card."""
    return [
        key
        for key in rules.card_file.cards
        for _ in range(max(rules.in_play(key, players) for players in PLAYERS))
    ]


def draw_sheets(pdf: Canvas, rules: Rules, paper: tuple[float, float]) -> None:
    cards, file = deck(rules), rules.card_file
    backs = {key: back_of(file.cards[key].kind) for key in cards}
    # Each face and back is stored once, as a PDF form, and placed wherever a copy goes.
    for key in backs:
        pdf.beginForm(f"face-{key}", 0, 0, CARD_WIDTH, CARD_HEIGHT)
        _draw_face(pdf, rules, key)
        pdf.endForm()
    for back in dict.fromkeys(backs.values()):
        pdf.beginForm(f"back-{back}", 0, 0, CARD_WIDTH, CARD_HEIGHT)
        _draw_picture(pdf, back_picture(file, back))
        pdf.endForm()
    for first in range(0, len(cards), _ACROSS * _DOWN):
        sheet = cards[first : first + _ACROSS * _DOWN]
        _draw_sheet(pdf, paper, [f"face-{key}" for key in sheet], is_mirrored=False)
        _draw_sheet(pdf, paper, [f"back-{backs[key]}" for key in sheet], is_mirrored=True)


def _draw_picture(pdf: Canvas, picture: Image.Image) -> None:
    pdf.drawImage(ImageReader(picture), 0, 0, CARD_WIDTH, CARD_HEIGHT)


def _draw_face(pdf: Canvas, rules: Rules, key: str) -> None:
    """The picture leaves the box for words empty. They are set here, so that they print sharp and whole."""
    face = face_of(rules, key)
    _draw_picture(pdf, printed_card(face, _CUT))
    width, room = CARD_WIDTH - 2 * _PADDING, _CUT.effect * _PIXEL - _PADDING / 2
    size = _LARGEST_TYPE
    while True:
        paragraphs = [Paragraph(plain(rules.card_text(key)), style(size, alignment=TA_CENTER))]
        if flavour := plain(face.flavour).strip():
            quiet = style(size * 0.85, SOFT, alignment=TA_CENTER)
            paragraphs.append(Paragraph(f"“{flavour}”", quiet))
        heights = [paragraph.wrap(width, room)[1] for paragraph in paragraphs]
        whole = sum(heights) + size / 3 * (len(heights) - 1)
        if whole <= room:
            break
        size *= 0.95
    top = _PADDING * 0.7 + (room + whole) / 2
    for paragraph, height in zip(paragraphs, heights, strict=True):
        paragraph.drawOn(pdf, _PADDING, top - height)
        top -= height + size / 3


def _draw_sheet(pdf: Canvas, paper: tuple[float, float], forms: Sequence[str], is_mirrored: bool) -> None:
    """Mirrored, each card lies behind its other side when the sheet is turned over its long edge."""
    pdf.translate((paper[0] - _ACROSS * CARD_WIDTH) / 2, (paper[1] - _DOWN * CARD_HEIGHT) / 2)
    corners = []
    for place in range(len(forms)):
        row, column = divmod(place, _ACROSS)
        column = _ACROSS - 1 - column if is_mirrored else column
        corners.append((column * CARD_WIDTH, (_DOWN - 1 - row) * CARD_HEIGHT))
    pdf.setFillColor(_BORDER)
    for x, y in corners:
        pdf.rect(x - _BLEED, y - _BLEED, CARD_WIDTH + 2 * _BLEED, CARD_HEIGHT + 2 * _BLEED, stroke=0, fill=1)
    for form, corner in zip(forms, corners, strict=True):
        pdf.saveState()
        pdf.translate(*corner)
        pdf.doForm(form)
        pdf.restoreState()
    pdf.setStrokeColor(INK)
    pdf.setLineWidth(0.3)
    pdf.lines(list(_cut_marks()))
    pdf.showPage()


def _cut_marks() -> Iterator[tuple[float, float, float, float]]:
    width, height = _ACROSS * CARD_WIDTH, _DOWN * CARD_HEIGHT
    for x in (column * CARD_WIDTH for column in range(_ACROSS + 1)):
        yield x, -_MARK_FROM, x, -_MARK_TO
        yield x, height + _MARK_FROM, x, height + _MARK_TO
    for y in (row * CARD_HEIGHT for row in range(_DOWN + 1)):
        yield -_MARK_FROM, y, -_MARK_TO, y
        yield width + _MARK_FROM, y, width + _MARK_TO, y
