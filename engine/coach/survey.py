"""One pass over a recorded game, which collects what a review goes on to examine."""

import copyreg
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, runtime_checkable

from engine.computers.playouts import win_chance
from engine.core.events import Event
from engine.core.game import Game, State, View
from engine.core.moves import Move
from engine.games import find_game
from engine.records import Record

# Of a longer game, only the last so many decisions and draws of the seat are examined.
MOST_DECISIONS = 60
_MOST_POINTS = 100
# Only rules past today's limits on cost, as an old record may have, offer more moves at once.
_MOST_LEGAL = 2000

# A record travels to a worker process with its game's name in place of the game's functions.
copyreg.pickle(Game, lambda game: (find_game, (game.name,)))


class Point(NamedTuple):
    """One point on a review's chart of the win chances."""

    turn: int  # how many had ended
    chances: tuple[float, ...]  # of winning, by seat


@dataclass(frozen=True)
class Decision:
    """A moment at which the seat had more than one legal move."""

    number: int  # of the move in the record, from 1
    view: View  # without its events
    events_seen: int
    played: Move

    @property
    def turn(self) -> int:
        return self.view.turns + 1


@runtime_checkable
class WithDeck(State, Protocol):
    deck: list[str]  # top last


@dataclass(frozen=True)
class Draw:
    """Cards that the seat drew off the top of the deck, and the move that made it draw."""

    before: WithDeck
    move: Move
    cards: tuple[str, ...]


@dataclass(frozen=True)
class Survey:
    chances: list[Point]
    decisions: list[Decision]
    first_turn: int  # the one from which decisions were kept
    draws: list[Draw]
    events: Sequence[Event[str]]  # all the game's, as the seat saw them

    def view(self, decision: Decision) -> View:
        """All that the seat knew at that moment, and nothing later."""
        return replace(decision.view, events=self.events[: decision.events_seen])


def survey(record: Record, seat: int | None) -> Survey:
    """Without a seat it finds only the chances."""
    state, opening = record.start()
    events, before, starts = list(opening), state.clone(), [state.clone()]
    decisions: deque[Decision] = deque(maxlen=MOST_DECISIONS)
    draws: deque[Draw] = deque(maxlen=MOST_DECISIONS)
    first_turn, looked_on = 1, -1
    for number, (move, caused) in enumerate(record.play(state), 1):
        # Nobody is blamed for the moves of the clock or of a stand-in.
        is_own = move.seat == seat and (not record.by or record.by[number - 1] == "player")
        if is_own and (view := before.view(seat)).awaited and 1 < len(view.legal) <= _MOST_LEGAL:
            if len(decisions) == MOST_DECISIONS:
                first_turn = decisions[1].turn
            decisions.append(Decision(number, view, len(events), move))
        # Cards that their player has looked at, as after a Calibrate, are a choice and not luck.
        if looked_on != before.turns and (draw := _draw(before, move, caused, seat)):
            draws.append(draw)
        if any(event.kind == "look" and event.seat == seat for event in caused):
            looked_on = state.turns
        events += caused
        before = state.clone()
        if state.result() or (state.turns > starts[-1].turns and state.view(None).phase == "turn"):
            starts.append(before)
    return Survey(
        _chances(record, starts), list(decisions), first_turn, list(draws), state.view(seat, events).events
    )


def _draw(before: State, move: Move, caused: Sequence[Event[str]], seat: int | None) -> Draw | None:
    cards = tuple(
        card for event in caused if (event.kind, event.seat) == ("draw", seat) for card in event.cards
    )
    if not cards or not isinstance(before, WithDeck) or sorted(cards) != sorted(before.deck[-len(cards) :]):
        return None
    return Draw(before, move, cards)


def _chances(record: Record, starts: Sequence[State]) -> list[Point]:
    """Of a long game, evenly spaced turns."""
    shown, heuristics = min(len(starts), _MOST_POINTS), record.game.heuristics
    points = []
    for place in range(shown):
        state = starts[place * (len(starts) - 1) // max(shown - 1, 1)]
        chances = tuple(win_chance(state, heuristics, seat) for seat in range(state.players))
        points.append(Point(state.turns, chances))
    return points
