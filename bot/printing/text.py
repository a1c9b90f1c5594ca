"""The type of the PDF: its font, and anyone's words as plain text in it."""

import unicodedata
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from bot.art.lettering import Font, drawable

INK, SOFT, ACCENT = HexColor("#14101f"), HexColor("#55506a"), HexColor("#0b6b64")


@cache
def font() -> str:
    """The name under which ReportLab knows the font of the cards."""
    registerFont(TTFont("cards", BytesIO((files("data") / "fonts" / Font.PLAIN.value).read_bytes())))
    return "cards"


def style(size: float, colour: Color = INK, **settings: Any) -> ParagraphStyle:
    return ParagraphStyle(
        "", fontName=font(), fontSize=size, leading=size * 1.2, textColor=colour, **settings
    )


def plain(text: str) -> str:
    """Text for a paragraph. It loses what the font lacks, such as emoji, and is never read as markup."""
    return escape(" ".join(drawable(word) for word in text.replace("→", "=").split(" ")))


def unprintable(text: str) -> list[str]:
    """The visible characters of a text that the font lacks, each once."""
    characters = dict.fromkeys(unicodedata.normalize("NFC", text))
    return [each for each in characters if each.isprintable() and not each.isspace() and not drawable(each)]
