"""All that a table keeps beside its game: who sits where, the settings and the deadlines."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from data.errors import Refusal
from data.store import Person, Status
from engine.computers import Level
from engine.core.rules import Rules
from engine.table.paces import PACES, Pace, PaceName

# "retired" is someone who left after they were out, which costs them nothing.
Holder = Literal["computer", "reserved", "present", "away", "retired"]
Pause = Literal["away", "error", "permission"]
Ending = Literal["agreed", "moderator", "paused", "idle", "deserted", "gone"]

FORGOTTEN = "Former player"


class TableRefusal(Refusal):
    """The table does not allow this person to do that now."""


@dataclass(frozen=True, slots=True)
class Guest:
    """Whoever is acting, as Discord names them today."""

    id: int
    name: str
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    holder: Holder
    name: str = ""
    user_id: int | None = None
    auto_pass: bool = False
    lapses: int = 0
    wants_end: bool = False

    @property
    def is_human(self) -> bool:
        return self.holder in ("present", "away")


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
    seats: tuple[Seat, ...] = ()
    leavers: tuple[Person, ...] = ()
    host_id: int | None = None
    rated: bool = False
    paused: Pause | None = None
    ending: Ending | None = None
    deadline: float | None = None
    turn_left: float = 0  # of the turn's budget, when its clock last started or stopped
    closes_at: float | None = None
    touched_at: float = 0  # when a player last did anything
    host_seen_at: float = 0

    @property
    def pace(self) -> Pace:
        return PACES[self.pace_name]

    @property
    def is_open(self) -> bool:
        return self.status in ("lobby", "playing")

    @property
    def humans(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_human]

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
        return user_id in [seat.user_id for seat in self.seats] + [gone.user_id for gone in self.leavers]

    def copy(self) -> Self:
        return copy(self)

    def put(self, index: int, seat: Seat) -> None:
        self.seats = (*self.seats[:index], seat, *self.seats[index + 1 :])

    def mark(self, index: int, **changes: object) -> None:
        self.put(index, replace(self.seats[index], **changes))  # type: ignore[arg-type]
