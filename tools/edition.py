"""Freeze a card file as the edition of the current rules version: `python -m tools.edition CARD_FILE`."""

import argparse
import sys
from pathlib import Path

from engine.rules.card_file import read_card_file
from engine.rules.editions import edition_name, edition_text
from engine.rules.resolved import RULES_VERSION


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.edition", description=__doc__)
    parser.add_argument("card_file", type=Path, help="a game's card file, NAME.toml")
    card_file: Path = parser.parse_args(arguments).card_file
    edition = card_file.parent / "editions" / edition_name(card_file.stem, RULES_VERSION)
    if edition.exists():
        sys.exit(f"{edition} exists already. Stored games rely on it, so it is never written again.")
    text = edition_text(read_card_file(card_file.read_text("utf-8")))
    edition.parent.mkdir(exist_ok=True)
    edition.write_text(text, "utf-8")
    print(f"Wrote {edition}.")


if __name__ == "__main__":
    main(sys.argv[1:])
