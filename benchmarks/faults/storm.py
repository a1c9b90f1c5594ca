"""One run: faults strike while people play, then all falls calm and every game is played out."""

import asyncio
import os
import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from benchmarks.loopback import BotProcess, Config, Loopback
from benchmarks.people import Crowd, Findings, Habits, audit, reading
from benchmarks.people.gathering import Gathering
from benchmarks.people.truth import Truth
from bot.screens.play.board import board
from bot.screens.scene import RECENT_EVENTS, Scene
from data.store import Store
from engine.table.history import latest
from engine.table.stored import from_stored

from .mischief import MISCHIEF
from .mishaps import OF_DISCORD, OF_THE_HOST, Mishap, Site, sigkill
from .nights import audit_nights, finish_night, nights_under_fire

# A game, its people and its computers. Every other party sits in a thread.
_PARTIES = [
    ("cyclemental", 2, 0),
    ("spellcraft", 2, 1),
    ("cyclemental", 3, 1),
    ("cyclemental", 1, 2),
    ("spellcraft", 3, 0),
    ("cyclemental", 6, 0),
]
_COUNTDOWN = re.compile(r"<t:\d+")


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    tables: int = 12
    kills: int = 200
    rounds: int = 5  # how often each other fault of the host strikes; Discord's go round all the while
    longest: float = 6.0  # seconds that a fault lasts at most, and that pass between two of Discord's
    gap: float = 1.0  # seconds at most from the first move after one of the host's faults to the next
    patience: float = 100.0  # seconds after which a table counts as stuck
    habits: Habits = field(default_factory=lambda: Habits(pause=0.15, patience=3, rematches=0.5))
    config: Config = field(default_factory=Config)
    env: dict[str, str] = field(default_factory=lambda: {"COMPUTER_DELAY": "0.2"})
    directory: Path | None = None
    forking: bool = hasattr(os, "fork")
    night_rounds: int = 2  # of the game nights that six more people play meanwhile


@dataclass
class Report:
    findings: Findings
    struck: Counter[str]
    requests_struck: Counter[str]
    figures: dict[str, int]


async def weather(plan: Plan) -> Report:
    began, struck = time.monotonic(), Counter[str]()
    plan.config.seed = plan.seed
    entry = "benchmarks.faults.forking:main" if plan.forking else "bot.cli:main"
    async with (
        Loopback(plan.config) as discord,
        BotProcess(discord, plan.env, directory=plan.directory, entry=entry) as bot,
    ):
        crowd = Crowd(discord, plan.seed, plan.habits)
        for number in range(plan.tables):
            game, people, computers = _PARTIES[number % len(_PARTIES)]
            channel = discord.channel(discord.guild())
            crowd.party(discord.thread(channel) if number % 2 else channel, game, people, computers=computers)
        site = Site(discord, bot, crowd, Random(f"storm {plan.seed}"), plan.longest, forking=plan.forking)
        gathering = Gathering(discord, 6, plan.habits, plan.seed, rounds=plan.night_rounds, table_size=3)
        discord.faults.latency(0.002, plan.longest / 200)
        await bot.wait_ready()
        async with crowd.playing(), nights_under_fire(gathering, site.dice, plan.longest, struck):
            try:
                await _rage(site, plan, struck)
            except* TimeoutError as stalls:
                site.bad_exits += [f"The faults were cut short: {stall}" for stall in stalls.exceptions]
        discord.faults.calm()
        stuck = await unsettled(site, plan.patience)
        discord.faults.latency(0)
        stuck += [f"table {party.table} does not end" for party in await crowd.finish(plan.patience)]
        stuck += await finish_night(gathering, plan.patience)
        if status := await bot.terminate():
            site.bad_exits.append(f"SIGTERM ended the bot with status {status}")
        findings = await audit(crowd, bot, site.spoilt)
        await audit_nights(gathering, bot, findings, site.spoilt)
        findings.stuck_tables += stuck
        findings.errors += [*site.bad_exits, *discord.stats.problems]
        evidence, stats = crowd.evidence, discord.stats
        figures = {
            "seconds": round(time.monotonic() - began),
            "tables_opened": len(evidence.tables),
            "games_finished": evidence.counts["games"],
            "nights_finished": len(gathering.champions),
            "rematches": evidence.counts["rematches"],
            "clicks_deferred": evidence.counts["deferred"],
            "moves": evidence.counts["moves"],
            "clicks": stats.interactions,
            "clicks_refused": evidence.counts["refused"],
            "clicks_unanswered": stats.unanswered + stats.undelivered,
            "messages_checked": sum(map(len, evidence.sights.values())),
            "saves_refused": len(re.findall("was refused: The database|was not saved", bot.output())),
            "games_set_aside": len(set(re.findall(r"(\w+): it does not replay", bot.output()))),
            "resumes": stats.resumes,
            "global_rate_limited": stats.global_rate_limited,
            "invalid_requests": stats.invalid_requests,
        }
    return Report(findings, struck, stats.faults, figures)


def weather_apart(plan: Plan) -> Report:
    """For a process of its own."""
    return asyncio.run(weather(plan))


async def _rage(site: Site, plan: Plan, struck: Counter[str]) -> None:
    """The host's faults, Discord's and the players' strike side by side, so that they overlap."""

    async def in_turn(mishaps: Sequence[Mishap], gap: float) -> None:
        for mishap in site.dice.sample(mishaps, len(mishaps)):
            await site.a_move()
            await asyncio.sleep(site.dice.uniform(0, gap))
            await mishap(site)
            struck[mishap.__name__] += 1

    async def meanwhile(mishaps: Sequence[Mishap], gap: float) -> None:
        await in_turn(mishaps, gap)
        while not of_the_host.done():
            await in_turn(mishaps, gap)

    async with asyncio.TaskGroup() as group:
        of_the_host = group.create_task(
            in_turn([sigkill] * plan.kills + OF_THE_HOST * plan.rounds, min(plan.gap, plan.longest))
        )
        group.create_task(meanwhile(OF_DISCORD, plan.longest))
        for _ in range(3):
            group.create_task(meanwhile(MISCHIEF, plan.longest / 20))


async def unsettled(site: Site, patience: float) -> list[str]:
    """With nobody clicking, computers must move and boards catch up by themselves."""
    deadline = time.monotonic() + patience
    async with reading(site.bot) as store:
        while True:
            tables = [listing.id for listing in await store.listings() if listing.is_open]
            faults = [f"table {table} {why}" for table in tables if (why := await _amiss(site, store, table))]
            if not faults or time.monotonic() > deadline:
                return faults
            await asyncio.sleep(0.2)


async def _amiss(site: Site, store: Store, table: int) -> str | None:
    if table in site.spoilt:
        return "is damaged, and still holds its channel"
    stored = await store.load(table)
    assert stored
    info = from_stored(stored.table)
    if info.is_open and stored.table.wake_at is None:
        return "has neither a clock nor a closing time"
    if info.status != "playing" or info.paused:
        return None
    truth = Truth(stored, moments=False)
    if any(info.seats[seat].holder != "present" for seat in truth.state.awaited()):
        return "waits for a computer"
    view = truth.state.view(None, latest(truth.events, RECENT_EVENTS))
    parts = board(Scene(info, None, view, info.deadline, info.closes_at)).parts
    due = [_COUNTDOWN.sub("", part["content"]) for part in parts if "content" in part]
    # The bot learns of a deleted board only at its next edit.
    shown = [party.board.message.text for party in site.crowd.parties if party.table == table and party.board]
    if shown and not all(text in _COUNTDOWN.sub("", shown[0]) for text in due):
        return "has an outdated board"
    return None
