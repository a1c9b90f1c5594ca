"""A game's events as a table tells them: the rules' own, and what the table did for its players."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from data.store import StoredGame, StoredMove
from engine.core.events import Event
from engine.core.game import State, View
from engine.core.moves import Move
from engine.narration import AUTOMATIC, CLOCK, TIMEOUT
from engine.records import Record, stored_record
from engine.table.info import Tally

# Only the seat concerned may learn that these happened at all.
_PRIVATE = (AUTOMATIC, CLOCK)


class EventLog:
    """The events of one game, in order. A `Table` has the whole log, and a `Draft` what it will add."""

    def __init__(self, events: Iterable[Event[str]] = ()) -> None:
        self.events = [*events]
        self._clicked_at: dict[int, int] = {}  # by seat, where its player's latest own move begins
        self._timed_out: int | None = None  # the latest question that did
        self._latest_private: tuple[int, Event[str]] | None = None  # with its question

    def add(self, move: Move, stored: StoredMove, before: View | None, caused: Iterable[Event[str]]) -> None:
        """`before` is a spectator's view before the move. It is needed unless `is_plain(stored)`."""
        if not is_plain(stored):
            assert before
            self._note_done_for(move, stored, before)
        elif stored.by == "player":
            self._clicked_at[move.seat] = len(self.events)
        self.events += caused

    def extend(self, later: "EventLog") -> None:
        self._clicked_at |= {seat: len(self.events) + place for seat, place in later._clicked_at.items()}
        self.events += later.events

    def seen_by(self, seat: int | None, most: int | None) -> Sequence[Event[str]]:
        """The latest events that a seat may know of, counted as `latest` does, or with None all of them."""
        if most == 0:
            return ()
        return _latest(_known_to(seat, reversed(self.events)), most)

    def count_since_move(self, seat: int) -> int:
        """How many events, counted as `latest` does, came with or after that seat's last click."""
        since = _known_to(seat, self.events[self._clicked_at.get(seat, 0) :])
        return sum(1 for _ in groupby(since, _run_key))

    def of_the_rules(self) -> list[Event[str]]:
        return [event for event in self.events if event.kind not in (TIMEOUT, *_PRIVATE)]

    def _note_done_for(self, move: Move, stored: StoredMove, before: View) -> None:
        if stored.by == "clock" and self._timed_out != before.question:
            self._timed_out = before.question
            self.events.append(timeout(before))
        question, event = self._latest_private or (None, None)
        if event and question == before.question and event.seat == move.seat:
            event.cards += move.cards  # several cards that are picked together are one answer
            return
        kind, is_standing = CLOCK if stored.by == "clock" else AUTOMATIC, stored.automatic == "standing"
        event = Event(kind, move.seat, move.cards, move.verb, move.targets, is_standing, (move.seat,))
        self._latest_private = before.question, event
        self.events.append(event)


class History(NamedTuple):
    """What replaying a table's stored moves gives."""

    state: State
    log: EventLog
    tallies: tuple[Tally, ...]  # by the makers of the stored moves


def is_plain(move: StoredMove) -> bool:
    """Whether a person clicked it or a computer chose it, so that the table adds no event of its own."""
    return move.by != "clock" and not move.automatic


def timeout(public: View) -> Event[str]:
    """Where several were asked it names nobody, as that would tell who had passed."""
    return Event(TIMEOUT, public.turn, targets=public.asked if len(public.asked) == 1 else ())


def play_with_timeouts(record: Record, state: State) -> Iterator[tuple[Move, Sequence[Event[str]]]]:
    """As `Record.play`, with a public event before each question that the clock answered."""
    moves, told = record.play(state), None
    for number in range(len(record.moves)):
        public = state.view(None) if record.by and record.by[number] == "clock" else None
        move, events = next(moves)
        if public and public.question != told:
            told, events = public.question, [timeout(public), *events]
        yield move, events


def replay(game: StoredGame) -> History:
    record = stored_record(game)
    state, opening = record.start()
    log, made, missed = EventLog(opening), [0] * state.players, [0] * state.players
    moves = record.play(state)
    for stored in game.moves:
        before = None if is_plain(stored) else state.view(None)
        move, caused = next(moves)
        log.add(move, stored, before, caused)
        (made if stored.by == "player" else missed)[move.seat] += 1
    return History(state, log, tuple(map(Tally, made, missed)))


def latest(events: Sequence[Event[str]], most: int) -> Sequence[Event[str]]:
    """A run of one seat's events of one kind counts once, since it may be told as one sentence."""
    return _latest(reversed(events), most)


def _latest(newest_first: Iterable[Event[str]], most: int | None) -> list[Event[str]]:
    runs = groupby(newest_first, _run_key)
    return [event for _, run in islice(runs, most) for event in run][::-1]


def _run_key(event: Event[str]) -> tuple[str, int]:
    return event.kind, event.seat


def _known_to(seat: int | None, events: Iterable[Event[str]]) -> Iterator[Event[str]]:
    return (event for event in events if event.kind not in _PRIVATE or event.seat == seat)
