"""Which puzzle belongs to which day, and how its rivals play."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache, lru_cache
from importlib.resources import files

from engine.games.cyclemental import CYCLEMENTAL
from engine.games.cyclemental.rules.pieces import RESPONSES
from engine.games.cyclemental.rules.state import CyclementalState
from engine.lesson import LEARNER, Lesson
from engine.puzzles.solver import Solver, is_won

# The file starts again when it runs out, so going further back would show the puzzles of the coming weeks.
MOST_DAYS_BACK = 300
_NOT_PLAYS = (*RESPONSES, "pass", "counter", "give", "discard", "take", "top", "keep-attack", "keep-defence")


def day_at(now: float) -> int:
    """The UTC day, which names its puzzle. It is the date's ordinal, so day 1 is a Monday."""
    return datetime.fromtimestamp(now, UTC).toordinal()


def begins_at(day: int) -> float:
    return datetime.fromordinal(day).replace(tzinfo=UTC).timestamp()


def is_playable(day: int, today: int) -> bool:
    return 0 <= today - day <= MOST_DAYS_BACK


@dataclass(frozen=True)
class Puzzle:
    """A problem for `Lesson` in which any move may be tried, and the rivals make the best defence."""

    position: Mapping[str, object]
    solution: Sequence[str]
    opening: Sequence[str] = ()
    _solver: Solver = field(default_factory=Solver, compare=False, repr=False)

    @property
    def plays(self) -> int:
        """How many attacks, combos and spells the solution takes."""
        moves = map(CYCLEMENTAL.read_move, self.solution)
        return sum(move.seat == LEARNER and move.verb not in _NOT_PLAYS for move in moves)

    def check(self, line: Sequence[str]) -> None:
        """Every legal move may be tried."""

    def reply(self, state: CyclementalState, line: Sequence[str]) -> str | None:
        if is_won(state) or state.turn != LEARNER:
            return None
        if state.awaited() != (LEARNER,):
            return str(self._solver.best_move(state))
        only_move, *others = state.legal(LEARNER)
        return None if others or state.phase == "turn" else str(only_move)

    def is_solved(self, state: CyclementalState, line: Sequence[str]) -> bool:
        return is_won(state)


def is_stopped(state: CyclementalState) -> bool:
    """Whether the learner is short of Qi with nothing left to play."""
    has_moves = state.turn == LEARNER and any(move.verb != "end" for move in state.legal(LEARNER))
    return not is_won(state) and not has_moves


@cache
def shipped_records() -> list[str]:
    """Whole weeks of records, from a Monday."""
    return (files("data") / "puzzles" / "cyclemental.jsonl").read_text("utf-8").splitlines()


@lru_cache(maxsize=8)
def puzzle_lesson(day: int) -> Lesson[Puzzle]:
    """A day's puzzle as a lesson of one exercise. It is kept, so that everyone shares its search."""
    records = shipped_records()
    record = json.loads(records[(day - 1) % len(records)])
    return Lesson(CYCLEMENTAL, [Puzzle(record["position"], record["moves"])])
