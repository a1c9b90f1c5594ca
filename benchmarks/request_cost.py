"""python -m benchmarks.request_cost: the CPU time of one edit, by discord.py's public methods and by ours.

It shows what `bot/delivery/api/transport.py` gains by using names that discord.py does not document. The
message is a first turn's panel without its picture, and the server's own work is not counted.
"""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable

import discord

from benchmarks.loopback import Config, Loopback
from benchmarks.loopback.launcher import redirect
from benchmarks.summary import show
from bot.delivery.api.discord_api import DiscordApi
from bot.delivery.api.outgoing import OutgoingMessage
from bot.screens.play.panel import panel
from bot.selftest.screens import sample
from engine.games import GAMES

_ROUNDS = 5


async def measure(edits: int) -> dict[str, object]:
    async with Loopback(Config.unlimited()) as server:
        redirect(server.url)
        channel = server.channel(server.guild())
        # The client has a thread of its own, so that its CPU time can be told from the server's.
        return await asyncio.to_thread(asyncio.run, _edit_both_ways(server.config.token, channel.id, edits))


async def _edit_both_ways(token: str, channel_id: int, edits: int) -> dict[str, object]:
    game = next(iter(GAMES.values()))
    outgoing = OutgoingMessage(panel(sample(game, sample(game, None).view.turn)).without_upload())
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(token)
        api = DiscordApi(client)
        message_id = await api.send(channel_id, outgoing, "sample")
        message = await client.get_partial_messageable(channel_id).fetch_message(message_id)

        async def public() -> None:
            view = discord.ui.LayoutView.from_message(message)
            view.stop()  # keeps it out of discord.py's view store
            await message.edit(view=view)

        ways = {"public": public, "ours": lambda: api.edit(channel_id, message_id, outgoing)}
        rounds = [{name: await _cpu_ms(edit, edits) for name, edit in ways.items()} for _ in range(_ROUNDS)]
        await api.close()
    return {f"{name}_cpu_ms": round(min(one[name] for one in rounds), 3) for name in ways}


async def _cpu_ms(edit: Callable[[], Awaitable[None]], times: int) -> float:
    began = time.thread_time()
    for _ in range(times):
        await edit()
    return 1000 * (time.thread_time() - began) / times


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.request_cost", description=__doc__)
    parser.add_argument(
        "--edits", type=int, default=200, help=f"in each of {_ROUNDS} rounds; the best counts"
    )
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.edits < 1:
        parser.error("--edits is at least 1")
    show(asyncio.run(measure(args.edits)), args.json)


if __name__ == "__main__":
    main()
