"""python -m benchmarks.load: busy four-player tables against the real bot, with its default settings.

Half the tables play each game. The same run then clicks a bare discord.py bot as often, for the ratio.
"""

import argparse
import asyncio
import gc
import os
import sys
import time
from dataclasses import dataclass

from benchmarks.loopback import BotProcess, Config, Loopback
from benchmarks.people import Crowd, Habits, audit
from benchmarks.summary import percentile_ms, show
from engine.games import GAMES

_PLAYERS = 4
_TABLES_A_SERVER = 5
_TABLES_OPENED_A_SECOND = 15


@dataclass(frozen=True)
class Load:
    tables: int = 500
    seconds: float = 60
    pace: float = 5.0
    latency: float = 0.0
    game: str | None = None
    seed: int = 0


async def measure(load: Load) -> dict[str, object]:
    figures, cpu_ms_a_click, clicks_a_second = await _play(load)
    bare = await _bare_cpu_ms_a_click(clicks_a_second, min(load.seconds, 15))
    return figures | {
        "cpu_ms_per_click": round(cpu_ms_a_click, 3),
        "bare_cpu_ms_per_click": round(bare, 3),
        "click_cost_ratio": round(cpu_ms_a_click / bare, 1) if bare else None,
    }


async def _play(load: Load) -> tuple[dict[str, object], float, float]:
    async with Loopback(Config(seed=load.seed, ephemerals_kept=2)) as discord, BotProcess(discord) as bot:
        habits = Habits(load.pace, step=load.pace / 10, patience=30, watchful=False)
        crowd, games = Crowd(discord, load.seed, habits), [load.game] if load.game else list(GAMES)
        guilds = [discord.guild() for _ in range(0, load.tables, _TABLES_A_SERVER)]
        for number in range(load.tables):
            crowd.party(
                discord.channel(guilds[number // _TABLES_A_SERVER]), games[number % len(games)], _PLAYERS
            )
        discord.faults.latency(load.latency)
        await bot.wait_ready()
        evidence, stats, spread = crowd.evidence, discord.stats, load.tables / _TABLES_OPENED_A_SECOND
        async with crowd.playing(spread):
            await asyncio.sleep(spread + load.pace)
            # This process's own pauses would count as the bot's.
            gc.disable()
            evidence.start_measuring()
            clicks, requests = stats.interactions, stats.requests.total()
            cpu, own_cpu, began, rss = bot.cpu_seconds(), time.process_time(), time.monotonic(), 0.0
            while (seconds := time.monotonic() - began) < load.seconds:
                await asyncio.sleep(min(2, load.seconds - seconds))
                rss = max(rss, bot.rss_mb())
            cpu, own_cpu = bot.cpu_seconds() - cpu, time.process_time() - own_cpu
            clicks, requests = stats.interactions - clicks, stats.requests.total() - requests
            gc.enable()
        for party in crowd.parties:
            party.staleness.close()
        counts, acks, lags = evidence.counts.copy(), evidence.acks, evidence.lags
        figures: dict[str, object] = {
            "tables": load.tables,
            "seconds": round(seconds),
            "moves": counts["moves"],
            "moves_per_second": round(counts["moves"] / seconds, 1),
            "clicks": clicks,
            "games_finished": counts["games"],
            "ack_p50_ms": percentile_ms(acks, 0.5),
            "ack_p99_ms": percentile_ms(acks, 0.99),
            "ack_max_ms": percentile_ms(acks, 1),
            "clicks_deferred": counts["deferred"],
            "clicks_past_3s": stats.unanswered,
        }
        for kind in ("next_panel", "other_panel", "board"):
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
            "rate_limited": stats.rate_limited + stats.global_rate_limited,
            "global_rate_limited": stats.global_rate_limited,
            "invalid_requests": stats.invalid_requests,
            "invalid_bodies": stats.invalid_bodies,
            "rss_mb": round(rss),
            "bot_cores": round(cpu / seconds, 2),
            "harness_cores": round(own_cpu / seconds, 2),
        }
    return figures, 1000 * cpu / max(clicks, 1), clicks / seconds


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
    parser.add_argument("--seed", type=int, default=Load.seed)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if not (1 <= args.tables <= 10_000 and 1 <= args.seconds <= 3600 and 0 < args.pace <= 60):
        parser.error("--tables is 1 to 10000, --seconds 1 to 3600, and --pace above 0 up to 60")
    before = {"load_average_before": round(os.getloadavg()[0], 2)} if hasattr(os, "getloadavg") else {}
    load = Load(args.tables, args.seconds, args.pace, args.latency, args.game, args.seed)
    figures = asyncio.run(measure(load))
    show(figures | before, args.json)
    return int(bool(figures["lost_moves"] or figures["doubled_moves"]))


if __name__ == "__main__":
    sys.exit(main())
