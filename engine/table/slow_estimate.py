"""How many days a slow game takes when each player looks once a day."""

import math
from typing import NamedTuple

from engine.games import GAMES
from engine.table.info import TableInfo

# Days a turn, by the number of people from two up, as `python -m benchmarks.slow_play` measures them.
_ONLY_TURNS = (0.57, 0.54, 0.52, 0.47, 0.47)  # with standing answers, or in a game that has no answers
_EVERY_ANSWER = (1.21, 1.40, 1.47, 1.46, 1.45)  # when players answer every window themselves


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
    return SlowEstimate(quick, math.ceil(own_turns * _EVERY_ANSWER[place]))
