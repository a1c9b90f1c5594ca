"""Runs a bot against the loopback Discord: launcher.py URL READY_FILE MODULE:FUNCTION [ARGUMENT...]

It is run by its path, so that the bot's process does not load the server. Workers that the bot
spawns import it again, so importing it does nothing and loads little.
"""

import os
import signal
import sys
import threading
from importlib import import_module
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit


def loopback_address(url: str) -> str:
    """The URL's host and port. A name is refused too, since it could resolve to anything."""
    parts = urlsplit(url)
    try:
        address = ip_address(parts.hostname or "")
        if parts.scheme == "http" and address.version == 4 and address.is_loopback and parts.port:
            return f"{address}:{parts.port}"
    except ValueError:
        pass
    raise ValueError(f"{url} is not a loopback address, such as http://127.0.0.1:8000")


def redirect(url: str) -> None:
    """Points this process's discord.py at the server, and cuts the waits that only Discord needs."""
    address = loopback_address(url)
    import discord
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route
    from discord.state import ConnectionState

    Route.BASE = f"http://{address}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    discord.Asset.BASE = f"http://{address}"
    initialise = ConnectionState.__init__

    def impatient(self: Any, **options: Any) -> None:
        initialise(self, **options)
        self.guild_ready_timeout = 0.1

    async def at_once(self: Any, shard_id: int | None, *, initial: bool = False) -> None:
        """In place of five seconds between identifies."""

    ConnectionState.__init__ = impatient  # type: ignore[method-assign]
    discord.Client.before_identify_hook = at_once  # type: ignore[method-assign]


def _mark_when_ready(marker: Path) -> None:
    import discord

    handle_ready = discord.Client._handle_ready

    def mark(self: Any) -> None:
        handle_ready(self)
        marker.touch()

    discord.Client._handle_ready = mark  # type: ignore[method-assign]


def _die_with_the_harness() -> None:
    """The harness holds standard input open and never writes, so it ends when the harness does."""
    while os.read(0, 1024):
        pass
    os.killpg(os.getpid(), signal.SIGKILL)


def main(arguments: list[str]) -> int:
    try:
        url, marker, entry, *rest = arguments
        redirect(url)
    except ValueError as error:
        print(f"launcher: {error}", file=sys.stderr)
        return 2
    _mark_when_ready(Path(marker))
    if sys.platform != "win32" and os.getsid(0) == os.getpid():
        threading.Thread(target=_die_with_the_harness, daemon=True).start()
    module, _, function = entry.partition(":")
    return int(getattr(import_module(module), function)(rest) or 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
