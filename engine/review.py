"""A finished game, one turn at a time, with every card face up."""

from dataclasses import dataclass

from engine.core.events import Event
from engine.core.game import View
from engine.narration import by_turn
from engine.records import Record


@dataclass(frozen=True)
class TurnReview:
    number: int  # 0 is the deal
    last: int
    events: list[Event[str]]
    views: list[View]  # each seat's, once the turn was over


def review_turn(record: Record, number: int) -> TurnReview:
    """A number out of range gives the first or the last turn."""
    turns = by_turn(record.replay()[1])
    number = max(0, min(number, len(turns)))
    state, _ = record.start()
    moves = record.play(state)
    while state.turns < number and next(moves, None):
        pass
    events = turns[number - 1] if number else []
    return TurnReview(number, len(turns), events, [state.view(seat) for seat in range(state.players)])
