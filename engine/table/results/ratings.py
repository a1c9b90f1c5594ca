"""How an ended game counts toward its players' figures and ratings."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from openskill.models import PlackettLuce

from data.store import FinalResults, Finisher, Rating
from data.store.rows import Outcome
from engine.core.game import Result
from engine.table.info import TableInfo
from engine.table.results.duels import is_rated_setting
from engine.table.results.outcome import contenders, is_absent, quitters

Unrated = Literal["rules", "computers"]

_MODEL = PlackettLuce()
_NEWCOMER = Rating(_MODEL.mu, _MODEL.sigma)
_SETTLED_SIGMA = 7.3  # reached in about five duels between equals
_PLACES = {"won": 1.0, "drew": 1.0, "lost": 2.0, "left": 3.0}


def points(rating: Rating | None) -> int:
    """The rating that players see: 1,000 for a newcomer, and one deviation on the cautious side."""
    mu, sigma = rating or _NEWCOMER
    return round(1000 + 40 * ((mu - sigma) - (_NEWCOMER.mu - _NEWCOMER.sigma)))


def is_provisional(rating: Rating | None) -> bool:
    return (rating or _NEWCOMER).sigma > _SETTLED_SIGMA


def rate(outcomes: Sequence[Outcome], before: Sequence[Rating | None]) -> list[Rating]:
    """The ratings after one game. None is a newcomer's, and a player with no rival keeps theirs."""
    if len(outcomes) < 2:
        return [rating or _NEWCOMER for rating in before]
    teams = [[_MODEL.rating(*(rating or _NEWCOMER))] for rating in before]
    ranks = [_PLACES[outcome] for outcome in outcomes]
    return [Rating(player.mu, player.sigma) for (player,) in _MODEL.rate(teams, ranks=ranks)]


def why_unrated(info: TableInfo) -> Unrated | None:
    """Why a game is not rated even if it is played out. For a lobby, if it were dealt now."""
    if info.rated:
        return None
    if not is_rated_setting(info.rules, len(info.seats)):
        return "rules"
    dealt = info.seed is not None
    return "computers" if dealt or any(seat.holder == "computer" for seat in info.seats) else None


def is_unearned(info: TableInfo) -> bool:
    """Whether all but one player quit at the very start, so that the one gains nothing."""
    return len(info.quit_early) == len(info.seats) - 1


class _Participant(NamedTuple):
    """Someone whose game counts. A seat that changed hands has several."""

    seat: int
    user_id: int | None  # None once forgotten
    name: str
    outcome: Outcome


def final_results_of(info: TableInfo, result: Result | None, out: Sequence[int] = ()) -> FinalResults | None:
    """How an ended table counts. An undecided one rates nobody, and counts only against those who left it."""
    decided = _is_decided(info, result, out)
    people = [_Participant(gone.seat, gone.user_id, gone.name, "left") for gone in info.leavers]
    if decided:
        people += [
            _Participant(index, seat.user_id, seat.name, _outcome(info, result, index))
            for index, seat in enumerate(info.seats)
            # Whoever took over a leaver's seat has no part in a game that was not played out.
            if seat.holder != "computer" and (result or index not in info.left_seats)
        ]
    is_rated = info.rated and info.night_id is None  # a night's table may have been stored as rated
    # The only one who stayed ranks first even if a computer in a leaver's seat beat them.
    one_stayed = len(quitters(info)) == len(info.seats) - 1
    finishers: list[Finisher] = []
    outcomes: list[Outcome] = []
    unnamed: list[Outcome] = []
    counted: set[int] = set()
    for seat, user_id, name, outcome in people:
        # A seat's first holder was dealt in; any later one took it over from a computer.
        ranked = is_rated and decided and seat not in counted
        counted.add(seat)
        spared = is_unearned(info) and outcome != "left"
        rated = ranked and user_id is not None and not spared
        if ranked:
            (outcomes if rated else unnamed).append(outcome)
        if user_id is not None:
            walkover = (one_stayed and outcome != "left") or (info.is_walkover and outcome == "won")
            finishers.append(Finisher(user_id, name, outcome, rated, walkover))
    if {*outcomes, *unnamed} == {"left"}:
        unnamed.append("won")  # or they would all gain, as from a draw
    if not finishers:
        return None
    level = info.level if _is_solo(info) else None
    return FinalResults(
        tuple(finishers), partial(_rate_among, outcomes, unnamed), level, info.hinted and bool(level)
    )


def _is_decided(info: TableInfo, result: Result | None, out: Sequence[int]) -> bool:
    if result is not None or info.is_walkover:
        return True
    # So is a game in which only the computers in leavers' seats were still playing.
    called_off = info.ending in ("moderator", "time")
    return info.seed is not None and not (called_off or info.with_computers or contenders(info, out))


def _is_solo(info: TableInfo) -> bool:
    """Whether one person played it against computers, and nobody else ever sat down."""
    return len(info.leavers) + sum(seat.holder != "computer" for seat in info.seats) == 1


def _outcome(info: TableInfo, result: Result | None, seat: int) -> Outcome:
    if is_absent(info, seat):
        return "left"
    if result and result.winner is None:
        return "drew"
    return "won" if seat == (result.winner if result else info.winner) else "lost"


def _rate_among(
    outcomes: list[Outcome], unnamed: list[Outcome], before: Sequence[Rating | None]
) -> list[Rating]:
    """A rival who gets no rating, such as one who had themselves forgotten, still counts: as a newcomer."""
    return rate([*outcomes, *unnamed], [*before, *[None] * len(unnamed)])[: len(outcomes)]
