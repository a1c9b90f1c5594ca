"""All that a table keeps beside its game: who sits where, the settings and the deadlines."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, TypedDict, Unpack

from data.errors import Refusal
from data.store import Person, Status
from engine.computers import Level
from engine.language import marked
from engine.rules.resolved import Rules
from engine.table.time_limits import PACES, Pace, PaceName

# "retired" is someone who left after they were out, which costs them nothing.
Holder = Literal["computer", "reserved", "present", "away", "retired"]
Pause = Literal["away", "error", "permission", "agreed", "night"]
Ending = Literal["agreed", "moderator", "paused", "idle", "deserted", "gone", "time", "walkover"]
Motion = Literal["end", "pause", "resume"]

FORGOTTEN = marked("Former player")

# The fields of a `TableInfo` that hold a time of day.
_MOMENTS = ("deadline", "closes_at", "touched_at", "host_seen_at", "vote_until", "resumes_at", "dealt_at")


class TableRefusal(Refusal):
    """The table does not allow this person to do that now."""


class TableClosed(TableRefusal):
    """It has ended, so nothing about it can change."""


@dataclass(frozen=True, slots=True)
class User:
    """Whoever is acting, as Discord names them today."""

    id: int
    name: str
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    holder: Holder
    name: str = ""
    user_id: int | None = None
    auto_pass: bool | None = None  # None until its player has chosen
    lapses: int = 0
    vote: Motion | None = None
    extensions: int = 0
    wins: int = 0  # in the earlier games of a series
    is_new: bool = False  # to the game; kept only in the lobby
    moderator: bool = False  # whether one has ever held it, which outlasts their being forgotten

    @property
    def is_human(self) -> bool:
        return self.holder in ("present", "away")


class _SeatChanges(TypedDict, total=False):
    holder: Holder
    name: str
    auto_pass: bool | None
    lapses: int
    vote: Motion | None
    extensions: int
    wins: int
    is_new: bool
    moderator: bool


class Tally(NamedTuple):
    """The questions that a seat's player answered, and those that the clock or a stand-in did."""

    made: int = 0
    missed: int = 0

    @property
    def is_under_half(self) -> bool:
        return self.made < self.missed


@dataclass(slots=True)
class TableInfo:
    id: int
    guild_id: int
    channel_id: int
    rules: Rules
    pace_name: PaceName
    level: Level = "normal"
    status: Status = "lobby"
    version: int = 0
    seed: int | None = field(default=None, repr=False)
    host_id: int | None = None
    auto_pass: bool = False  # whether everyone is dealt in with it on
    night_id: int | None = None
    private: bool = False  # one person against computers, with a panel and nothing in the channel
    own_thread: bool = False  # whether its channel is a thread that the bot opened
    hinted: bool = False  # whether its player has asked for a hint
    rematch_of: int | None = None
    earlier_games: int = 0  # of its series

    seats: tuple[Seat, ...] = ()
    leavers: tuple[Person, ...] = ()
    removed: tuple[Person, ...] = ()  # from the lobby, by its host

    rated: bool = False  # if it is played out
    with_computers: bool = False  # at the deal
    tallies: tuple[Tally, ...] = ()  # by seat, and apart from `seats` as they tell who has passed
    quit_early: tuple[int, ...] = ()  # seats that were left in the first round, or without a move
    last_lapse: int | None = None  # the latest question that counted toward someone being away

    paused: Pause | None = None
    deadline: float | None = None
    turn_left: float = 0  # of the turn's budget, when its clock last started or stopped
    closes_at: float | None = None
    resumes_at: float | None = None
    vote_until: float | None = None
    touched_at: float = 0  # when a player last did anything
    host_seen_at: float = 0
    dealt_at: float | None = None

    # Set as it ends. Games of the first release have only their `ending`.
    ending: Ending | None = None
    winner: int | None = None
    turns: int = 0
    played_for: float | None = None  # seconds, if it was played out

    @property
    def pace(self) -> Pace:
        return PACES[self.pace_name]

    @property
    def is_open(self) -> bool:
        return self.status in ("lobby", "playing")

    @property
    def is_walkover(self) -> bool:
        """Whether it was won because every rival had left."""
        return self.status == "closed" and self.winner is not None

    @property
    def has_result(self) -> bool:
        return self.status == "finished" or self.is_walkover

    @property
    def is_held(self) -> bool:
        """Whether it was paused on purpose, so that nobody may move."""
        return self.paused in ("agreed", "night")

    @property
    def motion(self) -> Motion | None:
        return next((seat.vote for seat in self.seats if seat.vote), None)

    @property
    def humans(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_human]

    @property
    def left_seats(self) -> set[int]:
        return {leaver.seat for leaver in self.leavers}

    @property
    def player_count(self) -> int:
        """Those who would be dealt in now."""
        return sum(seat.holder != "reserved" for seat in self.seats)

    def seat_of(self, user_id: int) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.user_id == user_id and seat.is_human:
                return index
        return None

    def knows(self, user_id: int) -> bool:
        """Whether they hold a seat, have one kept for them, or left after the deal."""
        return user_id in [seat.user_id for seat in self.seats] + [gone.user_id for gone in self.leavers]

    def has_removed(self, user_id: int) -> bool:
        return any(person.user_id == user_id for person in self.removed)

    def auto_passes(self, index: int) -> bool:
        """Until a player chooses, it is on only where nobody could learn from it."""
        chosen = self.seats[index].auto_pass
        return (
            self.with_computers and len(self.humans) == 1 and not self.leavers if chosen is None else chosen
        )

    def copy(self) -> Self:
        return copy(self)

    def shifted(self, seconds: float) -> Self:
        """A copy for a system clock that has been reset by that much."""
        moved = self.copy()
        for name in _MOMENTS:
            if moment := getattr(self, name):
                setattr(moved, name, moment + seconds)
        return moved

    def put(self, index: int, seat: Seat) -> None:
        self.seats = (*self.seats[:index], seat, *self.seats[index + 1 :])

    def mark(self, index: int, **changes: Unpack[_SeatChanges]) -> None:
        self.put(index, replace(self.seats[index], **changes))

    def set_tally(self, index: int, tally: Tally) -> None:
        self.tallies = (*self.tallies[:index], tally, *self.tallies[index + 1 :])

    def count_answer(self, index: int, own: bool) -> None:
        made, missed = self.tallies[index]
        self.set_tally(index, Tally(made + own, missed + (not own)))

    def set_pause(self, reason: Pause | None) -> None:
        if reason != self.paused:
            self.paused, self.closes_at, self.resumes_at = reason, None, None


def identity(seat: Seat) -> str:
    return str(seat.user_id or seat.name)
