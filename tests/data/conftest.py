import pytest

from tests.data.closing import close_stores  # noqa: F401
from tests.data.samples import Database
from tests.postgres import postgres_url  # noqa: F401


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    return Database(tmp_path / "bot.db", url)


@pytest.fixture
async def store(database):
    opened = await database.open()
    yield opened
    await opened.close()
