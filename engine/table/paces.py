"""How long everything at a table may take, in seconds."""

from typing import Literal, NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 86400

PaceName = Literal["live", "relaxed", "slow"]


class Pace(NamedTuple):
    turn: int
    answer: int  # a window or a choice
    closing: int  # of a lobby, or a paused table


PACES: dict[PaceName, Pace] = {
    "live": Pace(90, 30, 30 * MINUTE),
    "relaxed": Pace(5 * MINUTE, 90, 2 * HOUR),
    "slow": Pace(DAY, 8 * HOUR, 7 * DAY),
}

GAIN_A_PLAY = 15
LONGEST_DELIVERY = 30  # a question's time starts by then, delivered or not
REPRIEVE = 90  # the least time left after a restart or an outage
LONE_CLOSING = DAY
LONE_PAUSE = 30 * MINUTE
LAPSES_UNTIL_AWAY = 2
