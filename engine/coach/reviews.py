"""The reviews that people ask the running bot for."""

import asyncio

from cachetools import LRUCache

from data.errors import Refusal
from data.store import Store
from engine.coach.review import Review, review
from engine.computers import Thinker
from engine.language import tr
from engine.replay import finished_record

# Few enough that the last in line is answered well within the 15 minutes of an interaction's token.
_MOST_WAITING = 20
# Counted in cards and legal moves, since wide rules make each moment's view larger. A usual review has 300.
_KEPT = 500_000


class Reviews:
    """Makes each review once, one at a time and in the workers' spare time, and keeps the latest ones."""

    def __init__(self, store: Store, thinker: Thinker) -> None:
        self._store, self._thinker = store, thinker
        self._kept: LRUCache[tuple[int, int | None], Review] = LRUCache(_KEPT, _size)
        self._reviewing = asyncio.Lock()
        self._waiting = 0

    def ready(self, table_id: int, seat: int | None) -> Review | None:
        return self._kept.get((table_id, seat))

    async def of(self, table_id: int, seat: int | None) -> Review:
        if found := self.ready(table_id, seat):
            return found
        if self._waiting >= _MOST_WAITING:
            raise Refusal(tr("Many games are being reviewed just now. Try again in a minute."))
        self._waiting += 1
        try:
            async with self._reviewing:
                if not (found := self.ready(table_id, seat)):
                    record = await finished_record(self._store, table_id)
                    found = self._kept[table_id, seat] = await review(
                        record, seat, self._thinker.in_spare_time
                    )
                return found
        finally:
            self._waiting -= 1


def _size(found: Review) -> int:
    views = [moment.decision.view for moment in (*found.mistakes, found.best_move) if moment]
    held = sum(len(view.legal) + len(view.hand) + len(view.discard) for view in views)
    return min(held + sum(len(point.chances) for point in found.chances) + 100, _KEPT)
