"""python -m benchmarks.startup: start-up and idle cost with many slow tables open and many games stored."""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.loopback import BotProcess, Channel, Loopback, User
from benchmarks.people import Screen
from benchmarks.stock import Lineup, Sitting, played, stock
from benchmarks.summary import show
from engine.games import GAMES
from engine.table.time_limits import DAY, HOUR

_PLAYERS = 4
_TABLES_A_SERVER = 5
_DIFFERENT_GAMES = 40
_MOVES_SO_FAR = 40


async def _fill(path: Path, places: Sequence[tuple[Channel, list[User]]], games: int) -> list[str]:
    """Returns the game at each place's open table, whose deadline is at least an hour away."""
    lineups = [Lineup(name, _PLAYERS, pace="slow") for name in GAMES] * (_DIFFERENT_GAMES // len(GAMES))
    begun = [played(lineup, seed, moves=_MOVES_SO_FAR) for seed, lineup in enumerate(lineups)]
    ended = [played(lineup, seed) for seed, lineup in enumerate(lineups)]
    dice = Random(0)
    drafts = dice.choices([draft for draft in begun if draft.info.is_open], k=len(places))
    drafts += dice.choices(ended, k=games)
    await stock(
        path,
        (
            Sitting(n + 1, draft, *places[n % len(places)], wakes_in=HOUR + n % (DAY - HOUR))
            for n, draft in enumerate(drafts)
        ),
    )
    return [draft.info.rules.game for draft in drafts[: len(places)]]


async def measure(tables: int, games: int, idle: float) -> dict[str, object]:
    with tempfile.TemporaryDirectory(prefix="startup-") as folder:
        async with Loopback() as discord:
            guilds = [discord.guild() for _ in range(0, tables, _TABLES_A_SERVER)]
            places = [
                (
                    discord.channel(guilds[n // _TABLES_A_SERVER]),
                    [discord.user("Player") for _ in range(_PLAYERS)],
                )
                for n in range(tables)
            ]
            database = Path(folder, "cyclemental.db")
            open_games = await _fill(database, places, games)
            size = (await asyncio.to_thread(database.stat)).st_size
            began = time.monotonic()
            # The day's backup and a new bot's upload of its icons would be counted as idling.
            async with BotProcess(
                discord, {"BACKUP_KEEP": "0", "ICONS": "false"}, directory=Path(folder)
            ) as bot:
                await bot.wait_ready()
                ready = time.monotonic() - began
                await asyncio.sleep(idle / 10)
                cpu, requests = bot.cpu_seconds(), discord.stats.requests.total()
                await asyncio.sleep(idle)
                cpu, requests = bot.cpu_seconds() - cpu, discord.stats.requests.total() - requests
                rss, (channel, people) = bot.rss_mb(), places[-1]
                ack = await discord.slash(people[0], channel, f"{open_games[-1]} hand")
                if not ack.message or Screen.of(ack.message).kind != "panel":
                    raise RuntimeError(f"A stored table did not resume:\n{bot.output()}")
                return {
                    "open_tables": tables,
                    "stored_games": games,
                    "servers": len(guilds),
                    "database_mb": round(size / 1e6),
                    "seconds_to_ready": round(ready, 2),
                    "idle_seconds": idle,
                    "idle_cpu_seconds": round(cpu, 2),
                    "idle_requests": requests,
                    "rss_mb": round(rss),
                    "first_hand_ms": round(1000 * ack.latency),
                }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.startup", description=__doc__)
    parser.add_argument("--tables", type=int, default=10_000)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--idle", type=float, default=60, help="seconds")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.tables < 1 or args.games < 0 or not 0 <= args.idle <= 1800:
        parser.error("--tables is at least 1, --games at least 0, and --idle 0 to 1800")
    show(asyncio.run(measure(args.tables, args.games, args.idle)), args.json)


if __name__ == "__main__":
    main()
