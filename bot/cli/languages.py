"""The `--language` option of the commands that speak to players."""

import argparse

from engine.language import ENGLISH, languages, nearest_language


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        type=_language,
        default=ENGLISH,
        metavar="CODE",
        help=f"{', '.join(languages())}; default: {ENGLISH}",
    )


def _language(typed: str) -> str:
    """A locale as systems write it will do, such as `fr_CA.UTF-8`."""
    locale = typed.strip().partition(".")[0]
    language = nearest_language(locale)
    if language == ENGLISH and locale.replace("-", "_").partition("_")[0].lower() != ENGLISH:
        raise argparse.ArgumentTypeError(f"there is no {typed!r}; choose from {', '.join(languages())}")
    return language
