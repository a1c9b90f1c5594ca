"""The order of a server's rankings, and the places in them."""

from collections.abc import Iterable, Sequence
from typing import Literal

from data.store.rankings import Entry
from engine.table.results.ratings import points

Measure = Literal["rating", "wins", "nights"]


def score(entry: Entry, measure: Measure) -> float:
    """The figure as players see it, so that two who look level are level."""
    if measure == "rating":
        return points(entry.rating)
    return entry.wins if measure == "wins" else entry.night_points


def in_order(entries: Iterable[Entry], measure: Measure) -> list[Entry]:
    """Best first. Among equals, whoever has more wins, and then fewer games, is listed first."""
    return sorted(entries, key=lambda one: (-score(one, measure), -one.wins, one.games, one.user_id))


def with_places(ranking: Sequence[Entry], measure: Measure) -> list[tuple[int, Entry]]:
    """Equal scores share a place, and the next place is skipped: 1, 2, 2, 4."""
    first_with: dict[float, int] = {}
    return [(first_with.setdefault(score(one, measure), n), one) for n, one in enumerate(ranking, 1)]
