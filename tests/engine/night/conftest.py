import pytest

from tests.data.closing import close_stores  # noqa: F401
from tests.data.samples import Database
from tests.engine.night.club import Club
from tests.engine.table.props import Dealer, Faults
from tests.postgres import postgres_url  # noqa: F401


@pytest.fixture
def faults():
    with Faults() as faults:
        yield faults


@pytest.fixture
async def club(request, tmp_path, monkeypatch, faults):
    """On SQLite, unless a test asks for both databases."""
    url = request.getfixturevalue("postgres_url") if getattr(request, "param", "") == "postgres" else None
    Dealer(monkeypatch)
    club = Club(Database(tmp_path / "nights.db", url))
    await club.start()
    yield club
    await club.stop()
