"""`cyclemental backup FILE`."""

import argparse
import asyncio
from pathlib import Path

from bot.settings import load_settings
from data.errors import Refusal
from data.store import back_up


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file to create")
    parser.epilog = "`cyclemental restore FILE` puts it back."


def execute(args: argparse.Namespace) -> int:
    settings = load_settings()
    if settings.database_url:
        raise Refusal("DATABASE_URL is set, so the games are in PostgreSQL. Back that up with pg_dump.")
    asyncio.run(back_up(settings.database_path, args.file))
    print(f"Backed up {settings.database_path} to {args.file}.")
    return 0
