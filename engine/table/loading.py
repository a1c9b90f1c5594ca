"""Loading a stored table, and setting aside one that is damaged."""

import logging
from contextlib import suppress
from dataclasses import replace

from data.errors import Refusal
from data.naming import table_name
from data.store import Corrupt, Status, StoredGame, StoreError
from data.store.queries import commits
from engine.language import tr
from engine.runtime.faults import log_fault
from engine.table.info import TableRefusal
from engine.table.services import Services
from engine.table.stored import from_stored
from engine.table.table import OnChange, Table
from engine.table.time_limits import MINUTE

log = logging.getLogger(__name__)

_DAMAGE = (Refusal, ValueError, LookupError)
_PATIENCE = 10 * MINUTE  # any other error is retried for this long before the table is set aside


class SetAside(TableRefusal):
    def __init__(self) -> None:
        super().__init__(
            tr("This game could not be resumed, and has been set aside. You can start a new one.")
        )


class NotLoaded(TableRefusal):
    def __init__(self) -> None:
        super().__init__(
            tr("This game could not be loaded just now. Nothing is lost: try again in a moment.")
        )


class Loader:
    """Reads tables for the registry. A game that does not replay is set aside, which frees its channel."""

    def __init__(self, services: Services, changed: OnChange) -> None:
        self._services, self._store, self._changed = services, services.store, changed
        self._failing_since: dict[int, float] = {}
        self._set_aside: set[int] = set()

    async def load(self, table_id: int, guild_id: int) -> tuple[Table, str] | None:
        """A table of that server, with its posts. Raises SetAside, or for a passing fault another Refusal."""
        if table_id in self._set_aside:
            raise SetAside
        for last_try in (False, True):  # a second try tells damage from a passing error
            try:
                found = await self._read(table_id, guild_id)
            except Exception as error:
                if isinstance(error, StoreError | SetAside) and not isinstance(error, Corrupt):
                    raise
                if not isinstance(error, _DAMAGE) and self._is_recent(table_id, error):
                    raise NotLoaded from None
                if last_try:
                    log_fault(table_id, "it does not replay, so it is set aside until the next start", error)
            else:
                self._failing_since.pop(table_id, None)
                return found
        await self._store.set_aside(table_id)
        self._set_aside.add(table_id)
        raise SetAside

    async def restore_set_aside(self) -> None:
        """Give this process's set-aside games another try, as an upgrade may have mended them."""
        for table_id in await self._store.set_aside_tables():
            name = table_name(table_id)
            try:
                stored = await self._store.load(table_id)
                status = await self._status_of(stored) if stored else None
            except Corrupt:
                status = None
            if status is None:
                log.warning("Table %s: it still does not replay, and stays set aside", name)
            elif await self._store.write(commits.restore, table_id, status):
                log.info("Table %s: it was set aside, and now replays", name)
            else:
                log.warning("Table %s: it now replays, but stays set aside while its channel is taken", name)

    async def _read(self, table_id: int, guild_id: int) -> tuple[Table, str] | None:
        stored = await self._store.load(table_id)
        if stored is None or stored.table.guild_id != guild_id:
            return None
        if stored.table.status == "set-aside":
            raise SetAside
        return await Table.resumed(self._services, stored, self._changed), stored.posts

    def _is_recent(self, table_id: int, error: Exception) -> bool:
        now = self._services.clock.monotonic()
        if table_id not in self._failing_since:
            log_fault(table_id, "it could not be loaded, and will be tried again", error)
        return now < self._failing_since.setdefault(table_id, now) + _PATIENCE

    async def _status_of(self, stored: StoredGame) -> Status | None:
        """The status that setting it aside overwrote: the one under which it replays."""
        statuses: tuple[Status, ...] = ("lobby" if stored.table.seed is None else "playing", "finished")
        for status in statuses:
            with suppress(Exception):  # damage can surface as anything
                table = replace(stored.table, status="closed" if from_stored(stored.table).ending else status)
                await Table.resumed(self._services, replace(stored, table=table), self._changed)
                return table.status
        return None
