"""How many days a slow game takes when each player looks once a day."""

import math
from typing import NamedTuple

from engine.games import GAMES
from engine.table.info import TableInfo

# Days a turn, by the number of people from two up, as `python -m benchmarks.slow_play --table` measures them.
_ONLY_TURNS = (0.5, 0.5, 0.5, 0.5, 0.5)
_WITH_ANSWERS = (1.4, 1.4, 1.4, 1.4, 1.4)


class SlowEstimate(NamedTuple):
    with_standing_answers: int
    without: int


def slow_estimate(info: TableInfo, turns: int) -> SlowEstimate:
    """For a lobby. Computers move at once, so only the people's turns are counted."""
    computers = sum(seat.holder == "computer" for seat in info.seats)
    people = max(len(info.seats) - computers, 2)
    own_turns, place = turns * people / (people + computers), min(people - 2, len(_ONLY_TURNS) - 1)
    quick = math.ceil(own_turns * _ONLY_TURNS[place])
    if GAMES[info.rules.game].standing_answers is None:
        return SlowEstimate(quick, quick)
    return SlowEstimate(quick, math.ceil(own_turns * _WITH_ANSWERS[place]))
