"""python -m benchmarks.memory: the real bot's memory while simulated people finish game after game."""

import argparse
import asyncio
import time

from benchmarks.loopback import HURRIED, BotProcess, Config, Loopback
from benchmarks.people import Crowd, Habits, audit
from benchmarks.summary import show
from engine.games import GAMES

_TABLES = 16
_SAMPLES = 10
_LONGEST_STALL = 600  # seconds for one sample's games


async def measure(games: int) -> dict[str, object]:
    config = Config.unlimited()
    config.token_lifetime = 120  # bounds this process's own memory
    async with Loopback(config) as discord, BotProcess(discord, HURRIED) as bot:
        crowd, names = Crowd(discord, habits=Habits(watchful=False)), list(GAMES)
        for number in range(_TABLES):
            people = 1 + number // len(names) % 2
            channel = discord.channel(discord.guild())
            crowd.party(channel, names[number % len(names)], people, computers=2 - people)
        await bot.wait_ready()
        counts, began, rss = crowd.evidence.counts, time.monotonic(), [bot.rss_mb()]
        async with crowd.playing():
            for _ in range(_SAMPLES):
                await discord.until(lambda: counts["games"] >= games * len(rss) / _SAMPLES, _LONGEST_STALL)
                rss.append(bot.rss_mb())
        seconds = time.monotonic() - began
        await bot.kill()
        findings = await audit(crowd, bot)
    return {
        "games": counts["games"],
        "moves": counts["moves"],
        "seconds": round(seconds),
        "rss_mb_at_each_tenth": [round(sample, 1) for sample in rss],
        "rss_mb_growth_in_second_half": round(rss[-1] - rss[_SAMPLES // 2], 1),
        "breaches": findings.breaches(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.memory", description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    show(asyncio.run(measure(args.games)), args.json)


if __name__ == "__main__":
    main()
