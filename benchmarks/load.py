"""python -m benchmarks.load: a busy evening of four-seat tables on the real bot, with its default settings.

Half the tables play each game. They begin at random points of their games, so that some finish and
rematch all the while. Beside them are slow duels, private games, reviews and puzzles. The same run then
clicks a bare discord.py bot as often, for the ratio.
"""

import argparse
import asyncio
import gc
import os
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from benchmarks.evening import LOCALES, SEATS, Mix, seat_evening
from benchmarks.loopback import BotProcess, Config, Loopback
from benchmarks.people import Crowd, Habits, audit, reading
from benchmarks.people.truth import Truth
from benchmarks.summary import percentile_ms, show
from bot.icons import all_icons
from bot.process.status import BotStatus
from bot.settings import Settings
from engine.games import GAMES

_TABLES_ARRIVING_A_SECOND = 25
_TABLES_A_SIDE_GAME = 20  # for so many tables there is one slow duel, and one private game
_FEATURES = ("invitations", "standing_answers", "private_games", "reviews", "puzzles_solved")
_LONGEST_ARRIVAL = 60  # seconds, after which an overloaded bot is measured as it is


@dataclass(frozen=True)
class Load:
    """The options of one run. `main` describes each."""

    tables: int = 500
    seconds: float = 60
    pace: float = 5.0
    latency: float = 0.1
    game: str | None = None
    seed: int = 0
    computers: float = Mix.computers
    hard: float = Mix.hard
    lookups: float = 0.02
    english: bool = False
    newcomers: int = 0
    tables_only: bool = False


class _Work(NamedTuple):
    """What the bot did while it was measured. CPU time includes its workers; moves are those of people."""

    seconds: float
    cpu_seconds: float
    clicks: int
    moves: int


async def measure(load: Load) -> dict[str, object]:
    figures, work = await _play(load)
    per_click, per_move = (1000 * work.cpu_seconds / max(count, 1) for count in (work.clicks, work.moves))
    bare = await _bare_cpu_ms_a_click(work.clicks / work.seconds, min(load.seconds, 15))
    return figures | {
        "clicks_per_move": round(work.clicks / max(work.moves, 1), 2),
        "cpu_ms_per_click": round(per_click, 3),
        "cpu_ms_per_move": round(per_move, 3),
        "bare_cpu_ms_per_click": round(bare, 3),
        "click_cost_ratio": round(per_click / bare, 1) if bare else None,
        "move_cost_ratio": round(per_move / bare, 1) if bare else None,
    }


async def _play(load: Load) -> tuple[dict[str, object], _Work]:
    # A bot uploads its icons once in its life, so here that must be over before the measuring.
    config = Config(seed=load.seed, ephemerals_kept=3, emoji_rate=Config.unlimited().emoji_rate)
    async with Loopback(config) as discord, AsyncExitStack() as stack:
        habits = Habits(
            pause=load.pace,
            step=load.pace / 10,
            patience=30,
            watchful=False,
            rematches=1,
            lookups=load.lookups,
            locales=LOCALES[:1] if load.english else LOCALES,
        )
        if not load.tables_only:
            habits = replace(habits, invitations=1, logs=0.01, reviews=0.1, puzzles=0.25)
        crowd, bot = Crowd(discord, load.seed, habits), BotProcess(discord)
        mix = Mix([load.game] if load.game else list(GAMES), load.computers, load.hard)
        await seat_evening(crowd, bot.directory / "cyclemental.db", load.tables, mix, Random(load.seed))
        if not load.tables_only:
            crowd.add_side_games(max(load.tables // _TABLES_A_SIDE_GAME, 1))
        for number in range(load.newcomers):
            crowd.party(discord.channel(discord.guild()), mix.games[number % len(mix.games)], SEATS)
        discord.faults.latency(load.latency)
        await (await stack.enter_async_context(bot)).wait_ready()
        icon_count = len(all_icons())
        await discord.until(lambda: len(discord.emojis) == icon_count, _LONGEST_ARRIVAL)
        evidence, stats, spread = (
            crowd.evidence,
            discord.stats,
            len(crowd.parties) / _TABLES_ARRIVING_A_SECOND,
        )
        async with crowd.playing(spread):
            await asyncio.sleep(spread)
            await crowd.settled(_LONGEST_ARRIVAL)
            # This process's own pauses would count as the bot's.
            gc.disable()
            hard_before = await _hard_moves(bot)
            await asyncio.sleep(load.pace)
            during_arrival = evidence.counts.copy()
            evidence.start_measuring()
            clicks, requests = stats.interactions, stats.requests.total()
            cpu, own_cpu, began, rss = bot.cpu_seconds(), time.process_time(), time.monotonic(), 0.0
            while (seconds := time.monotonic() - began) < load.seconds:
                await asyncio.sleep(min(2, load.seconds - seconds))
                rss = max(rss, bot.rss_mb())
            cpu, own_cpu = bot.cpu_seconds() - cpu, time.process_time() - own_cpu
            clicks, requests = stats.interactions - clicks, stats.requests.total() - requests
            moves = evidence.counts["moves"]
            gc.enable()
        hard, searched = (now - then for now, then in zip(await _hard_moves(bot), hard_before, strict=True))
        for party in crowd.parties:
            party.staleness.close()
        counts, acks, lags = evidence.counts.copy(), evidence.acks, evidence.lags
        figures: dict[str, object] = {
            "tables": load.tables,
            "tables_at_end": sum(bool(party.table) for party in crowd.parties),
            "seconds": round(seconds),
            "moves": moves,
            "moves_per_second": round(moves / seconds, 1),
            "clicks": clicks,
            "games_finished": counts["games"],
            "rematches": counts["rematches"],
            "tables_not_opened": counts["not_opened"],
            "figures_read": counts["reads"],
            **{name: during_arrival[name] + counts[name] for name in _FEATURES},
            "review_p50_ms": percentile_ms(lags["review"], 0.5),
            "latency_ms": round(1000 * load.latency),
            "computer_seats": sum(int(party.options.get("computers", 0)) for party in crowd.parties),
            "hard_tables": sum(party.options.get("level") == "hard" for party in crowd.parties),
            "hard_moves": hard,
            "searched_share": round(searched / hard, 3) if hard else None,
            "ack_p50_ms": percentile_ms(acks, 0.5),
            "ack_p99_ms": percentile_ms(acks, 0.99),
            "ack_max_ms": percentile_ms(acks, 1),
            "clicks_deferred": counts["deferred"],
            "clicks_past_3s": stats.unanswered,
        }
        lags["next_panel"] = await _handovers_between_people(crowd, bot)
        for kind in ("next_panel", "board"):
            for name, share in (("p50", 0.5), ("p99", 0.99), ("max", 1)):
                figures[f"{kind}_{name}_ms"] = percentile_ms(lags[kind], share)
        # Killed, so that only what is on disk counts.
        await bot.kill()
        findings = await audit(crowd, bot)
        for kind, lines in findings.breaches().items():
            print(*(f"{kind}: {line}" for line in lines), sep="\n", file=sys.stderr)
        figures |= {
            "panels_with_picture": round(counts["panels_with_picture"] / max(counts["panels"], 1), 3),
            "pings": counts["pings"],
            "lost_moves": len(findings.lost_moves),
            "doubled_moves": len(findings.doubled_moves),
            "errors_logged": len(findings.errors),
            "requests_per_second": round(requests / seconds),
            "requests_per_click": round(requests / max(clicks, 1), 2),
            "rate_limited": stats.rate_limited + stats.global_rate_limited,
            "global_rate_limited": stats.global_rate_limited,
            "invalid_requests": stats.invalid_requests,
            "invalid_bodies": stats.invalid_bodies,
            "rss_mb": round(rss),
            "bot_cores": round(cpu / seconds, 2),
            "harness_cores": round(own_cpu / seconds, 2),
        }
    return figures, _Work(seconds, cpu, clicks, moves)


async def _handovers_between_people(crowd: Crowd, bot: BotProcess) -> list[float]:
    """Where a computer moved in between, the lag is mostly its deliberate delay."""
    handovers, by_computers = crowd.evidence.handovers, set[tuple[int, int]]()
    async with reading(bot) as store:
        for table in {handover.table for handover in handovers}:
            if stored := await store.load(table):
                answers = Truth(stored, moments=False).answers
                by_computers |= {(table, int(one.tickets[0])) for one in answers if one.by != "player"}
    return [
        lag
        for table, questions, lag in handovers
        if not any((table, question) in by_computers for question in questions)
    ]


async def _hard_moves(bot: BotProcess) -> tuple[int, int]:
    """Made and searched, as `cyclemental status` has them: at most 5 s old."""
    async with reading(bot) as store:
        status = await BotStatus.load(store, Settings())
    return (status.hard_moves, status.hard_moves_searched) if status else (0, 0)


async def _bare_cpu_ms_a_click(rate: float, seconds: float) -> float:
    async with Loopback() as discord, BotProcess(discord, entry="benchmarks.bare_bot:main") as bot:
        channel, player = discord.channel(discord.guild()), discord.user("Player 1")
        await bot.wait_ready()
        message = (await discord.slash(player, channel, "button")).message
        assert message
        cpu, began, sent = bot.cpu_seconds(), time.monotonic(), []
        for number in range(max(round(rate * seconds), 1)):
            await asyncio.sleep(began + number / max(rate, 1) - time.monotonic())
            sent.append(discord.click(player, message, "Click"))
        await asyncio.gather(*sent)
        return 1000 * (bot.cpu_seconds() - cpu) / len(sent)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--tables", type=int, default=Load.tables)
    parser.add_argument("--seconds", type=float, default=Load.seconds, help="measured once all tables play")
    parser.add_argument("--pace", type=float, default=Load.pace, help="seconds between a table's moves")
    parser.add_argument("--latency", type=float, default=Load.latency, help="seconds for a round trip")
    parser.add_argument("--game", choices=list(GAMES), help="only this game")
    parser.add_argument("--computers", type=float, default=Load.computers, help="their share of the seats")
    parser.add_argument(
        "--hard", type=float, default=Load.hard, help="the hard share of tables with computers"
    )
    parser.add_argument("--lookups", type=float, default=Load.lookups, help="stats or leaderboards a move")
    parser.add_argument("--english", action="store_true", help="nobody speaks another language")
    parser.add_argument("--newcomers", type=int, default=0, help="more parties, who come and type start")
    parser.add_argument(
        "--tables-only", action="store_true", help="no invitations, slow or private games, reviews or puzzles"
    )
    parser.add_argument("--seed", type=int, default=Load.seed)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if not 0 <= args.newcomers <= 10_000:
        parser.error("--newcomers is 0 to 10000")
    if not (1 <= args.tables <= 10_000 and 1 <= args.seconds <= 3600 and 0 < args.pace <= 60):
        parser.error("--tables is 1 to 10000, --seconds 1 to 3600, and --pace above 0 up to 60")
    if not (
        0 <= args.computers <= 0.75 and 0 <= args.hard <= 1 and 0 <= args.lookups <= 1 and args.latency >= 0
    ):
        parser.error("--computers is 0 to 0.75, --hard and --lookups 0 to 1, and --latency at least 0")
    before = {"load_average_before": round(os.getloadavg()[0], 2)} if hasattr(os, "getloadavg") else {}
    load = Load(**{name: value for name, value in vars(args).items() if name != "json"})
    figures = asyncio.run(measure(load))
    show(figures | before, args.json)
    return int(bool(figures["lost_moves"] or figures["doubled_moves"]))


if __name__ == "__main__":
    sys.exit(main())
