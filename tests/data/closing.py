import pytest

from tests.data.samples import Database


@pytest.fixture(autouse=True)
async def close_stores():
    """A failed test leaves its store open, and an open SQLite thread would keep pytest from exiting."""
    yield
    while Database.opened:
        await Database.opened.pop().close()
