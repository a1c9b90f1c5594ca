"""How long everything at a table may take, in seconds."""

from typing import Literal, NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 86400

PaceName = Literal["live", "relaxed", "slow"]


class Pace(NamedTuple):
    """The time limits that a host picks together."""

    turn: int
    answer: int  # a window or a choice
    closing: int  # of an idle lobby, or a paused table
    vote: int  # until an unfinished vote is dropped
    longest_pause: int  # that the players can agree on
    host_idle: int  # after this long without a click from the host, any seated player can run the lobby
    shortest: int = 0  # the least time that a question gets, however much of the turn has been used
    reminder: int = 0  # how long before a deadline its players are pinged again; 0 for never


PACES: dict[PaceName, Pace] = {
    "live": Pace(90, 30, 30 * MINUTE, 2 * MINUTE, 15 * MINUTE, 3 * MINUTE),
    "relaxed": Pace(5 * MINUTE, 90, 2 * HOUR, 5 * MINUTE, HOUR, 10 * MINUTE),
    "slow": Pace(2 * DAY, 2 * DAY, 7 * DAY, 2 * DAY, 3 * DAY, DAY, shortest=2 * DAY, reminder=12 * HOUR),
}

GAIN_A_PLAY = 15  # added to the turn's time with each play
LONGEST_DELIVERY = 30  # a question's time starts by then, delivered or not
GRACE_PERIOD = 90  # the least time left after a restart or an outage
LEAST_AFTER_PAUSE = 30
LONG_CLOSING = DAY  # the least for a lone player's table, and for a night's that is paused
PRIVATE_CLOSING = 7 * DAY  # a private game holds no channel, so it can wait longer
HOST_QUIET = MINUTE  # a host who has not clicked for this long is pinged when someone joins
INVITATION_WAIT = 5 * MINUTE  # until the host of an unanswered invitation is offered the slow pace
WAIT_FOR_MORE = 10 * MINUTE  # between a slow lobby's second player and its deal
TIMEOUTS_UNTIL_AWAY = 2
MOST_EXTENSIONS = 2  # for each player in a game
EARLY = 0.005  # a timer may fire this much before the wall clock reaches its time
