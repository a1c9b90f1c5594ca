"""What the queries, which are written once, need of either database."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Row = Sequence[Any]


class Unmatched(Exception):
    """A statement of `change_each` found no row to change."""


class Session(Protocol):
    """One transaction. Statements are in SQLite's dialect, with `?` for each value."""

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]: ...

    async def execute(self, sql: str, *values: object) -> int:
        """Run an INSERT, an UPDATE or a DELETE, and return the number of rows changed."""

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None: ...

    async def change_each(self, sql: str, rows: Sequence[Row]) -> None:
        """Like `execute_many`, but the work fails with `Unmatched` unless one row changes each time.

        It may be put off, so that neighbours in a batch share it. Only other calls of this can overtake it.
        """

    async def define(self, sql: str) -> None:
        """Run one statement of a migration."""

    async def table_names(self) -> set[str]: ...

    async def take_turn(self) -> None:
        """Wait for, and then keep out, every other transaction that asks for a turn."""

    async def scrub(self) -> None:
        """Leave no trace of what this transaction erases, as far as the database allows."""


# The body of a transaction. It must await only its session, because SQLite runs it on another thread's
# event loop, and it may be run more than once.
Work = Callable[[Session], Awaitable[T]]


class Driver(Protocol):
    """Runs work in a transaction, and turns the database's failures into StoreErrors."""

    label: str  # names the database in messages

    async def read(self, work: Work[T]) -> T: ...

    async def look_up(self, work: Work[T]) -> T:
        """Like `read`, for quick statements that need not all see the same moment."""

    async def write(self, work: Work[T]) -> T:
        """A cancelled caller still waits for the outcome, so whatever it reads next is the truth."""

    async def keep_lock(self) -> None:
        """Raises InUse once another process has taken this one's place. Returns if none ever can."""

    async def close(self) -> None: ...


async def seen_through(outcome: asyncio.Future[T]) -> T:
    """Waits for the outcome. If the caller is cancelled meanwhile, that takes effect only afterwards."""
    try:
        return await asyncio.shield(outcome)
    except asyncio.CancelledError:
        while not outcome.done():
            with suppress(asyncio.CancelledError):
                await asyncio.wait([outcome])
        if not outcome.cancelled():
            outcome.exception()
        raise


@dataclass(frozen=True, slots=True)
class Shards:
    """The servers of one process."""

    count: int
    ids: frozenset[int]

    def hold(self, guild_id: object) -> bool:
        return isinstance(guild_id, int) and shard_of(guild_id, self.count) in self.ids


def shard_of(guild_id: int, shard_count: int) -> int:
    """Discord's own formula."""
    return (guild_id >> 22) % shard_count
