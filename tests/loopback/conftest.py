from dataclasses import fields

import pytest
import pytest_asyncio

from benchmarks.loopback import Config, Loopback
from bot.icons import all_icons
from tests.loopback.inside import PATIENCE, connected


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    async with Loopback(Config.unlimited()) as server, connected(server, folder, icons=True):
        icon_count = len(all_icons())
        await server.until(lambda: len(server.emojis) == icon_count, PATIENCE)
        yield server


@pytest.fixture
def server(shared):
    """A loopback Discord with a bot on it, which a module's tests share and each leaves as it found it."""
    yield shared
    shared.faults.calm()
    shared.faults.latency(0)
    for field in fields(Config):
        setattr(shared.config, field.name, getattr(Config.unlimited(), field.name))


@pytest_asyncio.fixture(loop_scope="module")
async def channel(server):
    return server.channel(server.guild())
