"""How long everything at a table may take, in seconds."""

from typing import Literal, NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 86400

PaceName = Literal["live", "relaxed", "slow"]


class Pace(NamedTuple):
    turn: int
    answer: int  # a window or a choice
    closing: int  # of a lobby, or a paused table
    vote: int  # until an unfinished vote lapses
    recess: int  # the longest pause that the players can agree on


PACES: dict[PaceName, Pace] = {
    "live": Pace(90, 30, 30 * MINUTE, 2 * MINUTE, 15 * MINUTE),
    "relaxed": Pace(5 * MINUTE, 90, 2 * HOUR, 5 * MINUTE, HOUR),
    "slow": Pace(DAY, 8 * HOUR, 7 * DAY, 8 * HOUR, 3 * DAY),
}

GAIN_A_PLAY = 15
LONGEST_DELIVERY = 30  # a question's time starts by then, delivered or not
GRACE_PERIOD = 90  # the least time left after a restart or an outage
LONG_CLOSING = DAY  # the least for a lone player's table, and for a night's that is paused
TIMEOUTS_UNTIL_AWAY = 2
MOST_EXTENSIONS = 2  # for each player in a game
EARLY = 0.005  # timers and the wall clock differ by a hair
