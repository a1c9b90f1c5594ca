"""What the loopback Discord itself costs: python -m benchmarks.loopback.cost [--seconds S]

A bot in another process answers each click by redrawing a panel, then edits more panels through
their tokens, each with a fresh picture. The CPU time is this process's: the server and the clicks.
"""

import argparse
import asyncio
import json
import logging
import os
import time
from collections import deque
from collections.abc import Sequence
from typing import Any

import aiohttp
import discord
import psutil
from discord.http import Route

from . import BotProcess, Config, Loopback
from .model import COMPONENTS_V2, EPHEMERAL, Json


def _panel() -> Json:
    """21 components, 1,200 characters and a select of 10: a panel in mid-game."""
    buttons = [{"type": 2, "style": 2, "label": f"Move {n}", "custom_id": f"move:{n}"} for n in range(10)]
    options = [{"label": f"Card {n}", "value": str(n), "description": "What it does"} for n in range(10)]
    parts = [
        *({"type": 10, "content": "Player 1 draws. " * 15} for _ in range(5)),
        {"type": 12, "items": [{"media": {"url": "attachment://hand.png"}}]},
        {"type": 1, "components": [{"type": 3, "custom_id": "cards", "options": options}]},
        {"type": 1, "components": buttons[:5]},
        {"type": 1, "components": buttons[5:]},
    ]
    return {"flags": COMPONENTS_V2 | EPHEMERAL, "components": [{"type": 17, "components": parts}]}


class _Painter(discord.Client):
    """Writes prepared bodies past discord.py's request layer, so that it is never the bottleneck."""

    def __init__(self, edits: float, picture_kb: int) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self._edits, self._owed, self._turn = edits, 0.0, 0
        self._tokens: deque[str] = deque(maxlen=400)
        panel, picture = _panel() | {"attachments": [{"id": 0}]}, os.urandom(picture_kb * 1000)
        self._forms = {
            kind: b'--edge\r\nContent-Disposition: form-data; name="payload_json"\r\n\r\n%b\r\n'
            b'--edge\r\nContent-Disposition: form-data; name="files[0]"; filename="hand.png"\r\n\r\n%b\r\n'
            b"--edge--\r\n" % (json.dumps({"type": kind, "data": panel} if kind else panel).encode(), picture)
            for kind in (0, 4, 7)
        }

    async def setup_hook(self) -> None:
        self._session = aiohttp.ClientSession(headers={"Content-Type": "multipart/form-data; boundary=edge"})
        command: Any = {"name": "panel", "description": "Open a panel"}
        await self.http.bulk_upsert_global_commands(self.application_id or 0, [command])

    async def on_interaction(self, click: discord.Interaction) -> None:
        callback = f"/interactions/{click.id}/{click.token}/callback?with_response=1"
        await self._send("POST", callback, 7 if click.message else 4)
        self._tokens.append(click.token)
        self._owed += self._edits if click.message else 0
        while self._owed >= 1:
            self._owed -= 1
            self._turn += 1
            token = self._tokens[-1 - self._turn % 4 * (len(self._tokens) // 4)]
            await self._send("PATCH", f"/webhooks/{click.application_id}/{token}/messages/@original")

    async def _send(self, method: str, path: str, kind: int = 0) -> None:
        async with self._session.request(method, Route.BASE + path, data=self._forms[kind]) as response:
            await response.read()


def paint(arguments: Sequence[str]) -> None:
    bot = _Painter(float(arguments[0]), int(arguments[1]))
    bot.run(os.environ["DISCORD_TOKEN"], log_level=logging.WARNING)


async def measure(args: argparse.Namespace) -> Json:
    painting = (str(args.edits / args.clicks), str(args.picture_kb))
    async with (
        Loopback(Config(token_lifetime=args.token_lifetime)) as server,
        BotProcess(server, entry="benchmarks.loopback.cost:paint", args=painting) as bot,
    ):
        channels = [server.channel(server.guild()) for _ in range(args.tables)]
        seats = [(server.user(f"Player {n}"), channel) for channel in channels for n in range(4)]
        await bot.wait_ready()
        for user, channel in seats:
            await server.slash(user, channel, "panel")
        server.stats.requests.clear()
        cpu, began, clicks, rss = time.process_time(), time.monotonic(), 0, list[int]()
        while (elapsed := time.monotonic() - began) < args.seconds:
            while clicks < elapsed * args.clicks:
                user, channel = seats[clicks % len(seats)]
                server.click(user, server.messages(channel, user)[-1], "move:0")
                clicks += 1
            if elapsed >= len(rss) * args.seconds / 10:
                rss.append(round(psutil.Process().memory_info().rss / 1e6))
            await asyncio.sleep(1 / args.clicks)
        cpu, requests = time.process_time() - cpu, server.stats.requests.total()
        return {
            "requests_per_second": round(requests / elapsed),
            "cpu_ms_per_request": round(1000 * cpu / requests, 3),
            "share_of_a_core": round(cpu / elapsed, 2),
            "unanswered": server.stats.unanswered,
            "errors": server.stats.errors.total(),
            "rate_limited": server.stats.rate_limited,
            "rss_mb_at_each_tenth": rss,
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--clicks", type=float, default=150, help="a second")
    parser.add_argument("--edits", type=float, default=500, help="a second, beside the clicks' own")
    parser.add_argument("--picture-kb", type=int, default=30)
    parser.add_argument("--token-lifetime", type=float, default=900, help="memory levels off after this")
    print(json.dumps(asyncio.run(measure(parser.parse_args()))))


if __name__ == "__main__":
    main()
