"""How long a table's messages take to show a move that opened a new question."""

import time
from collections.abc import Sequence

from benchmarks.loopback import User

from .evidence import Evidence, Handover
from .screens import Screen


class Staleness:
    """A message is behind from that move's click until its next edit. None stands for the board."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._mover: User | None = None
        self._moved_at = self._asked_at = 0.0
        self._question = self._answered = -1
        self._edited_at: dict[User | None, float] = {}
        self._behind_since: dict[User | None, float] = {}
        self._told: set[User | None] = set()

    def moved(self, person: User, at: float) -> None:
        self._mover, self._moved_at = person, at

    def panel(self, screen: Screen, at: float, people: Sequence[User]) -> None:
        person = screen.message.viewer
        if screen.awaited and not self._mover:
            self._question = max(self._question, int(screen.ticket))
            self._told.add(person)
        if screen.awaited and self._mover and int(screen.ticket) > self._question:
            self._answered = self._question
            self._question, self._asked_at, self._told = int(screen.ticket), self._moved_at, {self._mover}
            for viewer in (None, *people):
                if self._edited_at.get(viewer, 0) < self._moved_at and viewer is not self._mover:
                    self._behind_since.setdefault(viewer, self._moved_at)
        if screen.awaited and int(screen.ticket) == self._question and person not in self._told:
            self._told.add(person)
            self._behind_since.pop(person, None)
            between = range(self._answered, self._question)
            self._evidence.handovers.append(Handover(screen.table, between, at - self._asked_at))
        self._edited("other_panel", person, at)
        self._evidence.counts["panels"] += 1
        self._evidence.counts["panels_with_picture"] += bool(screen.message.attachments)

    def board(self, at: float) -> None:
        self._edited("board", None, at)

    def close(self) -> None:
        """What is still behind counts with the age that it has reached."""
        for viewer in list(self._behind_since):
            self._edited("other_panel" if viewer else "board", viewer, time.monotonic())
        self._mover, self._question = None, -1

    def _edited(self, kind: str, viewer: User | None, at: float) -> None:
        self._edited_at[viewer] = at
        if (since := self._behind_since.pop(viewer, None)) is not None:
            self._evidence.lags[kind].append(at - since)
