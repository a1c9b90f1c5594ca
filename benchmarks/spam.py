"""python -m benchmarks.spam: one user repeats each costly command on a large database, while others play.

For each command it reports how long the command took, how long the others' clicks took meanwhile, and how
long `start` took in another server. The first row, with no command, is the baseline.
"""

import argparse
import asyncio
import math
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.evening import Mix, seat_evening
from benchmarks.loopback import BotProcess, Channel, Config, Interaction, Loopback, Message, User
from benchmarks.people import Crowd, Habits, audit
from benchmarks.people.screens import WARNING
from benchmarks.stock import Lineup, Sitting, played, stock
from benchmarks.summary import percentile_ms, show
from data.store.queries.names import BUCKETS
from engine.core.game import View
from engine.core.moves import Move
from engine.games import GAMES
from engine.table.time_limits import DAY

_GAME = "cyclemental"
_PLAYERS = 4
_SERVERS = 10  # the spammer's has a tenth of the games
_BLOCK = 20_000  # games that go through the store; the rest are copies of these, by other people
_DIFFERENT_GAMES = 20
_LONG_GAME = 1
_LONG_SEED = 1  # one that runs to the limit of turns
_PATIENCE = 60
_REFUSALS = (WARNING, "Try again")  # on the message that was clicked, and in a note of their own


@dataclass(frozen=True)
class Spam:
    """The options of one run. `main` describes each."""

    games: int = 1_000_000
    tables: int = 100
    seconds: float = 15
    rate: float = 5
    pace: float = 5
    latency: float = 0.1
    only: tuple[str, ...] = ()


@dataclass
class _Spammer:
    """The user who repeats the commands."""

    discord: Loopback
    user: User
    channel: Channel
    turns: int  # of the long game
    dice: Random
    message: Message | None = None  # one of the bot's, to click on

    def slash(self, command: str, **options: str) -> Interaction:
        return self.discord.slash(self.user, self.channel, command, **options)

    def click(self, custom_id: str) -> Interaction:
        assert self.message
        return self.discord.forge(self.user, self.message, custom_id)


# `forget` comes last, as it takes the spammer's games away.
COMMANDS: dict[str, Callable[[_Spammer], Interaction] | None] = {
    "nothing": None,
    "stats": lambda spammer: spammer.slash(f"{_GAME} stats"),
    "leaderboard": lambda spammer: spammer.slash(f"{_GAME} leaderboard"),
    "leaderboard-year": lambda spammer: spammer.slash(f"{_GAME} leaderboard", period="year"),
    "replay-list": lambda spammer: spammer.slash(f"{_GAME} replay"),
    "replay-page": lambda spammer: spammer.click(
        f"replay:{_LONG_GAME}:{spammer.dice.randrange(spammer.turns)}"
    ),
    "record": lambda spammer: spammer.click(f"record:{_LONG_GAME}:"),
    "log": lambda spammer: spammer.click(f"log:{_LONG_GAME}:"),
    "report": lambda spammer: spammer.slash("referee report", game=_GAME),
    "void-list": lambda spammer: spammer.slash("referee void"),
    "forget": lambda spammer: spammer.click("forget:0:"),
}


def _dawdling(view: View, dice: Random) -> Move:
    """Qi changes hands only as it must, so the game runs on."""
    return next((move for move in view.legal if move.verb in ("pass", "end")), None) or dice.choice(
        view.legal
    )


async def _fill(path: Path, discord: Loopback, games: int) -> _Spammer:
    dice, block = Random(0), min(games, _BLOCK)
    channels = [discord.channel(discord.guild()) for _ in range(_SERVERS)]
    members = [[discord.user(f"Member {n}") for n in range(_PLAYERS + block // 3)] for _ in channels]
    user = discord.user("Spammer", moderator=True)
    drafts = [played(Lineup(game, _PLAYERS), seed) for game in GAMES for seed in range(_DIFFERENT_GAMES)]
    long = played(Lineup(_GAME, 6), _LONG_SEED, _dawdling)

    def sitting(number: int) -> Sitting:
        people = dice.sample(members[number % _SERVERS], _PLAYERS)
        people[0] = user if number % _SERVERS**2 == 0 else people[0]
        return Sitting(_LONG_GAME + 1 + number, dice.choice(drafts), channels[number % _SERVERS], people)

    onlookers = [discord.user(f"Slow {n}") for n in range(5)]
    await stock(
        path, [Sitting(_LONG_GAME, long, channels[0], [user, *onlookers]), *map(sitting, range(block))]
    )
    await asyncio.to_thread(_multiply, path, games // max(block, 1))
    return _Spammer(discord, user, channels[0], long.info.turns, dice)


def _multiply(path: Path, times: int) -> None:
    """Each copy has people of its own, and lies further back in the past year."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000"
        )
        ((tables, names),) = database.execute("SELECT (SELECT MAX(id) FROM tables), MAX(id) FROM names")
        user_id = "(user_id + :copy * 1000000000000007)"
        shifts = {
            "tables.id": f"id + :copy * {tables}",
            "table_id": f"table_id + :copy * {tables}",
            "names.id": f"id + :copy * {names}",
            "name_id": f"name_id + :copy * {names}",
            "user_id": user_id,
            "bucket": f"{user_id} % {BUCKETS}",
            **{name: f"{name} - :copy * {365 * DAY / times}" for name in ("updated_at", "ended_at")},
        }
        for table in ("tables", "names", "people", "results", "standings"):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(shifts.get(f"{table}.{name}") or shifts.get(name, name) for name in columns)
            database.execute(f"CREATE TEMP TABLE block AS SELECT * FROM {table}")
            for copy in range(1, times):
                database.execute(f"INSERT INTO {table} SELECT {values} FROM block", {"copy": copy})
            database.execute("DROP TABLE block")


async def _answered(sent: Interaction) -> tuple[float, bool]:
    """Seconds until the whole answer, and whether that was a refusal."""
    message = (await sent).message
    if sent.late_answer:
        done, _ = await asyncio.wait([sent.late_answer], timeout=_PATIENCE)
        message = sent.late_answer.result() if done else None
    if message is None:
        return math.inf, False
    return time.monotonic() - sent.at, any(sign in message.text for sign in _REFUSALS)


async def _repeat(send: Callable[[], Interaction], rate: float, seconds: float) -> list[tuple[float, bool]]:
    """At a steady rate, whether or not the answers keep up."""
    began, answers = time.monotonic(), []
    for number in range(math.ceil(rate * seconds)):
        await asyncio.sleep(began + number / rate - time.monotonic())
        answers.append(asyncio.create_task(_answered(send())))
    return await asyncio.gather(*answers)


async def _phase(name: str, spam: Spam, spammer: _Spammer, crowd: Crowd) -> dict[str, object]:
    discord, command, elsewhere, hosts = crowd.discord, COMMANDS[name], crowd.discord.guild(), count()

    def start() -> Interaction:
        host = discord.user(f"Host {next(hosts)}")
        return discord.slash(host, discord.channel(elsewhere), f"{_GAME} start")

    spammer.message = (await spammer.slash(f"{_GAME} rules")).message
    crowd.evidence.start_measuring()
    starts, own = await asyncio.gather(
        _repeat(start, 1, spam.seconds),
        _repeat(lambda: command(spammer), spam.rate, spam.seconds)
        if command
        else asyncio.sleep(spam.seconds, []),
    )
    acks, served = crowd.evidence.acks, [seconds for seconds, refused in own if not refused]
    return {
        "sent": len(own),
        "refused": len(own) - len(served),
        "unanswered": served.count(math.inf),
        "command_p50_ms": percentile_ms(served, 0.5),
        "command_max_ms": percentile_ms(served, 1),
        "others_clicks": len(acks),
        "others_p50_ms": percentile_ms(acks, 0.5),
        "others_p99_ms": percentile_ms(acks, 0.99),
        "others_past_3s": acks.count(math.inf),
        "start_max_ms": percentile_ms([seconds for seconds, _ in starts], 1),
    }


async def measure(spam: Spam) -> dict[str, object]:
    # The spammer's messages must outlast their answers.
    async with Loopback(Config(ephemerals_kept=1000)) as discord, AsyncExitStack() as stack:
        # The day's backup would fall on the first rows alone.
        bot = BotProcess(discord, {"BACKUP_KEEP": "0"})
        habits = Habits(pause=spam.pace, step=spam.pace / 10, patience=30, watchful=False, rematches=1)
        crowd = Crowd(discord, habits=habits)
        database = bot.directory / "cyclemental.db"
        spammer = await _fill(database, discord, spam.games)
        await seat_evening(crowd, database, spam.tables, Mix(list(GAMES), hard=0), Random(0))
        with closing(sqlite3.connect(database)) as stored:
            ((games, names),) = stored.execute(
                "SELECT COUNT(*), (SELECT COUNT(*) FROM names) FROM tables WHERE status = 'finished'"
            )
        size = (await asyncio.to_thread(database.stat)).st_size
        discord.faults.latency(spam.latency)
        await (await stack.enter_async_context(bot)).wait_ready()
        async with crowd.playing(spam.tables / 25):
            await crowd.settled(_PATIENCE)
            wanted = [name for name in COMMANDS if name in spam.only or not spam.only]
            commands = {name: await _phase(name, spam, spammer, crowd) for name in wanted}
        await bot.kill()
        findings = await audit(crowd, bot)
    for kind, lines in findings.breaches().items():
        print(*(f"{kind}: {line}" for line in lines), sep="\n", file=sys.stderr)
    return {
        "stored_games": games,
        "stored_names": names,
        "database_mb": round(size / 1e6),
        "long_game_turns": spammer.turns,
        "tables": spam.tables,
        "latency_ms": round(1000 * spam.latency),
        "lost_moves": len(findings.lost_moves),
        "errors_logged": len(findings.errors),
        **commands,
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.spam", description=__doc__)
    add = parser.add_argument
    add("--games", type=int, default=Spam.games, help="finished ones in the database")
    add("--tables", type=int, default=Spam.tables, help="at which the others play")
    add("--seconds", type=float, default=Spam.seconds, help="for each command")
    add("--rate", type=float, default=Spam.rate, help="commands a second")
    add("--pace", type=float, default=Spam.pace, help="seconds between a table's moves")
    add("--latency", type=float, default=Spam.latency, help="seconds for a round trip")
    add("--only", nargs="+", choices=list(COMMANDS), default=(), metavar="COMMAND", help=", ".join(COMMANDS))
    add("--json", action="store_true")
    args = parser.parse_args()
    if min(args.games, args.tables, args.seconds, args.rate, args.pace) <= 0 or args.latency < 0:
        parser.error("--games, --tables, --seconds, --rate and --pace are above 0, and --latency at least 0")
    figures = asyncio.run(
        measure(Spam(**{name: value for name, value in vars(args).items() if name != "json"}))
    )
    show(figures, args.json)
    return int(bool(figures["lost_moves"]))


if __name__ == "__main__":
    sys.exit(main())
