"""All that a table keeps beside its game: who sits where, the settings and the deadlines."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, TypedDict, Unpack

from data.errors import Refusal
from data.store import Person, Status
from data.store.referee import digest
from engine.computers import Level
from engine.language import marked
from engine.rules.resolved import Rules
from engine.table.time_limits import PACES, Pace, PaceName

# "retired" is someone who left after they were out, which costs them nothing.
Holder = Literal["computer", "reserved", "present", "away", "retired"]
Pause = Literal["away", "error", "permission", "agreed", "night"]
Ending = Literal["agreed", "moderator", "paused", "idle", "deserted", "gone", "time", "walkover"]
Motion = Literal["end", "pause", "resume"]
# "silent" keeps a seat in a rematch for someone who has turned invitations off.
Invitation = Literal["pinged", "silent"]

FORGOTTEN = marked("Former player")

# The fields of a `TableInfo` that hold a time of day.
_MOMENTS = (
    *("deadline", "closes_at", "resumes_at", "vote_until", "deals_at", "answer_by", "applicant_until"),
    *("touched_at", "host_seen_at", "host_called_at", "dealt_at"),
)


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
    """One place at a table, and what is known of whoever holds it."""

    holder: Holder
    name: str = ""
    user_id: int | None = None
    auto_pass: bool | None = None  # None until its player has chosen
    timeouts: int = 0  # in a row
    vote: Motion | None = None
    extensions: int = 0
    wins: int = 0  # in the earlier games of a series
    is_new: bool = False  # whether its player has never finished this game; set only in the lobby
    invitation: Invitation | None = None  # it stays set once its holder has accepted
    starts: bool = False  # in a rematch of two, whether it is this player's turn to go first
    moderator: bool = False  # whether a moderator has ever held it; `forget` leaves this set

    @property
    def is_human(self) -> bool:
        return self.holder in ("present", "away")

    @property
    def computer_name(self) -> str:
        """The only kind of name that is stored with the seat. People's are kept where `forget` finds them."""
        return self.name if self.holder == "computer" else ""


class _SeatChanges(TypedDict, total=False):
    holder: Holder
    name: str
    auto_pass: bool | None
    timeouts: int
    vote: Motion | None
    extensions: int
    wins: int
    is_new: bool
    starts: bool
    moderator: bool


class Tally(NamedTuple):
    """The questions that a seat's player answered, and those that the clock or a stand-in did."""

    made: int = 0
    missed: int = 0

    @property
    def is_under_half(self) -> bool:
        return self.made < self.missed


class StandingAnswers(NamedTuple):
    """What a player lets the table do for them. The keys are those of the game's `StandingRules`."""

    on: bool
    defences: tuple[str, ...]  # those that may be spent
    kept: tuple[str, ...]  # the groups of cards to give up last


@dataclass  # without slots, since every change copies one, and slots are copied one by one
class TableInfo:
    """Everything about a table except its game's state. Screens read it, and actions change a copy.

    All of its values are immutable or are replaced whole, so a shallow copy is a safe draft.
    """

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
    excluded: tuple[str, ...] = ()  # digests of those who may not sit here, which outlast `forget`
    applicant: Person | None = None  # who has asked a lone player for a computer's seat
    applicant_until: float | None = None

    # The lobby.
    deal_size: int | None = None  # how many players it deals itself at; 0 for never, None for the default
    deals_at: float | None = None
    answer_by: float | None = None  # when its invitations count as unanswered
    unanswered: bool = False
    host_called_at: float = 0  # when someone's joining last pinged a quiet host
    refused_forms: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by form and field

    rated: bool = False  # if it is played out
    with_computers: bool = False  # at the deal
    tallies: tuple[Tally, ...] = ()  # by seat; kept out of `seats`, since they show who has passed
    quit_early: tuple[int, ...] = ()  # seats that were left in the first round, or without a move
    last_timeout: int | None = None  # the latest question that counted toward someone being away
    standing: Mapping[int, StandingAnswers] = field(default_factory=dict, repr=False)  # by seat; secret

    paused: Pause | None = None
    deadline: float | None = None  # of the open question; `Table` adds any delays to it
    reminded: bool = False  # of that deadline
    time_kept: float | None = None  # what was left of the open question's time when a pause began
    turn_left: float = 0  # seconds of the turn's time, when its clock last started or stopped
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
    def reserved(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.holder == "reserved"]

    @property
    def invited(self) -> list[int]:
        """The users whose invitation is waiting for an answer."""
        return [seat.user_id for seat in self.reserved if seat.user_id and seat.invitation == "pinged"]

    @property
    def is_solo(self) -> bool:
        """Whether the game was dealt to one person and computers, and nobody else has ever sat down."""
        people = sum(seat.holder != "computer" for seat in self.seats)
        return self.with_computers and people == 1 and not self.leavers

    @property
    def remind_at(self) -> float | None:
        if self.deadline is None or self.reminded or not self.pace.reminder:
            return None
        return self.deadline - self.pace.reminder

    def next_due(self, times_out_at: float | None, closes_at: float | None) -> float | None:
        """When the table next has to act by itself. The two arguments may include delays."""
        moments = (
            *(times_out_at, closes_at, self.remind_at, self.vote_until, self.resumes_at),
            *(self.deals_at, self.answer_by, self.applicant_until),
        )
        return min((moment for moment in moments if moment is not None), default=None)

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
        return digest(self.id, user_id) in self.excluded

    def exclude(self, user_id: int) -> None:
        if not self.has_removed(user_id):
            self.excluded += (digest(self.id, user_id),)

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

    def stop_clock(self, time_left: float | None) -> None:
        """Take the deadline away. In a pause, what was left of it is kept for afterwards."""
        if self.paused and time_left is not None:
            self.time_kept = time_left
        self.deadline = None

    def set_pause(self, reason: Pause | None) -> None:
        if reason != self.paused:
            self.paused, self.closes_at, self.resumes_at = reason, None, None


def identity(seat: Seat) -> str:
    """Who holds it, whatever its number: a person by their id, a computer by its name."""
    return str(seat.user_id or seat.name)
