"""A change to a table that has not been saved yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from data.store import Maker, StoredMove
from data.store.rows import Automatic
from engine.core.events import Event
from engine.core.game import Game, State, View
from engine.core.moves import Move
from engine.games import GAMES
from engine.language import tr
from engine.table.history import EventLog
from engine.table.info import Ending, TableInfo, TableRefusal, Tally, User
from engine.table.results.duels import is_rated_setting
from engine.table.time_limits import GAIN_A_PLAY


@dataclass(slots=True)
class Draft:
    """A working copy of a table. `Table.change` hands one to an action, and commits it afterwards.

    Nothing in it is seen until then, so an action may refuse at any point.
    """

    info: TableInfo
    now: float
    state: State | None
    public: View | None  # a spectator's view of `state`, kept in step with it
    time_left: float | None = None  # on the open question's clock
    moves: list[StoredMove] = field(default_factory=list)
    log: EventLog = field(default_factory=EventLog)
    answers: list[tuple[str, int, Maker]] = field(default_factory=list)  # question, seat, maker

    @property
    def game(self) -> Game:
        return GAMES[self.info.rules.game]

    @property
    def events(self) -> Sequence[Event[str]]:
        return self.log.events

    @property
    def out(self) -> Sequence[int]:
        return self.public.out if self.public else ()

    def view(self, seat: int) -> View:
        assert self.state
        return self.state.view(seat)

    def seat(self, user: User) -> int:
        """The user's own seat. It also notes that they have just acted, and their name of today."""
        info = self.info
        index = info.seat_of(user.id)
        if index is None:
            raise TableRefusal(tr("You have no seat at this table."))
        info.touched_at = self.now
        if user.id == info.host_id:
            info.host_seen_at = self.now
        if info.seats[index].name != user.name:
            info.mark(index, name=user.name)
        if user.moderator:
            info.mark(index, moderator=True)
        return index

    def deal(self, seed: int) -> None:
        """Deal to the seats in their present order."""
        info = self.info
        self.clear_votes()
        info.with_computers = len(info.humans) < len(info.seats)
        may_be_rated = info.night_id is None and not info.with_computers
        info.rated = may_be_rated and is_rated_setting(info.rules, len(info.seats))
        info.deals_at, info.refused_forms = None, {}
        info.tallies, info.dealt_at = (Tally(),) * len(info.seats), self.now
        for index in info.humans:
            info.mark(index, auto_pass=info.auto_pass or info.seats[index].auto_pass, is_new=False)
        self.state, events = self.game.deal(info.rules, len(info.seats), seed)
        self.public = self.state.view(None)
        self.log.events += events
        info.status, info.seed, info.turn_left = "playing", seed, info.pace.turn

    def apply(self, move: Move, by: Maker, automatic: Automatic = "") -> None:
        """Make a move, and keep the turn's budget: it stops while others answer, and gains with a play."""
        assert self.state
        assert self.public
        if not self.moves:
            self.state = self.state.clone()
        info, before = self.info, self.public
        stored = StoredMove(str(move), by, automatic)
        self.log.add(move, stored, before, self.state.apply(move))
        self.moves.append(stored)
        self.answers.append((before.ticket, move.seat, by))
        self.public = after = self.state.view(None)
        if after.question == before.question:
            return
        if after.turns != before.turns:
            info.turn_left = info.pace.turn
        elif before.phase == "turn":
            left = self.time_left if self.time_left is not None else info.time_kept or info.turn_left
            left = left + GAIN_A_PLAY if move.seat == before.turn else max(left, GAIN_A_PLAY)
            info.turn_left = info.pace.shortest or left
        info.deadline = info.time_kept = self.time_left = None

    def clear_votes(self) -> None:
        self.info.vote_until = None
        for index, seat in enumerate(self.info.seats):
            if seat.vote:
                self.info.mark(index, vote=None)

    def close(self, ending: Ending) -> None:
        self.info.status, self.info.ending = "closed", ending
