import io

import pytest
from PIL import Image

from bot import app, art
from engine.games import GAMES
from engine.playtest import lengths
from tests.e2e.world import World
from tests.engine.table.props import Dealer, FakeClock, Faults


@pytest.fixture
def faults():
    with Faults() as faults:
        yield faults


@pytest.fixture
def unabridged():
    """Ask for this to have real pictures and real estimates of a game's length."""


@pytest.fixture
async def world(tmp_path, monkeypatch, faults, request):
    """Nothing depends on the machine's speed, and slow work that is tested elsewhere is left out."""
    monkeypatch.setattr(app, "Clock", FakeClock)
    monkeypatch.setattr(art, "warm", lambda faces: None)
    if "unabridged" not in request.fixturenames:
        dot = io.BytesIO()
        Image.new("RGB", (1, 1)).save(dot, "PNG")
        monkeypatch.setattr(art, "hand_picture", lambda groups: dot.getvalue())
        monkeypatch.setattr(art, "result_picture", lambda *result: dot.getvalue())
        monkeypatch.setattr(lengths, "estimate_turns", lambda rules, players: 20)
    async with World(tmp_path / "bot.db", Dealer(monkeypatch)) as world:
        yield world


@pytest.fixture(params=GAMES)
def game(request):
    return request.param
