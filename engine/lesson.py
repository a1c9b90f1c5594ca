"""A lesson: short scripts that the real rules play out from set positions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from data.errors import Refusal
from engine.core.game import Game, View
from engine.core.moves import Move
from engine.language import tr
from engine.records import Record
from engine.rules.resolved import standard_rules

LEARNER = 0


class WrongTry(Refusal):
    """A move that the exercise does not ask for."""


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """Its words are marked for translation. Positions and moves are written as in a record."""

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


class Progress(NamedTuple):
    """All that there is to remember of a lesson, so that a control can carry it."""

    exercise: int = 0
    solution: int = 0
    moves: int = 0

    def __str__(self) -> str:
        return ".".join(map(str, self))


@dataclass(frozen=True)
class Lesson:
    game: Game
    exercises: Sequence[Exercise]

    def read(self, written: str) -> Progress:
        """Whatever does not fit this lesson, such as a control of another release's, starts it over."""
        numbers = written.split(".")
        if len(numbers) != len(Progress._fields) or not all(map(str.isdecimal, numbers)):
            return Progress()
        progress = Progress(*map(int, numbers))
        try:
            solution = self.exercises[progress.exercise].solutions[progress.solution]
        except IndexError:
            return Progress()
        return progress if progress.moves == _past_replies(solution, progress.moves) else Progress()

    def is_solved(self, progress: Progress) -> bool:
        return progress.moves == len(self.exercises[progress.exercise].solutions[progress.solution])

    def view(self, progress: Progress) -> View:
        exercise = self.exercises[progress.exercise]
        moves = [*exercise.opening, *exercise.solutions[progress.solution][: progress.moves]]
        record = Record(self.game, standard_rules(self.game.name), 0, None, moves, exercise.position)
        state, events = record.replay()
        return state.view(LEARNER, events)

    def attempt(self, progress: Progress, moves: Sequence[Move]) -> Progress:
        """Make the learner's moves and the tutor's replies, or raise WrongTry with the reason."""
        exercise = self.exercises[progress.exercise]
        made = [*exercise.solutions[progress.solution][: progress.moves], *map(str, moves)]
        for number, solution in enumerate(exercise.solutions):
            if list(solution[: len(made)]) == made:
                return Progress(progress.exercise, number, _past_replies(solution, len(made)))
        words = str(moves[0]).split()[1:]
        beginnings = (" ".join(words[:length]) for length in range(len(words), -1, -1))
        reason = next(
            (exercise.mistakes[one] for one in beginnings if one in exercise.mistakes), exercise.task
        )
        raise WrongTry(tr(reason))


def _past_replies(solution: Sequence[str], made: int) -> int:
    """Where the learner's next move is, or else the solution's end."""
    own = (place for place in range(made, len(solution)) if solution[place].startswith(f"{LEARNER} "))
    return next(own, len(solution))
