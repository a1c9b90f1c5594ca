"""`cyclemental copy [FILE]`."""

import argparse
import asyncio
from pathlib import Path

from bot.settings import load_settings
from data.errors import Refusal
from data.store import copy_to_postgres


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="the SQLite database (default: DATABASE_PATH)"
    )
    parser.epilog = "Stop the bot first. DATABASE_URL names the PostgreSQL database, which must be empty."


def execute(args: argparse.Namespace) -> int:
    settings = load_settings()
    if not settings.postgres_url:
        raise Refusal("DATABASE_URL is not set. Set it to the empty PostgreSQL database to copy into.")
    source = args.file or settings.database_path
    games = asyncio.run(copy_to_postgres(source, settings.postgres_url))
    print(
        f"Copied {games} game{'' if games == 1 else 's'} from {source} to PostgreSQL. The file is unchanged."
    )
    return 0
