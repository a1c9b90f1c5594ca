"""`cyclemental print`: a game's whole deck and a summary of its rules, as a PDF to cut out.

The module is not named `print`, because that would hide the built-in function in its package.
"""

import argparse
import sys
from io import BytesIO
from pathlib import Path

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from bot.art.artwork import load_artwork
from bot.cli.languages import add_language
from bot.printing.sheets import deck, draw_sheets
from bot.printing.summary import draw_summary
from bot.printing.text import unprintable
from data.errors import Refusal
from engine.games import GAMES, find_game
from engine.language import speaking
from engine.rules.resolved import Rules
from engine.rules_files import load_rules

_PAPERS = {"a4": A4, "letter": LETTER}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=" or ".join(GAMES))
    add("out", metavar="OUT.pdf", type=Path, help="the file to write")
    add("--rules", metavar="FILE_OR_PRESET", default="standard", help="house rules and invented cards")
    add("--paper", type=str.lower, choices=_PAPERS, default="a4", help="default: a4")
    add_language(parser)


def execute(args: argparse.Namespace) -> int:
    out: Path = args.out
    # This also keeps a rules file that was given without --rules from being overwritten.
    if out.suffix.lower() != ".pdf":
        raise Refusal(f"The file to write must end in .pdf, and {out} does not.")
    preset = load_rules(args.rules, find_game(args.game))
    load_artwork(preset)
    rules, paper, content = preset.rules, _PAPERS[args.paper], BytesIO()
    pdf = Canvas(content, pagesize=paper)
    pdf.setTitle(rules.card_file.title)
    pdf.setAuthor(rules.card_file.designers)
    pdf.setViewerPreference("PrintScaling", "None")
    with speaking(args.language):
        draw_sheets(pdf, rules, paper)
        draw_summary(pdf, rules, paper)
    pdf.save()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(content.getvalue())
    except OSError as error:
        raise Refusal(f"{out} cannot be written: {error.strerror}.") from None
    _warn_of_lost_characters(rules)
    print(f"{out} holds {len(deck(rules))} cards, with the rules on its last page.")
    print("Print it at actual size, on both sides, turning on the long edge.")
    return 0


def _warn_of_lost_characters(rules: Rules) -> None:
    cards = rules.card_file.entries
    own_words = {f"the card {key}": card.name + card.flavour for key, card in cards.items() if card.invented}
    for place, words in (own_words | {"the rules’ name": rules.name}).items():
        if lost := unprintable(words):
            print(f"cyclemental: the font lacks {' '.join(lost)}, left out of {place}.", file=sys.stderr)
