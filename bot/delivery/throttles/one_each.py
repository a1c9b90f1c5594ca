"""Slow work that shares a queue, which no one user or server may fill."""

from collections.abc import Iterator
from contextlib import contextmanager

from data.errors import Refusal


class OneEach:
    """The users or servers that have a costly job running, such as a leaderboard or a report."""

    def __init__(self) -> None:
        self._waiting: set[int] = set()

    def __len__(self) -> int:
        return len(self._waiting)

    @contextmanager
    def place(self, owner_id: int, refusal: str) -> Iterator[None]:
        """Hold the owner's one place in the queue. They are refused if they hold it already."""
        if owner_id in self._waiting:
            raise Refusal(refusal)
        self._waiting.add(owner_id)
        try:
            yield
        finally:
            self._waiting.remove(owner_id)
