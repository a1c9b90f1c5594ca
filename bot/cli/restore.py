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
    kept = asyncio.run(Backups(settings.database_path, settings.backup_dir).restore(args.file))
    print(f"Restored {settings.database_path} from {args.file}.")
    if kept:
        print(f"The database that it replaced is kept as {kept}.")
    print("Open tables resume from the moment of the backup, and users forgotten since then are back.")
    return 0
