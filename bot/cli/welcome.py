"""`cyclemental welcome`, which is what `make run` does."""

import argparse
import sys

from bot.cli import main
from bot.cli.check import warn_of_unknown_keys
from bot.settings import NO_TOKEN, token_is_set

_MENU = """The bot has no Discord token yet. What would you like to do?

  1. Play the demo in your browser, with no Discord
  2. Set Discord up, to play with friends
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no token and no terminal, it opens the demo."


def execute(args: argparse.Namespace) -> int:
    if token_is_set():
        return main(["run"])
    warn_of_unknown_keys()
    if not sys.stdin.isatty():
        print(f"{NO_TOKEN}\nMeanwhile, here is the demo.", flush=True)
        return main(["demo"])
    print(_MENU)
    if not _wants_discord():
        return main(["demo"])

    from bot.cli.setup import set_up  # imports discord.py, which the menu need not wait for

    set_up()
    print("Starting the bot. Once it is in your server, type /cyclemental start there. Ctrl-C stops it.\n")
    return main(["run"])


def _wants_discord() -> bool:
    answer = None
    while answer not in ("", "1", "2"):
        try:
            answer = input("Type 1 or 2 and press Enter [1]: ").strip(" .")
        except EOFError:
            raise KeyboardInterrupt from None
    return answer == "2"
