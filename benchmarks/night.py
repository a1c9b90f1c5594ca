"""A whole game night on the loopback Discord, with its limits on: how long does seating a round take?

A round is seated when its last player has been pinged in their thread, counted from the director's click.
The director skips each break, so a round meets whatever limits the one before has used up.
"""

import argparse
import asyncio
import math
import time
from itertools import pairwise

from benchmarks.faults.nights import audit_nights
from benchmarks.loopback import BotProcess, Config, Loopback
from benchmarks.people import Findings, Habits
from benchmarks.people.gathering import Gathering
from benchmarks.summary import percentile_ms, show


async def play_night(
    people: int, rounds: int, round_trip: float, config: Config, pause: float
) -> dict[str, object]:
    async with Loopback(config) as discord, BotProcess(discord) as bot:
        gathering = Gathering(discord, people, Habits(pause=pause, patience=30), rounds=rounds)
        gathering.last_night = True
        discord.faults.latency(round_trip)
        await bot.wait_ready()
        began = time.monotonic()
        await gathering.play()
        await bot.terminate()
        findings = Findings()
        await audit_nights(gathering, bot, findings)
        seated = [
            [at - start for at in gathering.first_ping.values() if start <= at < end]
            for start, end in pairwise([*gathering.rounds_begun, math.inf])
        ]
        return {
            "people": people,
            "seconds": round(time.monotonic() - began),
            "players_seated": [len(pings) for pings in seated],
            "seconds_to_seat": [round(max(pings, default=0), 1) for pings in seated],
            "most_pings_at_a_deal": max(gathering.pings_at_deal.values()),
            "threads": len(discord.threads(gathering.channel)),
            "click_p99_ms": percentile_ms(gathering.acks, 0.99),
            "clicks_unanswered": discord.stats.unanswered,
            "rate_limited": discord.stats.rate_limited + discord.stats.global_rate_limited,
            "breaches": findings.breaches()
            | ({"requests": list(discord.stats.problems)} if discord.stats.problems else {}),
        }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.night", description=__doc__)
    parser.add_argument("--people", type=int, choices=range(4, 61), metavar="4..60", default=60)
    parser.add_argument("--rounds", type=int, choices=range(1, 9), metavar="1..8", default=3)
    parser.add_argument("--round-trip", type=float, default=0.1, metavar="SECONDS")
    parser.add_argument("--pause", type=float, default=0.5, metavar="SECONDS", help="before each click")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    figures = asyncio.run(play_night(args.people, args.rounds, args.round_trip, Config(), args.pause))
    show(figures, args.json)
    return int(bool(figures["breaches"]))


if __name__ == "__main__":
    raise SystemExit(main())
