"""A database, for the tools that only read it."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tqdm import tqdm

from bot.settings import load_settings
from data.store import Store, open_store


@asynccontextmanager
async def read_only_store(path: Path | None) -> AsyncIterator[Store]:
    """The SQLite file at `path`, or else the database in the settings. The bot may be running."""
    url = None
    if path is None:
        settings = load_settings()
        path, url = settings.database_path, settings.postgres_url
    store = await open_store(path, url, exclusive=False)
    try:
        yield store
    finally:
        await store.close()


def warn(problem: str) -> None:
    """On standard error, above any progress bar."""
    tqdm.write(f"cyclemental: {''.join(filter(str.isprintable, problem))}", file=sys.stderr)
