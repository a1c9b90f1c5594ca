"""A change to a table in the making. Nothing of it is seen until it has been committed."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from data._store import Maker, StoredMove
from engine._core.events import Event
from engine._core.game import Game, State, View
from engine._core.moves import Move
from engine._games import GAMES
from engine._table.paces import GAIN_A_PLAY
from engine._table.sheet import Ending, Guest, Sheet, TableRefusal


@dataclass(slots=True)
class Draft:
    sheet: Sheet
    now: float
    state: State | None
    public: View | None  # a spectator's view of `state`, kept in step with it
    time_left: float | None = None  # on the open question's clock
    moves: list[StoredMove] = field(default_factory=list)
    events: list[Event[str]] = field(default_factory=list)
    answers: list[tuple[str, int, Maker]] = field(default_factory=list)  # question, seat, maker

    @property
    def game(self) -> Game:
        return GAMES[self.sheet.rules.game]

    @property
    def out(self) -> Sequence[int]:
        return self.public.out if self.public else ()

    @property
    def living_humans(self) -> list[int]:
        return [seat for seat in self.sheet.humans if seat not in self.out]

    def seat(self, guest: Guest) -> int:
        """The guest's own seat, noting that they are about."""
        sheet = self.sheet
        index = sheet.seat_of(guest.id)
        if index is None:
            raise TableRefusal("You have no seat at this table.")
        sheet.touched_at = self.now
        if guest.id == sheet.host_id:
            sheet.host_seen_at = self.now
        if sheet.seats[index].name != guest.name:
            sheet.mark(index, name=guest.name)
        return index

    def deal(self, seed: int) -> None:
        sheet = self.sheet
        self.state, events = self.game.deal(sheet.rules, len(sheet.seats), seed)
        self.public = self.state.view(None)
        self.events += events
        sheet.status, sheet.seed, sheet.turn_left = "playing", seed, sheet.pace.turn

    def apply(self, move: Move, by: Maker) -> None:
        """Make a move, and keep the turn's budget: it stops while others answer, and gains with a play."""
        assert self.state
        assert self.public
        if not self.moves:
            self.state = self.state.clone()
        sheet, before = self.sheet, self.public
        self.events += self.state.apply(move)
        self.moves.append(StoredMove(str(move), by))
        self.answers.append((before.ticket, move.seat, by))
        self.public = after = self.state.view(None)
        if after.question == before.question:
            return
        if after.turns != before.turns:
            sheet.turn_left = sheet.pace.turn
        elif before.phase == "turn":
            left = sheet.turn_left if self.time_left is None else self.time_left
            sheet.turn_left = left + GAIN_A_PLAY if move.seat == before.turn else max(left, GAIN_A_PLAY)
        sheet.deadline = self.time_left = None

    def close(self, ending: Ending) -> None:
        self.sheet.status, self.sheet.ending = "closed", ending
