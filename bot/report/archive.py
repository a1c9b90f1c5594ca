"""Finished games from a database, for the tools that only read it."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tqdm import tqdm

from bot.settings import load_settings
from data.store import StoredGame, open_store


@asynccontextmanager
async def stored_games(path: Path | None, game: str | None) -> AsyncIterator[AsyncIterator[StoredGame]]:
    """From the SQLite file at `path`, or else from the database in the settings. The bot may be running."""
    url = None
    if path is None:
        settings = load_settings()
        path, url = settings.database_path, settings.postgres_url
    store = await open_store(path, url, exclusive=False)
    try:
        yield store.finished_games(game)
    finally:
        await store.close()


def warn(problem: str) -> None:
    """On standard error, above any progress bar."""
    tqdm.write(f"cyclemental: {problem}", file=sys.stderr)
