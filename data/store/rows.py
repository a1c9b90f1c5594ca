"""What goes into the store and comes out of it. Times are Unix seconds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Status = Literal["lobby", "playing", "finished", "closed", "set-aside"]
Outcome = Literal["won", "lost", "drew", "left"]
Maker = Literal["player", "clock", "computer"]
# How a player's own move was made without a click: by auto-pass, or by a standing answer.
Automatic = Literal["", "pass", "standing"]


class Person(NamedTuple):
    """Someone who holds or held a seat. A forgotten person has no id and an empty name."""

    seat: int
    user_id: int | None
    name: str
    role: Literal["host", "seated", "reserved", "left", "asking", "removed"]  # "removed" is only read


class StoredMove(NamedTuple):
    text: str
    by: Maker
    automatic: Automatic = ""


@dataclass(frozen=True, slots=True)
class StoredTable:
    """One version of a table, without its moves."""

    id: int
    version: int  # 1 at the first commit, and one more at each later one
    guild_id: int
    channel_id: int
    game: str
    status: Status
    rules: str  # JSON, fully resolved
    seed: int | None  # 128 bits, from the deal on
    players: int
    people: tuple[Person, ...]
    sheet: str  # JSON of the table's own; it holds no user id or name, so forgetting need not read it
    wake_at: float | None  # when the table next has something to do unasked
    updated_at: float
    private: bool = False  # a private game leaves its channel free for other tables


@dataclass(frozen=True, slots=True)
class StoredGame:
    table: StoredTable
    moves: tuple[StoredMove, ...]
    posts: str  # JSON of the delivery's own: message ids; empty until first saved


class Listing(NamedTuple):
    """Enough of a table to know when to load it."""

    id: int
    guild_id: int
    channel_id: int
    is_open: bool
    wake_at: float | None
    unshown: bool  # its last version is not known to have reached the channel
    private: bool = False


class Rating(NamedTuple):
    mu: float
    sigma: float


class Finisher(NamedTuple):
    """How a finished game counts for one person."""

    user_id: int
    name: str
    outcome: Outcome
    rated: bool
    walkover: bool = False  # a win over rivals who left


@dataclass(frozen=True, slots=True)
class FinalResults:
    """How a game counts. `rate` maps the rated finishers' ratings (None for a first game) to new ones."""

    finishers: tuple[Finisher, ...]
    rate: Callable[[Sequence[Rating | None]], Sequence[Rating]]
    level: str | None = None  # of the computers, in one person's game against them
    hinted: bool = False


class RatingChange(NamedTuple):
    user_id: int
    before: Rating | None
    after: Rating


class Standing(NamedTuple):
    """One player's figures in one game on one server."""

    user_id: int
    name: str
    games: int
    wins: int
    draws: int
    left: int
    rated_games: int
    rated_wins: int
    rating: Rating | None
