"""Whether tables that everyone has walked away from really move on and close.

Nothing here reads a stored deadline. The bot's clock is put forward, and the tables are watched.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from benchmarks.people import Party, reading
from data.store import Store

from .mishaps import Site
from .skipping import skip_to

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
# A live turn, the wait for its delivery and the grace after a restart come to under four minutes.
_LIVE_LIMIT = 20 * _MINUTE


class Kind(NamedTuple):
    """One kind of table to abandon."""

    name: str
    game: str
    people: int
    options: dict[str, int | str]
    is_dealt: bool = True
    invites: bool = False


LIVE = Kind("a live game", "cyclemental", 2, {})
SLOW = Kind("a slow game", "cyclemental", 2, {"pace": "slow"})
KINDS = (
    LIVE,
    SLOW,
    Kind("a live game with a computer", "spellcraft", 2, {"computers": 1}),
    Kind("a lone player's game", "spellcraft", 1, {"computers": 1}),
    Kind("a private game", "cyclemental", 1, {"private": True}),
    Kind("a lobby", "cyclemental", 1, {}, is_dealt=False),
    Kind("an invitation", "spellcraft", 2, {}, is_dealt=False, invites=True),
)


class _Abandoned(NamedTuple):
    kind: Kind
    when: str
    party: Party
    table: int

    def __str__(self) -> str:
        return f"table {self.table}, {self.kind.name} abandoned {self.when},"


async def watch_abandoned(site: Site, patience: float, kinds: Sequence[Kind] = KINDS) -> list[str]:
    """Returns what went wrong. It restarts the bot, and leaves its clock far ahead."""
    if not site.bot.env.get("SKIPPING"):
        site.bot.env["SKIPPING"] = "1"
        await site.bot.restart()
    async with reading(site.bot) as store:
        watch = _Watch(site, store, patience)
        untouched = await _abandon(site, kinds, "before a restart", patience)
        await watch.let_settle()
        looked_at = await _abandon(site, kinds, "before a restart and looked at after it", patience)
        await site.bot.kill()
        await watch.note_timeouts_so_far([*untouched, *looked_at])
        await site.bot.restart()
        fresh = await _abandon(site, kinds, "since the last restart", patience)
        await asyncio.gather(*(one.party.command(one.party.people[0], "hand") for one in looked_at))
        return await watch.faults([*untouched, *looked_at, *fresh])


async def _abandon(site: Site, kinds: Sequence[Kind], when: str, patience: float) -> list[_Abandoned]:
    async def one(kind: Kind) -> _Abandoned:
        party = site.new_party(kind.game, kind.people, **kind.options)
        while not party.table:
            await party.open(inviting=kind.invites)
        while kind.is_dealt and not party.awaited:
            await party.step()
        return _Abandoned(kind, when, party, party.table)

    async with asyncio.timeout(max(patience, _MINUTE)):
        return await asyncio.gather(*map(one, kinds))


class _Watch:
    """Puts the clock forward in stages, and looks in the database for what each stage should bring."""

    def __init__(self, site: Site, store: Store, patience: float) -> None:
        self._site, self._store, self._patience = site, store, patience
        self._skipped = 0.0
        self._earlier_timeouts: dict[int, int] = {}

    async def let_settle(self) -> None:
        """A starting bot loads at once any table that changed in its last minute, with no need of an alarm.

        Two minutes cover that, and are too few for everyone at a live table to be marked as away.
        """
        for _ in range(8):
            await self._leap(_MINUTE / 4)

    async def note_timeouts_so_far(self, tables: Sequence[_Abandoned]) -> None:
        """They came before the restart, so they do not show that the clock works after it."""
        for one in tables:
            self._earlier_timeouts[one.table] = await self._timeouts(one)

    async def faults(self, tables: Sequence[_Abandoned]) -> list[str]:
        timed = [one for one in tables if one.kind.is_dealt and one.kind.people > 1]
        slow = [one for one in timed if one.kind.options.get("pace") == "slow"]
        live = [one for one in timed if one not in slow]

        late = await self._skip_until(self._has_timed_out, live, _MINUTE, self._skipped + _LIVE_LIMIT)
        faults = [f"{one} is not moved on by the clock" for one in late]

        # Someone who looks at a slow game once a day must never be timed out.
        for _ in range(24 if slow else 0):
            await self._leap(_HOUR)
        faults += [f"{one} timed out within a day" for one in slow if await self._has_timed_out(one)]

        faults += [f"{one} never closes" for one in await self._skip_until(self._is_closed, tables, 2 * _DAY)]
        faults += await self._others_left_open({one.table for one in tables})
        faults += [
            f"{one} is not moved on by the clock" for one in slow if not await self._has_timed_out(one)
        ]

        closed = [one for one in tables if await self._is_closed(one)]
        with suppress(TimeoutError):
            await self._site.discord.until(
                lambda: not any(one.party.public for one in closed), self._patience
            )
        return faults + [
            f"{one} has closed, but its board or ping is still up" for one in closed if one.party.public
        ]

    async def _skip_until(
        self,
        is_done: Callable[[_Abandoned], Awaitable[bool]],
        tables: Sequence[_Abandoned],
        leap: float,
        limit: float = float("inf"),
    ) -> list[_Abandoned]:
        """Returns the tables that were still not done when patience ran out."""
        give_up_at = time.monotonic() + self._patience
        while (tables := [one for one in tables if not await is_done(one)]) and time.monotonic() < give_up_at:
            await self._leap(leap if self._skipped < limit else 0)
        return tables

    async def _others_left_open(self, watched: set[int]) -> list[str]:
        """Those that the faults left behind, as in a channel that was deleted while the bot was down."""
        give_up_at = time.monotonic() + self._patience
        while True:
            others = {listing.id for listing in await self._store.listings() if listing.is_open} - watched
            if not others or time.monotonic() > give_up_at:
                return [f"table {table} never closes" for table in others]
            await self._leap(2 * _DAY)

    async def _leap(self, seconds: float) -> None:
        self._skipped += seconds
        skip_to(self._site.bot.directory, self._skipped)
        await asyncio.sleep(max(self._patience / 200, 0.1))

    async def _timeouts(self, one: _Abandoned) -> int:
        stored = await self._store.load(one.table)
        return sum(move.by == "clock" for move in stored.moves) if stored else 0

    async def _has_timed_out(self, one: _Abandoned) -> bool:
        return await self._timeouts(one) > self._earlier_timeouts.get(one.table, 0)

    async def _is_closed(self, one: _Abandoned) -> bool:
        stored = await self._store.load(one.table)
        return bool(stored and stored.table.status in ("closed", "finished"))
