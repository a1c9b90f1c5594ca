"""The protocol that every game follows. Tables, panels, computers and playtests know only this."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal, NamedTuple, Protocol, Self

from typing_extensions import TypeVar

from data.errors import Refusal
from engine.core.events import Event
from engine.core.moves import Move, read_move
from engine.core.voice import Voice
from engine.core.watcher import Watcher
from engine.rules.card_file import CardFile, load_card_file
from engine.rules.resolved import MOST_SEATS, Rules

PLAYERS = range(2, MOST_SEATS + 1)
TURN_LIMIT = 1000

# On a turn one seat is free to act. In a window, seats answer or pass. In a choice they pick.
Phase = Literal["turn", "window", "choice", "over"]


class BadPosition(Refusal):
    """A position that play cannot reach."""


class Result(NamedTuple):
    """How a finished game ended."""

    winner: int | None  # None for a draw


@dataclass(slots=True, kw_only=True)
class View:
    """All that one seat, or a spectator, may know. Screens and computers get this, and never the state.

    Each game adds its own fields.
    """

    rules: Rules
    seat: int | None
    turn: int
    turns: int  # how many have ended
    phase: Phase
    question: int  # counts the questions asked so far; a pass that leaves one open does not change it
    asked: tuple[int, ...]  # who the question was put to, whether or not they have answered
    awaited: bool  # whether this seat's own answer is still missing
    legal: Sequence[Move]
    hand: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    discard: tuple[str, ...]  # the pile
    owed: int  # how many cards this seat must pick together, one move a card; else 0
    options: tuple[str, ...]  # the cards to pick those from, with repeats
    out: tuple[int, ...]  # seats that no longer play, in the order that they went out
    result: Result | None
    events: Sequence[Event[str]]

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def held(self) -> tuple[str, ...]:
        """The hand with any cards that the game counts apart from it."""
        return self.hand

    @property
    def ticket(self) -> str:
        """What this seat's controls carry, so that `State.holds` can tell an outdated click."""
        return str(self.question)


class State(Protocol):
    """A game in progress: plain data, with no I/O, clock or global random."""

    @property
    def players(self) -> int: ...

    @property
    def turns(self) -> int: ...

    def awaited(self) -> tuple[int, ...]:
        """The seats whose answer is missing. Secret: it tells who has passed."""

    def legal(self, seat: int) -> Sequence[Move]: ...

    def apply(self, move: Move) -> Sequence[Event[str]]:
        """Make the move, or raise IllegalMove and change nothing."""

    def holds(self, ticket: str, move: Move) -> bool:
        """Whether a move chosen under that ticket still means what it meant then."""

    def view(self, seat: int | None, events: Sequence[Event[str]] = ()) -> View:
        """The one place where state and events become what a seat, or a spectator, may see."""

    def clone(self) -> Self: ...

    def result(self) -> Result | None: ...

    def report(self) -> dict[str, object]:
        """Everything, face up, as `cyclemental replay --json` prints it."""


# A game's own types of view, state and event kind. mypy checks each game's definition against them, and
# code that serves every game leaves them at their default.
V = TypeVar("V", bound=View, default=Any)
S = TypeVar("S", bound=State, default=Any)
K = TypeVar("K", bound=str, default=Any)


@dataclass(frozen=True)
class Heuristics(Generic[V, S]):
    """What the computer players need to know of a game. The levels are built on this alone."""

    # From an awaited seat's view, a score for each of its legal moves. About 1 is an ordinary card.
    score: Callable[[V], list[float]]
    # The same with more care, and the help of past events. Hard's search starts from these.
    reflect: Callable[[V], list[float]]
    # From that view, a function that deals whole games which fit it, with the hidden cards at random.
    imagine: Callable[[V], Callable[[Random], S]]
    # A seat's chance of winning from such a state, at the start of a turn.
    win_chance: Callable[[S, int], float]
    # How many turns a playout lasts, from the number of players still in.
    horizon: Callable[[int], int]
    # From the view of a seat that is not awaited but has legal moves, one that is worth making now.
    interject: Callable[[V], Move | None] = lambda view: None
    # Whether a legal move settles the game for now, by bringing a win within reach or by stopping one.
    decides: Callable[[V, Move], bool] = lambda view, move: False
    # Why a move is good, in one sentence for its player, or "". The second move is one that it beats, if any.
    explain: Callable[[V, Move, Move | None, Voice], str] = lambda view, move, other, voice: ""


@dataclass(frozen=True)
class StandingRules(Generic[V]):
    """How a game with reaction windows answers for a player who has left standing answers."""

    # By key, the names of the defences that a player can allow.
    defences: Callable[[Rules], dict[str, str]]
    # By key, the names of the groups of cards that a player can keep for last.
    card_groups: Callable[[Rules], dict[str, str]]
    # From an awaited seat's view and its chosen keys of both kinds: a move, or None if it must be asked.
    answer: Callable[[V, Collection[str], Collection[str], Random], Move | None]


@dataclass(frozen=True)
class Game(Generic[V, S, K]):
    """All that the engine knows of one game. Each game defines one, and `engine.games` registers it."""

    name: str
    # Raises BadRules if that many players cannot be dealt in.
    check: Callable[[Rules, int], None]
    # From rules, a number of players and a seed. The events are those of the first turn's start.
    deal: Callable[[Rules, int, int], tuple[State, Sequence[Event[str]]]]
    # From rules, a record's position and a seed.
    set_up: Callable[[Rules, Mapping[str, object], int], State]
    # The move that the clock makes when time runs out, or None to choose as a computer would.
    timeout_move: Callable[[View], Move | None]
    # One sentence for an event, or none for one not worth telling.
    tell: Callable[[Event[K], Voice], str]
    # A finished game in a few lines, from a spectator's view with all its events.
    story: Callable[[V, Voice], list[str]]
    heuristics: Heuristics[V, S]
    # From a spectator's view, how each seat stands in an unfinished game. Higher is better.
    standing: Callable[[V], list[tuple[int, ...]]] = lambda view: [()] * view.players
    # How `standing` ranks, in words for `tr`.
    standing_words: str = ""
    # Whether a spectator's view proves that a seat in an open window can only pass.
    cannot_answer: Callable[[V, int], bool] = lambda view, seat: False
    # By key, a warning for each card or combo that these rules make impossible to play.
    unplayable: Callable[[Rules], dict[str, str]] = lambda rules: {}
    # In how many ways the whole deck could pay for plays, which bounds the legal moves of a turn.
    count_payments: Callable[[Rules], int] = lambda rules: 0
    # Counts what happens in a game, for playtests.
    watcher: type[Watcher] = Watcher
    standing_answers: StandingRules[V] | None = None

    @property
    def card_file(self) -> CardFile:
        """Today's printed cards. A game in play has its own, in `Rules.card_file`."""
        return load_card_file(self.name)

    def read_move(self, text: str, rules: Rules | None = None) -> Move:
        """Without the game's rules, only printed cards are known."""
        cards = rules.card_file if rules else self.card_file
        return read_move(text, cards.move_names, cards.card_names)
