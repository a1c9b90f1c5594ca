"""A finished game, one turn at a time, with every card face up."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache

from data.errors import Refusal
from data.store import Status, Store
from engine.core.events import Event
from engine.core.game import View
from engine.language import tr
from engine.narration import by_turn
from engine.records import Record, stored_record, write_record
from engine.table.history import play_with_timeouts

# Each turn of a replay holds a copy of every card. This is room for some hundreds of usual games.
_CARDS_KEPT = 400_000


@dataclass(frozen=True)
class ReplayTurn:
    """One page of a replay."""

    number: int  # 0 is the deal
    seats: list[int]  # whose each of the game's turns was
    events: list[Event[str]]
    views: list[View]  # each seat's, once the turn was over

    @property
    def last(self) -> int:
        return len(self.seats)


class Replay:
    """Replays a game once, and keeps how it stood after each turn. It holds nobody's name."""

    def __init__(self, record: Record) -> None:
        state, opening = record.start()
        self._states, events = [state.clone()], list(opening)
        for _, happened in play_with_timeouts(record, state):
            events += happened
            while len(self._states) <= state.turns:
                self._states.append(state.clone())
        self._states.append(state)
        self._record, self._turns = record, by_turn(events)

    @property
    def cards(self) -> int:
        """How many it holds, over all its turns."""
        return len(self._states) * sum(self._record.rules.copies.values())

    def written(self, names: Sequence[str]) -> str:
        """The game's record, as a file holds it."""
        return write_record(replace(self._record, names=names), self._states[-1])

    def turn(self, number: int) -> ReplayTurn:
        """A number out of range gives the first or the last turn."""
        number = max(0, min(number, len(self._turns)))
        state = self._states[min(number, len(self._states) - 1)]
        return ReplayTurn(
            number,
            [turn[0].seat for turn in self._turns],
            self._turns[number - 1] if number else [],
            [state.view(seat) for seat in range(state.players)],
        )


class Replays:
    """The games that people have lately stepped through. One at a time is replayed, off the event loop."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # A game that is larger than the whole cache is kept alone, so that it can still be paged through.
        self._kept: LRUCache[int, Replay] = LRUCache(_CARDS_KEPT, lambda kept: min(kept.cards, _CARDS_KEPT))
        self._replaying = asyncio.Lock()

    async def of(self, table_id: int) -> Replay:
        if table_id not in self._kept:
            async with self._replaying:
                if table_id not in self._kept:
                    record = await finished_record(self._store, table_id)
                    self._kept[table_id] = await asyncio.to_thread(Replay, record)
        return self._kept[table_id]


async def finished_record(store: Store, table_id: int) -> Record:
    stored = await store.load(table_id)
    require_finished(stored.table.status if stored else None)
    assert stored
    return stored_record(stored)


def require_finished(status: Status | None) -> None:
    if status != "finished":
        raise Refusal(tr("Only a finished game can be replayed, since a replay shows every hand."))
