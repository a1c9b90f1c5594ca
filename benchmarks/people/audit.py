"""Holds what people did and saw against the database."""

import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path

from benchmarks.loopback import BotProcess
from data.naming import table_name
from data.store import Store, StoredGame, open_store
from data.store.puzzles import PuzzleStore
from engine.games import GAMES

from .crowd import Crowd
from .evidence import Click, Evidence
from .leaks import leaks
from .truth import Truth, question_of


@dataclass
class Findings:
    """The promises that a run broke. Each list holds one line for each breach."""

    lost_moves: list[str] = field(default_factory=list)
    doubled_moves: list[str] = field(default_factory=list)
    hidden_cards_shown: list[str] = field(default_factory=list)
    stuck_tables: list[str] = field(default_factory=list)
    second_boards: list[str] = field(default_factory=list)
    miscounted_results: list[str] = field(default_factory=list)
    wrong_pings: list[str] = field(default_factory=list)
    log_leaks: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def by_kind(self) -> dict[str, list[str]]:
        return {kind.name: getattr(self, kind.name) for kind in fields(self)}

    def breaches(self) -> dict[str, list[str]]:
        return {kind: lines[:5] for kind, lines in self.by_kind().items() if lines}


@asynccontextmanager
async def reading(bot: BotProcess) -> AsyncIterator[Store]:
    """The bot's database, opened beside it."""
    path = bot.directory / Path(bot.env.get("DATABASE_PATH", "cyclemental.db"))
    store = await open_store(path, bot.env.get("DATABASE_URL"), exclusive=False)
    try:
        yield store
    finally:
        await store.close()


async def audit(crowd: Crowd, bot: BotProcess, spoilt: Iterable[int] = ()) -> Findings:
    """`spoilt` are tables whose stored games were damaged on purpose."""
    evidence, findings, games = crowd.evidence, Findings(), list[StoredGame]()
    async with reading(bot) as store:
        for table in evidence.tables - set(spoilt):
            stored = await store.load(table)
            clicks, sights = evidence.clicks.get(table, []), evidence.sights.get(table, {})
            if stored and stored.table.seed is not None:
                games.append(stored)
                truth = Truth(stored, moments=bool(sights), already_made=evidence.already_made[table])
                _check_moves(table, evidence, truth, findings)
                findings.hidden_cards_shown += [
                    f"table {table}: {why}" for why in leaks(sights, clicks, truth)
                ]
            elif stored is None or any(sight.kind == "panel" for sight in sights):
                findings.lost_moves.append(f"table {table} was seen, but is not stored as seen")
        findings.miscounted_results += await _miscounted(store, games)
        for user_id, day in evidence.puzzles_solved.items():
            if (await PuzzleStore(store).score(user_id, day)).last_solved < day:
                findings.lost_moves.append(f"user {user_id} solved a puzzle, which is not stored")
    findings.miscounted_results += [
        f"table {t} has {n} results" for t, n in evidence.results.items() if n > 1
    ]
    findings.second_boards += [f"table {table}" for table in dict.fromkeys(evidence.second_boards)]
    findings.hidden_cards_shown += [
        f"table {table} is private, but has a public message" for table in set(evidence.private_games_shown)
    ]
    findings.wrong_pings += evidence.wrong_pings
    findings.wrong_pings += [
        f"table {table} invited {user_id} {n} times"
        for (table, user_id), n in evidence.invitations.items()
        if n > 1
    ]
    log = bot.output()
    findings.log_leaks += leaks_in_log(log, games, bot.env["DISCORD_TOKEN"])
    findings.errors += [
        line
        for line in _ERRORS.findall(log)
        if not any(f"Table {table_name(table)}:" in line for table in spoilt)
    ]
    return findings


def _check_moves(table: int, evidence: Evidence, truth: Truth, findings: Findings) -> None:
    """Every accepted click has a stored move of its own, and every player's stored move a click."""
    unspent: defaultdict[tuple[int | None, str], list[Click]] = defaultdict(list)
    for click in sorted(evidence.clicks.get(table, []), key=lambda click: not click.accepted):
        unspent[truth.seats.get(click.user_id), question_of(click.intent.ticket)].append(click)
    users = {seat: user_id for user_id, seat in truth.seats.items()}
    for answer in truth.answers:
        if answer.by != "player":
            continue
        seat, verb = answer.moves[0].seat, answer.moves[0].verb
        if answer.standing:
            key = table, users[seat]
            if key not in evidence.standing or verb in (evidence.standing[key] or ()):
                findings.doubled_moves.append(f"table {table}: no standing answer allowed {answer.moves}")
            evidence.counts["standing_moves"] += 1
            continue
        pools = [unspent[seat, ticket] for ticket in answer.tickets]
        fitting = [(click, pool) for pool in pools for click in pool if click.intent.fits(answer.moves)]
        if fitting:
            click, pool = max(fitting, key=lambda found: found[0].accepted)
            pool.remove(click)
        elif not answer.automatic:
            findings.doubled_moves.append(f"table {table}: nobody clicked {answer.moves} at {answer.tickets}")
    findings.lost_moves += [
        f"table {table}: {click.intent}" for pool in unspent.values() for click in pool if click.accepted
    ]


async def _miscounted(store: Store, games: Sequence[StoredGame]) -> list[str]:
    played: Counter[tuple[int, str, int | None]] = Counter()
    won: Counter[tuple[int, str, int | None]] = Counter()
    for stored in games:
        table = stored.table
        if table.status == "finished":
            result = Truth(stored, moments=False).state.result()
            for person in table.people:
                played[table.guild_id, table.game, person.user_id] += 1
                won[table.guild_id, table.game, person.user_id] += bool(
                    result and result.winner == person.seat
                )
    counted: dict[tuple[int, str, int | None], tuple[int, int]] = {
        (guild, game, standing.user_id): (standing.games, standing.wins)
        for guild, game in {(stored.table.guild_id, stored.table.game) for stored in games}
        for standing in await store.standings(guild, game)
    }
    return [
        f"user {key[2]} played and won {played[key], won[key]}, but is credited {counted.get(key)}"
        for key in played.keys() | counted.keys()
        if counted.get(key) != (played[key], won[key])
    ]


# discord.py reports each lost gateway as an error.
_ERRORS = re.compile(r"^\S+ \S+ (?:ERROR|CRITICAL) +(?!discord\.shard).*", re.MULTILINE)
_SOURCE = re.compile(r'^ +File ".*\n(?:    .*\n)*', re.MULTILINE)


def leaks_in_log(log: str, games: Iterable[StoredGame], token: str) -> list[str]:
    secrets = {token: "the bot's token", "token-": "an interaction's token"}
    for stored in games:
        secrets |= {f"{stored.table.seed}": "a seed", f"{stored.table.seed:x}": "a seed"}
    leaks = [what for secret, what in secrets.items() if secret in log]
    words = _SOURCE.sub("", log)  # a traceback quotes code, which is no secret
    for game in GAMES.values():
        cards = game.card_file.cards
        names = "|".join(re.escape(name) for key, card in cards.items() for name in (key, card.name))
        found = re.findall(rf"\b(?:{names})\b|\b[0-5] (?:pass|end|attack|counter|play|discard|give)\b", words)
        leaks += [f"a card or a move: {word}" for word in dict.fromkeys(found)]
    return leaks
