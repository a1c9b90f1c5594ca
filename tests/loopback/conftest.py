from dataclasses import fields

import pytest
import pytest_asyncio

from benchmarks.loopback import Config, Loopback
from tests.loopback.inside import connected


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    async with Loopback(Config.unlimited()) as server, connected(server, tmp_path_factory.mktemp("bot")):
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
