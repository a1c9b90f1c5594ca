"""Each kind of fault. A mishap strikes, lasts a while, and undoes what a person would undo."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import psutil

from benchmarks.loopback import BotProcess, Loopback, Permission, Upload
from benchmarks.people import Crowd, Party

_LOG_ROOM = 30_000
_COLD_STARTS = 0.1


@dataclass
class Site:
    """The running bot, the loopback Discord and the people of one run. Every mishap is given it."""

    discord: Loopback
    bot: BotProcess
    crowd: Crowd
    dice: Random
    longest: float  # seconds that a mishap lasts at most
    spoilt: set[int] = field(default_factory=set)
    bad_exits: list[str] = field(default_factory=list)

    @property
    def forking(self) -> bool:
        return bool(self.bot.env.get("FORKING"))

    @property
    def process(self) -> psutil.Process:
        started = psutil.Process(self.bot.pid)
        return started.children()[0] if self.forking else started

    @property
    def database(self) -> Path:
        return self.bot.directory / "cyclemental.db"

    def new_party(self, game: str, people: int, **options: int | str | Upload) -> Party:
        """In a server of its own."""
        return self.crowd.party(self.discord.channel(self.discord.guild()), game, people, **options)

    def a_while(self) -> float:
        return self.dice.uniform(0.3, 1) * self.longest

    async def a_move(self) -> None:
        """Wait for one to be accepted, so that no fault strikes a bot that is doing nothing."""
        counts = self.crowd.evidence.counts
        before = counts["moves"]
        await self.discord.until(lambda: counts["moves"] > before, 120)

    async def a_party(self, wanted: Callable[[Party], object] = lambda party: True) -> Party:
        """One in mid-game."""
        playing = await self.discord.until(
            lambda: [
                party for party in self.crowd.parties if party.board and party.awaited and wanted(party)
            ],
            120,
        )
        return self.dice.choice(playing)


Mishap = Callable[[Site], Awaitable[None]]


async def sigkill(site: Site) -> None:
    if not site.forking or site.dice.random() < _COLD_STARTS:
        await site.bot.restart()
        return
    stats = site.discord.stats
    sessions = stats.identifies
    site.process.kill()
    await site.discord.until(lambda: stats.identifies > sessions, 120)


async def sigkill_while_starting(site: Site) -> None:
    await site.bot.kill()
    site.bot.start()
    await asyncio.sleep(site.dice.uniform(0.2, 1.5))
    await site.bot.restart()


async def sigterm(site: Site) -> None:
    if status := await site.bot.terminate():
        site.bad_exits.append(f"SIGTERM ended the bot with status {status}")
    await site.bot.restart()


async def locked_database(site: Site) -> None:
    with closing(sqlite3.connect(site.database, isolation_level=None, check_same_thread=False)) as database:
        await asyncio.to_thread(database.execute, "PRAGMA busy_timeout = 60000")
        await asyncio.to_thread(database.execute, "BEGIN IMMEDIATE")
        await asyncio.sleep(1 + 3 * site.a_while())


async def full_database(site: Site) -> None:
    """No file of the bot's may grow past the size of its log and a little more. Linux only."""
    process = site.process
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (site.bot.log.stat().st_size + _LOG_ROOM, before[1]))
    await asyncio.sleep(3 * site.a_while())
    process.rlimit(psutil.RLIMIT_FSIZE, before)


async def corrupt_game(site: Site) -> None:
    await site.a_party(lambda party: party.moves)
    await site.bot.kill()
    with closing(sqlite3.connect(site.database)) as database, database:
        tables = database.execute("SELECT DISTINCT table_id FROM moves ORDER BY 1").fetchall()
        if sound := [table for (table,) in tables if table not in site.spoilt]:
            site.spoilt.add(table := site.dice.choice(sound))
            damage = site.dice.choice(["5 pass", "nonsense", b"\xff\x00"])
            database.execute("UPDATE moves SET text = ? WHERE table_id = ?", (damage, table))
    await site.bot.restart()


async def gateway_drop_with_resume(site: Site) -> None:
    site.discord.faults.drop_gateway(resume=True, seconds=site.a_while() / 2)


async def gateway_drop_without_resume(site: Site) -> None:
    site.discord.faults.drop_gateway(resume=False, seconds=site.a_while() / 2)


async def burst_of_429(site: Site) -> None:
    site.discord.faults.rate_limit(site.a_while() / 4, seconds=site.a_while(), chance=0.5)
    site.discord.faults.rate_limit(site.a_while() / 4, is_global=True)


async def burst_of_5xx(site: Site) -> None:
    for applied in (False, True):
        status = site.dice.choice([500, 502, 503])
        site.discord.faults.server_error(status, applied=applied, seconds=site.a_while(), chance=0.25)


async def applied_but_unanswered(site: Site) -> None:
    site.discord.faults.reset(seconds=site.a_while(), chance=0.3)
    site.discord.faults.hang(4 * site.a_while(), seconds=site.a_while(), chance=0.1)
    # The answer that matters most is the one that names a new board.
    site.discord.faults.reset(routes=["send"], count=2)
    party = await site.a_party()
    await party.command(party.people[0], "table")


async def expired_tokens(site: Site) -> None:
    site.discord.faults.expire_tokens()


async def deleted_board(site: Site) -> None:
    board = (await site.a_party()).board
    assert board
    site.discord.faults.delete_message(board.message)


async def aged_board(site: Site) -> None:
    board = (await site.a_party()).board
    assert board
    site.discord.faults.age_message(board.message)


async def deleted_channel(site: Site) -> None:
    party = await site.a_party()
    old, discord = party.channel, site.discord
    discord.faults.delete_channel(old)
    site.crowd.rehouse(party, discord.thread(old.parent) if old.parent else discord.channel(old.guild))


async def archived_thread(site: Site) -> None:
    thread = (await site.a_party(lambda party: party.channel.parent)).channel
    site.discord.faults.archive(thread, locked=site.dice.random() < 0.3)
    await asyncio.sleep(site.a_while())
    site.discord.faults.reopen(thread)


async def revoked_permissions(site: Site) -> None:
    channel = (await site.a_party()).channel
    sending = Permission.SEND_MESSAGES | Permission.SEND_MESSAGES_IN_THREADS
    lost = site.dice.choice([Permission.VIEW_CHANNEL, sending, Permission.ATTACH_FILES])
    site.discord.faults.revoke(channel, lost)
    await asyncio.sleep(site.a_while())
    site.discord.faults.restore(channel)


async def removal_from_server(site: Site) -> None:
    guild = (await site.a_party()).channel.guild
    site.discord.faults.remove_bot(guild)
    await asyncio.sleep(site.a_while())
    site.discord.faults.add_bot(guild)


async def server_outage(site: Site) -> None:
    site.discord.faults.guild_outage((await site.a_party()).channel.guild)


# These stop the process or hold its files, so only one strikes at a time.
OF_THE_HOST: list[Mishap] = [sigterm, sigkill_while_starting, locked_database, corrupt_game]
if hasattr(psutil, "RLIMIT_FSIZE"):
    OF_THE_HOST.append(full_database)

OF_DISCORD: list[Mishap] = [
    gateway_drop_with_resume,
    gateway_drop_without_resume,
    burst_of_429,
    burst_of_5xx,
    applied_but_unanswered,
    expired_tokens,
    deleted_board,
    aged_board,
    deleted_channel,
    archived_thread,
    revoked_permissions,
    removal_from_server,
    server_outage,
]
