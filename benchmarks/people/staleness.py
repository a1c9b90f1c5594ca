"""How long a table's messages take to show a move that opened a new question."""

import time

from benchmarks.loopback import User

from .evidence import Evidence, Handover
from .screens import Screen


class Staleness:
    """Times one party's messages for the load run: the next player's panel, and the board.

    The board is behind from the click of such a move until its next edit.
    """

    def __init__(self, evidence: Evidence, has_board: bool) -> None:
        self._evidence, self._has_board = evidence, has_board
        self._mover: User | None = None
        self._moved_at = self._asked_at = self._board_edited_at = 0.0
        self._question = self._answered = -1
        self._board_behind_since: float | None = None
        self._told: set[User | None] = set()  # who has been shown the open question

    def moved(self, person: User, at: float) -> None:
        self._mover, self._moved_at = person, at

    def panel(self, screen: Screen, at: float) -> None:
        self._evidence.counts["panels"] += 1
        self._evidence.counts["panels_with_picture"] += bool(screen.message.attachments)
        if not screen.awaited:
            return
        person, question = screen.message.viewer, int(screen.ticket)
        if not self._mover:
            self._question = max(self._question, question)
            self._told.add(person)
        elif question > self._question:
            self._answered, self._question = self._question, question
            self._asked_at, self._told = self._moved_at, {self._mover}
            if self._board_behind_since is None and self._board_edited_at < self._moved_at:
                self._board_behind_since = self._moved_at
        if question == self._question and person not in self._told:
            self._told.add(person)
            between = range(self._answered, self._question)
            self._evidence.handovers.append(Handover(screen.table, between, at - self._asked_at))

    def board(self, at: float) -> None:
        if self._has_board and self._board_behind_since is not None:
            self._evidence.lags["board"].append(at - self._board_behind_since)
        self._board_edited_at, self._board_behind_since = at, None

    def close(self) -> None:
        """A board that is still behind counts with the age that it has reached."""
        self.board(time.monotonic())
        self._mover, self._question = None, -1
