"""Points, tie-breaks and the order of the standings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from engine.night.state import Match, Night

# A place is worth the share of the table that it beats, so a seat averages 40 at a table of any size.
FOR_PLAYING, FOR_BEATING_ALL = 10, 60
AVERAGE = FOR_PLAYING + FOR_BEATING_ALL // 2


@dataclass(slots=True)
class Score:
    """One player's line in a night's standings."""

    player: int
    points: float = 0
    wins: int = 0
    opponents: list[int] = field(default_factory=list)
    opposition: float = 0  # the opponents' average points
    final_place: int | None = None  # how many finished ahead of them in the final


def places_from(standing: Sequence[tuple[int, ...]], quitters: Collection[int]) -> list[int | None]:
    """From a key for each seat, the higher the better. A stand-in finishes ahead of nobody."""
    stayed = [key for seat, key in enumerate(standing) if seat not in quitters]
    return [
        None if seat in quitters else sum(other > key for other in stayed)
        for seat, key in enumerate(standing)
    ]


def points(places: Sequence[int | None], seat: int) -> float:
    """A tie counts as half a win over that rival."""
    place, rivals = places[seat], len(places) - 1
    if place is None:
        return 0
    if not rivals:  # a bye
        return AVERAGE
    beaten = rivals - place - (places.count(place) - 1) / 2
    return FOR_PLAYING + FOR_BEATING_ALL * beaten / rivals


def winner(match: Match) -> int | None:
    """The one player who came first."""
    if len(match.seats) > 1 and match.places.count(0) == 1:
        return match.seats[match.places.index(0)]
    return None


def standings(night: Night) -> list[Score]:
    """Everyone who was drawn or is waiting to be, best first.

    The final orders its players and gives no points. A dropped player keeps the place that their points
    earn, except the first, since they cannot be champion.
    """
    listed = {*night.present, *(player for match in night.matches() for player in match.seats)}
    scores = {player: Score(player) for player in listed}
    for round_ in night.rounds:
        for match in round_.matches:
            for seat, place in enumerate(match.places):
                score = scores[match.seats[seat]]
                if round_.is_final:
                    score.final_place = place
                    continue
                score.points += points(match.places, seat)
                score.wins += winner(match) == score.player
                score.opponents += [player for player in match.seats if player != score.player]
    for score in scores.values():
        if score.opponents:
            score.opposition = sum(scores[other].points for other in score.opponents) / len(score.opponents)
    ranked = sorted(scores.values(), key=_rank)
    leader = next((score for score in ranked if night.players[score.player].presence != "removed"), None)
    return sorted(ranked, key=lambda score: score is not leader)


def _rank(score: Score) -> tuple[float, ...]:
    in_final = (1, 0) if score.final_place is None else (0, score.final_place)
    return (*in_final, -score.points, -score.wins, -score.opposition, score.player)


def has_results(night: Night) -> bool:
    return any(place is not None for match in night.matches() if match.dealt for place in match.places)
