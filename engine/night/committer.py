"""The current state of one night, and the only way to change it."""

import logging
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Concatenate, ParamSpec

from data.naming import table_name
from data.store.nights import NightStore
from data.store.referee import Ruling
from engine.night import schedule
from engine.night.state import Night
from engine.night.stored import from_stored, to_stored
from engine.runtime.clock import Clock
from engine.runtime.committer import Committer

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")


@dataclass(slots=True)
class _Draft:
    night: Night
    now: float
    ruling: Ruling | None = None


class NightCommitter(Committer[_Draft]):
    """Holds a night, and commits each change to it. Clicks and the night's runner both go through it."""

    def __init__(self, store: NightStore, clock: Clock, night: Night, changed: Callable[[int], None]) -> None:
        super().__init__()
        self.night = night
        self._store, self._clock, self._changed = store, clock, changed

    async def change(
        self,
        edit: Callable[Concatenate[Night, float, Arguments], Ruling | None],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Call `edit(night, now, ...)` on a copy. A ruling that it returns is logged in the same commit."""

        def apply(draft: _Draft) -> None:
            draft.ruling = edit(draft.night, draft.now, *args, **kwargs)

        await self._change(apply)

    def _is_stored(self) -> bool:
        return True  # the registry commits the first version

    def _draft(self) -> _Draft:
        return _Draft(deepcopy(self.night), self._clock.now())

    def _settle(self, draft: _Draft) -> bool:
        return draft.night != self.night

    async def _commit(self, draft: _Draft) -> None:
        night = draft.night
        night.version += 1
        # Next week's night is stored with this week's end, so that a crash cannot break the series.
        following = schedule.next_week(night, draft.now) if self.night.is_open else None
        await self._store.commit(*(to_stored(one) for one in (night, following) if one), ruling=draft.ruling)
        if (night.status, len(night.rounds)) != (self.night.status, len(self.night.rounds)):
            log.info("Night %s: %s, round %d", table_name(night.id), night.status, len(night.rounds))
        self.night, self.failed_saves = night, 0
        self._changed(night.id)

    async def _reload(self) -> None:
        if stored := await self._store.load(self.night.id):
            self.night = from_stored(stored)
        else:
            self.night.status, self.night.ending = "cancelled", "gone"
        self.failed_saves = 0
        self._changed(self.night.id)

    def _save_failed(self) -> None:
        self._changed(self.night.id)  # the runner's next pass finds out whether it was stored after all
