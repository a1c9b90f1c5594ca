"""Tables to store, and a way to reach behind the store's back."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from data.store import FinalResults, Finisher, Person, Rating, StoredMove, StoredTable, open_store
from tests.postgres import run_sql

GUILD = 1000 << 22
OTHER_GUILD = 1001 << 22
ANA = Person(0, 811_111_111_111_111_111, "Ana", "host")
BEN = Person(1, 822_222_222_222_222_222, "Bén 🎴'); DROP TABLE names; --", "seated")
DRAW = StoredMove("0 draw", "player")
PASS = StoredMove("1 pass", "clock")


def table(number=1, **changes):
    first = StoredTable(
        id=number,
        version=1,
        guild_id=GUILD,
        channel_id=5000 + number,
        game="cyclemental",
        status="playing",
        rules='{"name": "Cyclémental"}',
        seed=2**128 - 1,
        players=2,
        people=(ANA, BEN),
        sheet="{}",
        wake_at=1_800_000_090.125,
        updated_at=1_800_000_000.0 + number,
    )
    return replace(first, **changes)


def after(stored, **changes):
    return replace(stored, version=stored.version + 1, **changes)


def first_gains_a_point(ratings):
    start = [rating or Rating(25, 8) for rating in ratings]
    return [Rating(mu + (-1 if place else 1), sigma / 2) for place, (mu, sigma) in enumerate(start)]


def win(winner=ANA, loser=BEN, rated=True, outcomes=("won", "lost")):
    finishers = (
        Finisher(person.user_id, person.name, outcome, rated)
        for person, outcome in zip((winner, loser), outcomes, strict=True)
    )
    return FinalResults(tuple(finishers), first_gains_a_point)


async def finish(store, number, final_results=None, **changes):
    finished = table(number, status="finished", **changes)
    await store.commit(finished, [DRAW, PASS], final_results or win())
    return finished


@dataclass
class Database:
    path: Path
    url: str | None = None
    opened: ClassVar[list] = []

    async def open(self, **options):
        store = await open_store(self.path, self.url, **options)
        self.opened.append(store)
        return store

    def sql(self, statement):
        if self.url:
            return run_sql(self.url, statement)
        with closing(sqlite3.connect(self.path, isolation_level=None)) as connection:
            return connection.execute(statement).fetchall()
