"""All that a night keeps. A field added here needs a default, so that older databases still open."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, Self

from data.errors import Refusal
from data.store.nights import OPEN, NightStatus
from engine.language import tr
from engine.night.start import Start
from engine.rules.resolved import Rules, stored_rules
from engine.table.time_limits import DAY, HOUR, MINUTE, PACES, PaceName

FEWEST_PLAYERS, MOST_PLAYERS = 4, 60
MOST_ROUNDS = 8
_USUAL_ROUND: dict[PaceName, int] = {"live": 30 * MINUTE, "relaxed": HOUR, "slow": 14 * DAY}

# "absent" did not play their game, "out" dropped out, and "removed" was dropped or barred.
Presence = Literal["in", "absent", "out", "removed"]
# "time" and "stopped" are scored on their standing. "lost" could not be resumed, and counts as a tie.
Outcome = Literal["played", "time", "stopped", "lost", "bye", "corrected"]
# Why a table is waiting for somewhere to play.
Hitch = Literal["rate-limit", "thread-limit", "permission", "unreachable"]
Ending = Literal["director", "few", "missed", "idle", "paused", "no-room", "gone"]
NewsKind = Literal["reminder", "moved", "resumed", "ended", "dropped", "readmitted", "corrected"]


class NightRefusal(Refusal):
    """The night does not allow this person to do that now."""


def new_id() -> int:
    return secrets.randbelow(2**48) + 1


@dataclass(frozen=True, slots=True)
class Plan:
    """What the director asked for."""

    game: str
    rules_text: str = field(repr=False)
    pace: PaceName
    rounds: int
    table_size: int
    final: bool
    round_time: int

    @classmethod
    def of(
        cls, rules: Rules, pace: PaceName, rounds: int, size: int, final: bool, minutes: int | None
    ) -> Self:
        limit = minutes * MINUTE if minutes else _USUAL_ROUND[pace]
        # In a shorter round, time would be called before a no-show's clock ran out, and they would score.
        if limit < (least := size * PACES[pace].turn):
            raise NightRefusal(
                tr(
                    "At that pace and table size, a round takes at least {minutes} minutes, so that everyone "
                    "has time for a turn. Give it more minutes, or a quicker pace.",
                    minutes=least // MINUTE,
                )
            )
        return cls(rules.game, rules.text, pace, rounds, size, final, limit)

    @property
    def rules(self) -> Rules:
        return stored_rules(self.game, self.rules_text)


@dataclass(slots=True)
class Player:
    """Someone who signed up, or the director."""

    user_id: int | None = None  # None once forgotten
    name: str = ""
    presence: Presence = "in"
    # While they are dropped, the digest of their id, so that they stay out even if they are forgotten.
    digest: str = ""


@dataclass(frozen=True, slots=True)
class News:
    """Something to announce in the night's channel. It is stored, so that a crash cannot lose it."""

    kind: NewsKind
    players: tuple[int, ...] = ()  # who was dropped or let back in, or a corrected table in its new order
    table_id: int = 0  # the corrected one
    by_director: bool = False  # and not by a moderator


@dataclass(slots=True)
class Room:
    """A thread, kept from round to round and from week to week."""

    id: int
    number: int
    used: bool = False


@dataclass(slots=True)
class Match:
    """One table of one round. Its id is stored before it opens, so that it cannot open twice."""

    table_id: int
    seats: list[int]  # players, by number
    channel_id: int | None = None
    dealt: bool = False
    stalled: bool = False  # by a fault or a missing permission
    outcome: Outcome | None = None
    # For each seat, how many finished ahead of it, or None if it scores nothing.
    places: list[int | None] = field(default_factory=list)

    @property
    def is_playing(self) -> bool:
        return self.dealt and not self.outcome

    @property
    def is_waiting(self) -> bool:
        return not self.dealt and not self.outcome


@dataclass(slots=True)
class Round:
    """The tables that are played side by side, and their time limit."""

    matches: list[Match]
    ends_at: float
    is_final: bool = False
    warned: bool = False
    warnings: int = 0  # more than one if time was added

    @property
    def is_over(self) -> bool:
        return all(match.outcome for match in self.matches)


@dataclass(slots=True)
class Night:
    """The whole state of one game night. `actions` and `schedule` change it, and screens draw it."""

    id: int
    guild_id: int
    channel_id: int
    plan: Plan
    director: Player  # an empty one once forgotten or barred; moderators then direct
    touched_at: float  # when it opened, or anyone last signed up
    start: Start | None = None
    postponed: float = 0  # how far this week's start was moved; negative if it was brought forward
    reminded: bool = False
    move_due_at: float | None = None  # when the latest move of the start is to be announced
    weekly: bool = False
    unplayed_weeks: int = 0
    version: int = 0
    status: NightStatus = "sign-up"
    players: dict[int, Player] = field(default_factory=dict)  # by number, in the order of signing up
    sign_ups: int = 0
    rooms: list[Room] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    next_round_at: float | None = None
    paused_at: float | None = None
    hitch: Hitch | None = None
    # Why it did not run its course. While it is still playing, its tables are being closed.
    ending: Ending | None = None
    ended_at: float | None = None
    next_week_at: float | None = None
    news: list[News] = field(default_factory=list)

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def starts_at(self) -> float | None:
        return self.start.at + self.postponed if self.start else None

    @property
    def present(self) -> list[int]:
        """Those who would be seated in a round drawn now."""
        return [number for number, player in self.players.items() if player.presence == "in"]

    @property
    def current(self) -> list[Match]:
        return self.rounds[-1].matches if self.rounds else []

    @property
    def is_last_round(self) -> bool:
        return len(self.rounds) >= self.plan.rounds + self.plan.final

    def matches(self) -> Iterator[Match]:
        return (match for round_ in self.rounds for match in round_.matches)

    def match(self, table_id: int) -> Match | None:
        return next((match for match in self.matches() if match.table_id == table_id), None)

    def game_of(self, number: int | None) -> Match | None:
        """The table at which that player is playing now."""
        return next((match for match in self.current if match.is_playing and number in match.seats), None)

    def number_of(self, user_id: int) -> int | None:
        return next((number for number, player in self.players.items() if player.user_id == user_id), None)

    def was_drawn(self, number: int) -> bool:
        return any(number in match.seats for match in self.matches())

    def was_dropped(self, number: int) -> bool:
        """Now or earlier: being let back in does not return a game that the drop cost them."""
        drops = (news.players for news in self.news if news.kind == "dropped")
        return self.players[number].presence == "removed" or (number,) in drops

    def was_corrected(self, number: int) -> bool:
        return any(match.outcome == "corrected" and number in match.seats for match in self.matches())

    def knows(self, user_id: int) -> bool:
        return self.director.user_id == user_id or self.number_of(user_id) is not None
