import asyncio

import pytest

from bot.cli import main
from bot.settings import Settings
from tests.data.closing import close_stores  # noqa: F401
from tests.postgres import postgres_url  # noqa: F401


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch, tmp_path):
    """An empty folder and no variables, so that a developer's own token is never used."""
    monkeypatch.chdir(tmp_path)
    for field in Settings.model_fields:
        monkeypatch.delenv(field.upper(), raising=False)


@pytest.fixture
def command(capsys):
    async def run(*words):
        status = await asyncio.to_thread(main, words)
        return status, "".join(capsys.readouterr())

    return run
