"""What players said of their games, gathered for one set of rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from data.store.queries.feedback import Feedback

SCORES = range(1, 6)
LONGEST_COMMENT = 500
MOST_PINNED = 10  # by one player, in one game


@dataclass(frozen=True)
class Comment:
    table: str  # by which its game is found among the replays
    turn: int | None  # None for the game as a whole
    score: int | None
    text: str


@dataclass
class Opinions:
    """The scores and comments given under one set of rules."""

    scores: dict[int, int] = field(default_factory=lambda: dict.fromkeys(SCORES, 0))  # how many gave each
    comments: list[Comment] = field(default_factory=list)

    def add(self, table: str, feedback: Sequence[Feedback]) -> None:
        for each in feedback:
            if each.score in self.scores:
                self.scores[each.score] += 1
        self.comments += [
            Comment(table, each.turn, each.score, each.comment) for each in feedback if each.comment
        ]

    @property
    def scored(self) -> int:
        return sum(self.scores.values())
