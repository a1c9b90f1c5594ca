"""The one timer of a table that is in memory."""

from functools import partial

from engine.runtime.clock import Timer
from engine.table.actions import playing
from engine.table.automatic import attempt, wait_after
from engine.table.draft import Draft
from engine.table.services import Services
from engine.table.table import MOST_RETRIES, Table
from engine.table.time_limits import EARLY


class TableTimer:
    """Changes a table when its next time limit is up, or retries a save that failed.

    The registry calls `update` whenever the table has changed. The table does not know its timer.
    """

    def __init__(self, table: Table, services: Services) -> None:
        self._table, self._services, self._clock = table, services, services.clock
        self._timer: Timer | None = None
        self.is_busy = False  # from when it fires until its change has been made

    def update(self) -> None:
        if self.is_busy:
            return
        self.stop()
        if failed_saves := self._table.failed_saves:
            self._timer = self._clock.run_later(wait_after(failed_saves), self._fire)
        elif (due := self._table.due_at) is not None:
            self._timer = self._clock.run_later(due - self._clock.now(), self._fire)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    async def _fire(self, faults: int = 0) -> None:
        table = self._table
        self.is_busy = True
        if self._is_online() and not await attempt(table, table.change(self._enforce_limits)):
            if faults == MOST_RETRIES:
                await table.pause("error")
            if faults < MOST_RETRIES or (table.due_at or 0) <= self._clock.now():
                self._clock.run_later(wait_after(faults + 1), partial(self._fire, faults + 1))
                return
        self.is_busy = False
        # While the gateway is down the timer stays unset. The grace period on reconnecting sets it again.
        if self._is_online():
            self.update()

    def _is_online(self) -> bool:
        return self._services.is_online(self._table.guild_id)

    def _enforce_limits(self, draft: Draft) -> None:
        """Look again under the lock, as a click may have come first. `settle` handles the other limits."""
        table, now = self._table, draft.now + EARLY
        if table.failed_saves:
            return  # the clocks stand still until this empty change has been saved
        if table.closes_at is not None and now >= table.closes_at:
            draft.close("idle")
        elif table.times_out_at is not None and now >= table.times_out_at:
            playing.timeout_move(draft)
            if not draft.moves:
                draft.info.deadline = None  # only computers are left to answer, so the time starts again
