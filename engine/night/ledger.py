"""One night's state. Every change is drafted under its lock, committed, and only then shown."""

import asyncio
import logging
from collections.abc import Callable
from copy import deepcopy
from typing import Concatenate, ParamSpec

from data.naming import table_name
from data.store import Conflict, StoreError
from data.store.nights import NightStore
from engine.clock import Clock
from engine.night import schedule
from engine.night.state import Night
from engine.night.stored import from_stored, to_stored

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")


class Ledger:
    def __init__(self, store: NightStore, clock: Clock, night: Night, changed: Callable[[int], None]) -> None:
        self.night = night
        self._store, self._clock, self._changed = store, clock, changed
        self._lock = asyncio.Lock()
        self._in_doubt = False  # whether a commit that seemed to fail may have gone through

    async def change(
        self,
        edit: Callable[Concatenate[Night, float, Arguments], None],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Make one change, or raise a Refusal and leave the night as it was."""
        async with self._lock:
            if self._in_doubt:
                await self._reload()
            for last_try in (False, True):
                draft, now = deepcopy(self.night), self._clock.now()
                edit(draft, now, *args, **kwargs)
                if draft == self.night:
                    return
                try:
                    await self._commit(draft, now)
                    return
                except Conflict:
                    await self._reload()  # another process has forgotten someone
                    if last_try:
                        raise
                except StoreError:
                    self._in_doubt = True
                    self._changed(draft.id)
                    raise

    async def _commit(self, draft: Night, now: float) -> None:
        draft.version += 1
        # Next week's is stored with this week's end, so that a kill cannot break the series.
        following = schedule.next_week(draft, now) if self.night.is_open else None
        await self._store.commit(*(to_stored(night) for night in (draft, following) if night))
        if (draft.status, len(draft.rounds)) != (self.night.status, len(self.night.rounds)):
            log.info("Night %s: %s, round %d", table_name(draft.id), draft.status, len(draft.rounds))
        self.night = draft
        self._changed(draft.id)

    async def _reload(self) -> None:
        if stored := await self._store.load(self.night.id):
            self.night = from_stored(stored)
        else:
            self.night.status, self.night.ending = "cancelled", "gone"
        self._in_doubt = False
        self._changed(self.night.id)
