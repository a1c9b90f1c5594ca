"""A game's events as a table tells them: the rules' own, with a "timeout" before the clock's moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.core.events import Event
from engine.core.game import State, View
from engine.core.moves import Move
from engine.narration import TIMEOUT
from engine.records import Record
from engine.table.info import Tally


class History(NamedTuple):
    state: State
    events: list[Event[str]]
    tallies: tuple[Tally, ...]  # by the makers of the stored moves


def timeout(public: View) -> Event[str]:
    """Where several were asked it names nobody, as that would tell who had passed."""
    return Event(TIMEOUT, public.turn, targets=public.asked if len(public.asked) == 1 else ())


def play_with_timeouts(record: Record, state: State) -> Iterator[tuple[Move, Sequence[Event[str]]]]:
    """As `Record.play`."""
    moves, told = record.play(state), None
    for number in range(len(record.moves)):
        public = state.view(None) if record.by and record.by[number] == "clock" else None
        move, events = next(moves)
        if public and public.question != told:
            told, events = public.question, [timeout(public), *events]
        yield move, events


def replay(record: Record) -> History:
    state, opening = record.start()
    events, made, missed = [*opening], [0] * state.players, [0] * state.players
    for (move, caused), maker in zip(play_with_timeouts(record, state), record.by or (), strict=True):
        events += caused
        (made if maker == "player" else missed)[move.seat] += 1
    return History(state, events, tuple(map(Tally, made, missed)))


def latest(events: Sequence[Event[str]], most: int) -> Sequence[Event[str]]:
    """A run of one seat's events of one kind counts once, since it may be told as one sentence."""
    start = len(events)
    for _ in range(most):
        if not start:
            break
        start -= 1
        kind, seat = events[start].kind, events[start].seat
        while start and events[start - 1].kind == kind and events[start - 1].seat == seat:
            start -= 1
    return events[start:]
