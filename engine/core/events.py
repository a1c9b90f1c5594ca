"""What happened when a move was applied, and who may know it."""

from dataclasses import dataclass
from typing import Generic, TypeVar

HIDDEN = "?"

Kind = TypeVar("Kind", bound=str, covariant=True)


@dataclass(slots=True)
class Event(Generic[Kind]):
    """Everyone learns that an event happened; only its audience learns its cards.

    Each game lists its kinds. All have "turn", whose amount is the turn's number, counted from 1.
    """

    kind: Kind
    seat: int
    cards: tuple[str, ...] = ()
    verb: str = ""  # the play that it is, or that caused it
    targets: tuple[int, ...] = ()
    amount: int = 0
    audience: tuple[int, ...] | None = None  # None is everyone

    def showing(self, cards: tuple[str, ...]) -> "Event[Kind]":
        return Event(self.kind, self.seat, cards, self.verb, self.targets, self.amount, self.audience)
