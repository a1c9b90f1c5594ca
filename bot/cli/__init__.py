"""The `cyclemental` command.

Each subcommand is a module with `configure(parser)` and `execute(args)`. Only the chosen one is
imported, so that replaying a record does not wait for discord.py.
"""

import argparse
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from data.errors import Refusal

_COMMANDS = {
    "welcome": "start the bot or, with no token, offer the set-up or the demo",
    "setup": "connect the bot to Discord, step by step",
    "run": "start the bot",
    "demo": "play in a browser, with no Discord and no token",
    "replay": "replay game records",
    "playtest": "measure a game's balance, from computer games or real ones",
    "print": "write a game's deck and rules as a PDF, to cut out",
    "export": "write finished games as records, without names",
    "check": "validate the settings and the database",
    "status": "say whether the bot is connected, and how it is doing",
    "backup": "copy the SQLite database, safely while games run",
    "restore": "put a backup in the SQLite database's place",
    "copy": "copy an SQLite database into PostgreSQL",
}
_MODULES = {"print": "print_deck"}  # a submodule called `print` would hide the builtin in this file


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # A console that lacks a character must not turn a result into a traceback.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        with _ctrl_c_exits():
            args = build_parser(words[0] if words else "").parse_args(words)
        status: int = args.execute(args)
        sys.stdout.flush()
    except Refusal as refusal:
        print(f"cyclemental: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return status


@contextmanager
def _ctrl_c_exits() -> Iterator[None]:
    """During an import, a KeyboardInterrupt can come out as another error, or be swallowed."""
    try:
        before = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    except ValueError:  # not the main thread, so no signal comes here
        yield
        return
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def build_parser(chosen: str) -> argparse.ArgumentParser:
    """It lists every subcommand, and knows the options of the chosen one."""
    from importlib.metadata import version  # slow enough to be interrupted

    parser = argparse.ArgumentParser(
        prog="cyclemental", description="Cyclémental and Arcane Spellcraft for Discord (unofficial)."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('cyclemental')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            module = import_module(f"{__name__}.{_MODULES.get(name, name)}")
            module.configure(command)
            command.set_defaults(execute=module.execute)
    return parser
