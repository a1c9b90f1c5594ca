"""python -m benchmarks.startup: start-up and idle cost with many slow tables open and many games stored."""

import argparse
import asyncio
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.loopback import BotProcess, Channel, Loopback, User
from benchmarks.people import Screen
from benchmarks.summary import show
from data.store import Store, open_store
from engine.computers import choose
from engine.core.rules import standard_rules
from engine.games import GAMES
from engine.table import lobby
from engine.table.draft import Draft
from engine.table.info import Guest, Seat, TableInfo
from engine.table.paces import DAY, HOUR
from engine.table.ratings import reckon
from engine.table.stored import to_stored
from engine.table.upkeep import settle

_PLAYERS = 4
_TABLES_A_SERVER = 5
_DIFFERENT_GAMES = 40
_MOVES_SO_FAR = 40
_BATCH = 500


def _played(game: str, dice: Random, to_the_end: bool) -> Draft:
    draft = Draft(
        TableInfo(0, 0, 0, standard_rules(game), "slow", version=1, host_id=0), time.time(), None, None
    )
    for number in range(_PLAYERS):
        lobby.sit(draft, Guest(number, ""))
    lobby.start(draft, Guest(0, ""))
    while draft.state and (awaited := draft.state.awaited()):
        if not to_the_end and len(draft.moves) >= _MOVES_SO_FAR and draft.state.view(None).phase == "turn":
            break
        draft.apply(choose(draft.state.view(awaited[0]), "normal", dice), "player")
    settle(draft)
    return draft


async def _save(store: Store, table_id: int, draft: Draft, channel: Channel, people: Sequence[User]) -> None:
    """A copy of that game, already shown in its channel, and with its deadline at least an hour away."""
    deadline = draft.now + HOUR + table_id % (DAY - HOUR) if draft.info.is_open else None
    info = replace(
        draft.info,
        id=table_id,
        guild_id=channel.guild.id,
        channel_id=channel.id,
        seats=tuple(Seat("present", person.name, person.id) for person in people),
        host_id=people[0].id,
        deadline=deadline,
    )
    reckoning = reckon(info, draft.public.result) if draft.public and not info.is_open else None
    await store.commit(to_stored(info, deadline, draft.now), draft.moves, reckoning)
    await store.save_posts(table_id, "", shown=info.version)


async def _fill(path: Path, places: Sequence[tuple[Channel, list[User]]], games: int) -> list[str]:
    """Returns the game at each place's open table."""
    dice, names = Random(0), list(GAMES) * (_DIFFERENT_GAMES // len(GAMES))
    begun = [draft for name in names if (draft := _played(name, dice, to_the_end=False)).info.is_open]
    ended = [_played(name, dice, to_the_end=True) for name in names]
    drafts = dice.choices(begun, k=len(places)) + dice.choices(ended, k=games)
    store = await open_store(path)
    try:
        for start in range(0, len(drafts), _BATCH):
            batch = enumerate(drafts[start : start + _BATCH], start)
            await asyncio.gather(
                *(_save(store, n + 1, draft, *places[n % len(places)]) for n, draft in batch)
            )
    finally:
        await store.close()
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
            played = await _fill(database, places, games)
            size = (await asyncio.to_thread(database.stat)).st_size
            began = time.monotonic()
            async with BotProcess(discord, directory=Path(folder)) as bot:
                await bot.wait_ready()
                ready = time.monotonic() - began
                await asyncio.sleep(idle / 10)
                cpu, requests = bot.cpu_seconds(), discord.stats.requests.total()
                await asyncio.sleep(idle)
                cpu, requests = bot.cpu_seconds() - cpu, discord.stats.requests.total() - requests
                rss, (channel, people) = bot.rss_mb(), places[-1]
                ack = await discord.slash(people[0], channel, f"{played[-1]} hand")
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
