"""The review of one seat's game: its mistakes, its best move, its luck and everyone's chances.

A quick search first finds a rival for each move that was played. The pairs that look far apart are then
measured in fresh deals, since the deals that singled a pair out would flatter it. A gap is reported only
when that second measurement is clear of its own noise. The same record always gets the same review.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from engine.coach.judging import Gap, compare, find_rival, luck
from engine.coach.survey import MOST_DECISIONS, Decision, Point, Survey, survey
from engine.core.events import Event
from engine.core.moves import Move
from engine.records import Record

KEY_MOMENTS = 3
LEAST_GAP = 0.04  # a smaller difference in the chance of winning may be the model's own error
CLEAR = 3.0  # standard errors

# Work, in the units of `engine.computers.playouts`. A review never does more than these add up to.
_A_STEP = 30_000
_FINDING_RIVALS = 12_000 * MOST_DECISIONS
_STEPS_FOR_MISTAKES = 24
_STEPS_FOR_BEST_MOVE = 6
_FINDING_DRAWS = 100_000
_DRAWS_MEASURED = 3

_MOST_STEPS_A_GAP = 5
_SUSPICIOUS = 0.015  # a first estimate of a gap above this is measured properly

T = TypeVar("T")


class Runner(Protocol):
    """Runs one step of a review, here or in a worker process."""

    def __call__(self, step: Callable[[], T], /) -> Awaitable[T]: ...


@dataclass(frozen=True)
class Moment:
    """A move that was clearly worse, or clearly better, than another."""

    decision: Decision
    other: Move
    gap: Gap  # by which the better of the two is ahead
    answering: Event[str] | None  # the play that was on the table
    came_later: bool  # whether the other move was made too, later in the same turn


class Luck(NamedTuple):
    """A draw that changed a player's chances."""

    turn: int
    cards: tuple[str, ...]
    gain: float  # in the chance of winning, beside an average draw; below 0 for bad luck


@dataclass(frozen=True)
class Review:
    """What the Review button and `cyclemental replay --review` show. It holds nobody's name."""

    seat: int | None
    chances: list[Point]
    decisions: int  # how many were judged
    first_turn: int  # of a very long game, the turn from which they were judged
    mistakes: list[Moment]  # the costliest first, and one a turn at most
    best_move: Moment | None
    luck: Luck | None
    is_rough: bool  # the win chance was not fitted to these rules

    @property
    def key_moments(self) -> list[Moment]:
        return sorted(self.mistakes[:KEY_MOMENTS], key=lambda moment: moment.decision.number)


class _Pair(NamedTuple):
    decision: Decision
    other: Move
    lead: float  # of the other move, at first sight


async def here(step: Callable[[], T]) -> T:
    """The runner for a command or a test, which has nothing else to do meanwhile."""
    return step()


async def review(record: Record, seat: int | None, run: Runner = here) -> Review:
    """Without a seat it has only the chances."""
    found = await run(partial(survey, record, seat))
    pairs = await _pair_up(found, run)
    suspects = sorted((pair for pair in pairs if pair.lead > _SUSPICIOUS), key=lambda pair: -pair.lead)
    mistakes = await _confirm(found, suspects, _STEPS_FOR_MISTAKES, run)
    hopefuls = sorted((pair for pair in pairs if pair.lead < -_SUSPICIOUS), key=lambda pair: pair.lead)
    good_moves = await _confirm(found, hopefuls, _STEPS_FOR_BEST_MOVE, run)
    return Review(
        seat,
        found.chances,
        len(found.decisions),
        found.first_turn,
        mistakes,
        good_moves[0] if good_moves else None,
        None if seat is None else await _greatest_luck(found, record.game.name, seat, run),
        # A head start changes only the deal, which the win chance sees for itself.
        is_rough=bool(record.rules.changes().keys() - {"head_start"}),
    )


async def _pair_up(found: Survey, run: Runner) -> list[_Pair]:
    pairs = []
    for decision in found.decisions:
        budget = min(_A_STEP, _FINDING_RIVALS // len(found.decisions))
        # Cards that are picked together make one choice, in whatever order they were named.
        picked_too = {one.played for one in found.decisions if one.view.question == decision.view.question}
        step = partial(find_rival, found.view(decision), decision.played, picked_too, budget, "rival")
        if rival := await run(step):
            pairs.append(_Pair(decision, *rival))
    return pairs


async def _confirm(found: Survey, pairs: list[_Pair], steps: int, run: Runner) -> list[Moment]:
    """Those pairs that prove to be as far apart as they looked, the widest first and one a turn."""
    moments: dict[int, Moment] = {}
    for decision, other, lead in pairs:
        if decision.turn in moments:
            continue
        better, worse = (other, decision.played) if lead > 0 else (decision.played, other)
        view, gap = found.view(decision), Gap()
        for step in range(min(steps, _MOST_STEPS_A_GAP)):
            steps -= 1
            gap += await run(partial(compare, view, better, worse, _A_STEP, f"compare {step}"))
            if gap.mean >= max(LEAST_GAP, CLEAR * gap.error):
                moments[decision.turn] = _moment(found, decision, other, gap)
                break
            if gap.mean + gap.error < LEAST_GAP:
                break
    return sorted(moments.values(), key=lambda moment: -moment.gap.mean)


def _moment(found: Survey, decision: Decision, other: Move, gap: Gap) -> Moment:
    answering = None
    if decision.view.phase == "window":
        seen = reversed(found.events[: decision.events_seen])
        answering = next((event for event in seen if event.kind in ("play", "last-call")), None)
    later = (one for one in found.decisions if one.turn == decision.turn and one.number > decision.number)
    came_later = (
        decision.view.phase == "turn" and other.verb != "end" and any(one.played == other for one in later)
    )
    return Moment(decision, other, gap, answering, came_later)


async def _greatest_luck(found: Survey, game: str, seat: int, run: Runner) -> Luck | None:
    sizes = []
    for draw in found.draws:
        budget = min(_A_STEP // 3, _FINDING_DRAWS // len(found.draws))
        sizes.append(abs((await run(partial(luck, game, seat, draw, budget, "find"))).mean))
    clear = []
    for index in sorted(range(len(sizes)), key=lambda index: -sizes[index])[:_DRAWS_MEASURED]:
        draw = found.draws[index]
        gap = await run(partial(luck, game, seat, draw, _A_STEP, "measure"))
        if abs(gap.mean) >= max(LEAST_GAP / 2, CLEAR * gap.error):
            clear.append(Luck(draw.before.turns + 1, draw.cards, gap.mean))
    return max(clear, key=lambda found: abs(found.gain), default=None)
