"""`cyclemental restore FILE`."""

import argparse
import asyncio
from pathlib import Path

from bot.settings import load_settings
from data.errors import Refusal
from data.store import Backups


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup, which is left as it is")
    parser.epilog = "Stop the bot first. The database that is replaced is kept in BACKUP_DIR."


def execute(args: argparse.Namespace) -> int:
    settings = load_settings()
    if settings.database_url:
        raise Refusal("DATABASE_URL is set, so the games are in PostgreSQL. Restore that with pg_restore.")
    restored = asyncio.run(Backups(settings.database_path, settings.backup_dir).restore(args.file))
    print(f"Restored {settings.database_path} from {args.file}. Open tables resume from that moment.")
    if restored.kept:
        print(f"The database that it replaced is kept as {restored.kept}.")
    if restored.carried_from != settings.database_path:
        since = restored.carried_from or args.file
        print(
            f"Warning: there was no readable database to replace, so any bar or request to be forgotten "
            f"made after {since} is lost."
        )
    if restored.carried_from:
        print(f"Bars and requests to be forgotten were carried over. Users erased again: {restored.erased}.")
    return 0
