"""Set positions that one learner plays on the real rules, with no table: lessons and the daily puzzle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from data.errors import Refusal
from engine.core.events import Event
from engine.core.game import Game, State, View
from engine.core.moves import Move
from engine.language import tr
from engine.records import Record
from engine.rules.resolved import standard_rules

LEARNER = 0


class WrongTry(Refusal):
    """A move that the exercise does not ask for."""


class Problem(Protocol):
    """A set position, and the tutor who plays its other seats. A `line` is the moves since the opening."""

    @property
    def position(self) -> Mapping[str, object]: ...

    @property
    def opening(self) -> Sequence[str]: ...

    def check(self, line: Sequence[str]) -> None:
        """Raise WrongTry if the learner's move, which is the line's last, is not accepted."""

    def reply(self, state: Any, line: Sequence[str]) -> str | None:
        """The next move that is made for the learner or against them, if there is one."""

    def is_solved(self, state: Any, line: Sequence[str]) -> bool: ...


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A step of a game's lesson, in which the tutor follows a script.

    Its words are marked for translation. Positions and moves are written as in a record.
    """

    title: str
    position: Mapping[str, object]
    opening: Sequence[str] = ()  # the moves that lead up to the learner's question
    idea: str
    task: str
    next_task: str = ""  # for a solution that takes a second decision
    solutions: Sequence[Sequence[str]]  # each with the tutor's replies
    outcome: str
    # Why a move is not the one, by its first words. The longest match counts, and "" matches any.
    mistakes: Mapping[str, str] = field(default_factory=dict)

    def check(self, line: Sequence[str]) -> None:
        if self._rest(line) is None:
            words = line[-1].split()[1:]
            beginnings = (" ".join(words[:length]) for length in range(len(words), -1, -1))
            reasons = (self.mistakes[beginning] for beginning in beginnings if beginning in self.mistakes)
            raise WrongTry(tr(next(reasons, self.task)))

    def reply(self, state: State, line: Sequence[str]) -> str | None:
        rest = self._rest(line)
        return rest[0] if rest and not rest[0].startswith(f"{LEARNER} ") else None

    def is_solved(self, state: State, line: Sequence[str]) -> bool:
        return self._rest(line) == []

    def _rest(self, line: Sequence[str]) -> list[str] | None:
        """What is left of the first solution that begins with this line."""
        fitting = (list(moves) for moves in self.solutions if list(moves[: len(line)]) == list(line))
        return next((moves[len(line) :] for moves in fitting), None)


class Progress(NamedTuple):
    """How far a learner has come. It is short enough for a control to carry, so nothing is stored."""

    exercise: int = 0
    moves: bytes = b""  # the place of each of the learner's moves among those that were legal

    def __str__(self) -> str:
        return f"{self.exercise}.{self.moves.hex()}"


class Attempt:
    """A problem in play. The tutor replies at once to each of the learner's moves."""

    def __init__(self, game: Game, problem: Problem) -> None:
        self._game, self._problem = game, problem
        start = Record(game, standard_rules(game.name), 0, None, problem.opening, problem.position)
        self.state, events = start.replay()
        self.events: list[Event[str]] = events
        self.line: list[str] = []

    @property
    def is_solved(self) -> bool:
        return self._problem.is_solved(self.state, self.line)

    def view(self) -> View:
        return self.state.view(LEARNER, self.events)

    def play(self, move: Move) -> None:
        self._problem.check([*self.line, str(move)])
        self._apply(move)
        while reply := self._problem.reply(self.state, self.line):
            self._apply(self._game.read_move(reply))

    def _apply(self, move: Move) -> None:
        self.events += self.state.apply(move)
        self.line.append(str(move))


P = TypeVar("P", bound=Problem, default=Exercise)


@dataclass(frozen=True)
class Lesson(Generic[P]):
    """Problems to be played in order. Screens and handlers rebuild a learner's position from a `Progress`."""

    game: Game
    exercises: Sequence[P]

    def read(self, written: str) -> Progress:
        """Moves that do not fit, such as those on another release's button, start their exercise over."""
        number, _, moves = written.partition(".")
        exercise = int(number) if number.isdecimal() and int(number) < len(self.exercises) else 0
        try:
            progress = Progress(exercise, bytes.fromhex(moves))
            self.resume(progress)
        except (ValueError, IndexError, Refusal):
            return Progress(exercise)
        return progress

    def resume(self, progress: Progress) -> Attempt:
        attempt = Attempt(self.game, self.exercises[progress.exercise])
        for place in progress.moves:
            attempt.play(attempt.state.legal(LEARNER)[place])
        return attempt

    def is_solved(self, progress: Progress) -> bool:
        return self.resume(progress).is_solved

    def view(self, progress: Progress) -> View:
        return self.resume(progress).view()

    def attempt(self, progress: Progress, moves: Sequence[Move]) -> Progress:
        """Make the learner's moves and the tutor's replies, or raise a Refusal with the reason."""
        attempt, places = self.resume(progress), []
        for move in moves:
            legal = attempt.state.legal(LEARNER)
            attempt.play(move)
            places.append(legal.index(move))
        return Progress(progress.exercise, progress.moves + bytes(places))
