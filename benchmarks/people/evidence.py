"""What people did and saw, kept for the audit and for the figures."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from .screens import Intent, Kind


@dataclass(slots=True)
class Click:
    user_id: int
    intent: Intent
    accepted: bool = False  # as its player saw it


class Sight(NamedTuple):
    viewer_id: int | None
    kind: Kind
    text: str
    ticket: str
    offers: tuple[Intent, ...]
    pictures: int


@dataclass
class Evidence:
    """Lags are in seconds, from the click of a move to the change that somebody sees."""

    # By table. Sights are in order, without repeats.
    clicks: defaultdict[int, list[Click]] = field(default_factory=lambda: defaultdict(list))
    sights: defaultdict[int, dict[Sight, None]] = field(default_factory=lambda: defaultdict(dict))
    tables: set[int] = field(default_factory=set)
    results: Counter[int] = field(default_factory=Counter)
    second_boards: list[int] = field(default_factory=list)
    wrong_pings: list[str] = field(default_factory=list)

    counts: Counter[str] = field(default_factory=Counter)
    acks: list[float] = field(default_factory=list)
    lags: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def start_measuring(self) -> None:
        self.counts.clear()
        self.acks.clear()
        self.lags.clear()
