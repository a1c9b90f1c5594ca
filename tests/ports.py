"""Ports for servers that must be told theirs before they start."""

import os
import socket
from contextlib import suppress

# Below the range that systems hand out by themselves, where any socket could take a port between our
# finding it free and the server's start. Each pytest worker has its own hundred.
_FIRST = 20_000 + 100 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_untried = iter(range(_FIRST, _FIRST + 100))


def spare_port():
    for port in _untried:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError(f"No port is free from {_FIRST} to {_FIRST + 99}.")
