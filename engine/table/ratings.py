"""How an ended game counts toward its players' figures and ratings."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from openskill.models import PlackettLuce

from data.store import Finisher, Rating, Reckoning
from engine.core.game import Result
from engine.table.info import TableInfo

_MODEL = PlackettLuce()
_NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma)
_PLACES = {"won": 1, "drew": 1, "lost": 2, "left": 3}


def points(rating: Rating | None) -> int:
    """The rating that players see: 1,000 for a newcomer, and one deviation on the cautious side."""
    mu, sigma = rating or _NEWCOMER
    return round(1000 + 40 * ((mu - sigma) - (_NEWCOMER.mu - _NEWCOMER.sigma)))


def reckon(info: TableInfo, result: Result | None) -> Reckoning | None:
    """A table ended early rates nobody, and counts only against those who had left it."""
    finishers = []
    counted: set[int] = set()

    def add(
        seat: int, user_id: int | None, name: str, outcome: Literal["won", "lost", "drew", "left"]
    ) -> None:
        # A seat's first holder was dealt in; any later one took it over from a computer.
        if user_id is not None:
            rated = info.rated and result is not None and seat not in counted
            finishers.append(Finisher(user_id, name, outcome, rated))
        counted.add(seat)

    for leaver in info.leavers:
        add(leaver.seat, leaver.user_id, leaver.name, "left")
    if result:
        for index, seat in enumerate(info.seats):
            outcome = "drew" if result.winner is None else "won" if result.winner == index else "lost"
            add(index, seat.user_id, seat.name, outcome)  # type: ignore[arg-type]
    places = [_PLACES[finisher.outcome] for finisher in finishers if finisher.rated]
    if len(places) < 2:
        finishers, places = [finisher._replace(rated=False) for finisher in finishers], []
    return Reckoning(tuple(finishers), partial(_rate, places)) if finishers else None


def _rate(places: list[int], before: Sequence[Rating | None]) -> list[Rating]:
    if not places:
        return []
    teams = [[_MODEL.rating(*(rating or _NEWCOMER))] for rating in before]
    return [Rating(player.mu, player.sigma) for (player,) in _MODEL.rate(teams, ranks=[*map(float, places)])]
