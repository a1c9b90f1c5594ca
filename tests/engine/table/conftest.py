import pytest

from tests.engine.table.props import Dealer, Faults
from tests.engine.table.room import Room


@pytest.fixture
def faults():
    with Faults() as faults:
        yield faults


@pytest.fixture
async def room(tmp_path, monkeypatch, faults):
    room = Room(tmp_path / "tables.db", Dealer(monkeypatch))
    await room.start()
    yield room
    await room.stop()
