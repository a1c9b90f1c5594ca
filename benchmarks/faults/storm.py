"""One run: faults strike while people play, then all falls calm and every game is played out."""

import asyncio
import logging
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
from bot.screens.play.board import board
from bot.screens.scene import RECENT_EVENTS, Scene
from data.store import Store
from engine.table.history import replay
from engine.table.stored import from_stored

from . import planted, probes
from .abandoned import KINDS, Kind, watch_abandoned
from .entry import ENTRY
from .mischief import MISCHIEF
from .mishaps import OF_DISCORD, OF_THE_HOST, Mishap, Site, sigkill
from .nights import audit_nights, finish_night, nights_under_fire

log = logging.getLogger(__name__)

# A game, its people and the options of its start command. Every other party sits in a thread.
_PARTIES: list[tuple[str, int, dict[str, int | str]]] = [
    ("cyclemental", 2, {"pace": "slow"}),
    ("spellcraft", 2, {"computers": 1}),
    ("cyclemental", 3, {"computers": 1}),
    ("cyclemental", 1, {"computers": 2, "private": True}),
    ("spellcraft", 3, {}),
    ("cyclemental", 2, {}),
    ("cyclemental", 6, {}),
    ("spellcraft", 1, {"computers": 2}),
]
_HABITS = Habits(pause=0.15, patience=3, rematches=0.4, invitations=0.5, logs=0.05, reviews=0.2, puzzles=0.5)
_COUNTED = (
    "rematches",
    "invitations",
    "standing_moves",
    "private_games",
    "reviews",
    "puzzles_solved",
    "logs",
)


@dataclass(frozen=True)
class Plan:
    """The size and settings of one run."""

    seed: int = 0
    tables: int = 12
    kills: int = 200
    rounds: int = 5  # how often each other fault of the host strikes; Discord's go round all the while
    longest: float = 6.0  # seconds that a fault lasts at most, and that pass between two of Discord's
    gap: float = 1.0  # seconds at most from the first move after one of the host's faults to the next
    patience: float = 100.0  # seconds after which a table counts as stuck
    habits: Habits = _HABITS
    config: Config = field(default_factory=Config)
    env: dict[str, str] = field(default_factory=lambda: {"COMPUTER_DELAY": "0.2"})
    directory: Path | None = None
    forking: bool = hasattr(os, "fork")
    night_rounds: int = 2  # of the game nights that six more people play meanwhile
    brief: bool = False  # whether house rules cut the games short
    abandoned: Sequence[Kind] = KINDS
    planted: Sequence[str] = ()


@dataclass
class Report:
    findings: Findings
    struck: Counter[str]
    requests_struck: Counter[str]
    figures: dict[str, int]


async def run(plan: Plan) -> Report:
    began, struck = time.monotonic(), Counter[str]()
    plan.config.seed = plan.seed
    env = plan.env | {"FORKING": "1" if plan.forking else "", "PLANTED": " ".join(plan.planted)}
    async with (
        Loopback(plan.config) as discord,
        BotProcess(discord, env, directory=plan.directory, entry=ENTRY) as bot,
    ):
        crowd = Crowd(discord, plan.seed, plan.habits)
        for number in range(plan.tables):
            game, people, options = _PARTIES[number % len(_PARTIES)]
            options = options | ({"rules": probes.BRIEF_RULES[game]} if plan.brief else {})
            channel = discord.channel(discord.guild())
            crowd.party(discord.thread(channel) if number % 2 else channel, game, people, **options)
        site = Site(discord, bot, crowd, Random(f"storm {plan.seed}"), plan.longest)
        gathering = Gathering(discord, 6, plan.habits, plan.seed, rounds=plan.night_rounds, table_size=3)
        discord.faults.latency(0.002, plan.longest / 200)
        await bot.wait_ready()
        async with crowd.playing(), nights_under_fire(gathering, site.dice, plan.longest, struck):
            try:
                await _strike(site, plan, struck)
            except* TimeoutError as stalls:
                site.bad_exits += [f"The faults were cut short: {stall}" for stall in stalls.exceptions]
        discord.faults.calm()
        log.info("The faults are over; playing every game out")
        stuck = await unsettled(site, plan.patience)
        discord.faults.latency(0)
        stuck += [f"table {party.table} does not end" for party in await crowd.finish(plan.patience)]
        stuck += await finish_night(gathering, plan.patience)
        log.info("Checking private acts, reviews and abandoned tables")
        shown, more_stuck = await _probe(site, plan)
        if status := await bot.terminate():
            site.bad_exits.append(f"SIGTERM ended the bot with status {status}")
        log.info("Holding what was seen against the database")
        findings = await audit(crowd, bot, site.spoilt)
        await audit_nights(gathering, bot, findings, site.spoilt)
        findings.hidden_cards_shown += shown
        findings.stuck_tables += stuck + more_stuck
        findings.errors += [*site.bad_exits, *discord.stats.problems]
        evidence, stats = crowd.evidence, discord.stats
        figures = {
            "seconds": round(time.monotonic() - began),
            "tables_opened": len(evidence.tables),
            "games_finished": evidence.counts["games"],
            "nights_finished": len(gathering.champions),
            **{name: evidence.counts[name] for name in _COUNTED},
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


def run_apart(plan: Plan) -> Report:
    """For a process of its own. A fault is planted here too, as one in the source would mislead the audit."""
    logging.basicConfig(format=f"%(asctime)s seed {plan.seed}: %(message)s", datefmt="%X")
    log.setLevel(logging.INFO)
    for name in set(plan.planted) & planted.OF_THE_RULES:
        planted.FAULTS[name]()
    return asyncio.run(run(plan))


async def _probe(site: Site, plan: Plan) -> tuple[list[str], list[str]]:
    """The checks that bring tables of their own. Returns what was shown that is secret, and what stuck."""
    seconds = 2 * max(plan.patience, 60)
    passes, standing, puzzle, reviews = await asyncio.gather(
        probes.within(seconds, probes.a_pass_shows(site), "passes"),
        probes.within(seconds, probes.standing_answers_show(site), "standing answers"),
        probes.within(seconds, probes.puzzle_cannot_be_solved(site), "the puzzle"),
        probes.within(seconds, probes.review_never_comes(site, plan.patience), "reviews"),
    )
    abandoned = watch_abandoned(site, plan.patience, plan.abandoned)
    return passes + standing, puzzle + reviews + await probes.within(
        5 * seconds, abandoned, "abandoned tables"
    )


async def _strike(site: Site, plan: Plan, struck: Counter[str]) -> None:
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
            faults = [
                f"table {table} {why}"
                for table in tables
                if (why := await _why_unsettled(site, store, table))
            ]
            if not faults or time.monotonic() > deadline:
                return faults
            await asyncio.sleep(0.2)


async def _why_unsettled(site: Site, store: Store, table: int) -> str | None:
    if table in site.spoilt:
        return "is damaged, and still holds its channel"
    stored = await store.load(table)
    assert stored
    info = from_stored(stored.table)
    if info.is_open and stored.table.wake_at is None:
        return "has neither a clock nor a closing time"
    if info.status != "playing" or info.paused:
        return None
    state, events, _ = replay(stored)
    if any(info.seats[seat].holder != "present" for seat in state.awaited()):
        return "waits for a computer"
    view = state.view(None, events.seen_by(None, RECENT_EVENTS))
    parts = board(Scene(info, None, view, info.deadline, info.closes_at)).parts
    due = [_words(part["content"]) for part in parts if "content" in part]
    # The bot learns of a deleted board only at its next edit.
    shown = [party.board.message.text for party in site.crowd.parties if party.table == table and party.board]
    if shown and (missing := [text for text in due if text not in _words(shown[0])]):
        return f"has an outdated board, without {missing[0]!r}"
    return None


def _words(text: str) -> str:
    """Without countdowns, and without icons, which only the bot's own process has."""
    return " ".join(re.findall(r"\w+", re.sub(r"<t:\d+|<:\w+:\d+>", "", text)))
