"""A game of Spellcraft in progress, and what a seat may see of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.core.events import HIDDEN, Event
from engine.core.game import Result, View
from engine.core.moves import IllegalMove, Move
from engine.games.shared.marks import LastingStep
from engine.games.spellcraft.rules.legal import legal_moves, why_not
from engine.games.spellcraft.rules.pieces import EventKind, Ruleset, Shield
from engine.games.spellcraft.rules.tableau import Tableau
from engine.games.spellcraft.rules.turn import take_turn


@dataclass(slots=True, kw_only=True)
class SpellcraftView(View):
    """What one seat may know of a game of Spellcraft."""

    ruleset: Ruleset = field(compare=False)
    hp: tuple[int, ...]
    shields: tuple[int, ...]
    raised: tuple[tuple[Shield, ...], ...]
    cracks: tuple[int, ...]
    marks: tuple[LastingStep, ...]
    deck_size: int
    event: str | None
    event_seats: tuple[int, ...]
    cosmic_count: int


class SpellcraftState(Tableau):
    """A game of Spellcraft, as the `State` protocol describes it."""

    __slots__ = ()

    def awaited(self) -> tuple[int, ...]:
        return () if self.outcome else (self.turn,)

    def legal(self, seat: int) -> Sequence[Move]:
        self.listed = moves = legal_moves(self) if seat == self.turn and not self.outcome else ()
        return moves

    def apply(self, move: Move) -> list[Event[EventKind]]:
        if move not in self.listed and move not in self.legal(move.seat):
            raise IllegalMove(why_not(self, move))
        self.listed = ()
        self.events = []
        take_turn(self, move)
        return self.events

    def holds(self, ticket: str, move: Move) -> bool:
        return ticket == str(self.turns)

    def view(self, seat: int | None, events: Sequence[Event[str]] = ()) -> SpellcraftView:
        asked = self.awaited()
        seen = [
            event
            if event.audience is None or seat in event.audience
            else event.showing((HIDDEN,) * len(event.cards))
            for event in events
        ]
        # Field by field: so many keywords take several times as long, and computers need a view a move.
        view = object.__new__(SpellcraftView)
        view.rules = self.rules
        view.seat = seat
        view.turn = self.turn
        view.turns = self.turns
        view.phase = "turn" if asked else "over"
        view.question = self.turns
        view.asked = asked
        view.awaited = seat in asked
        view.legal = () if seat is None else self.legal(seat)
        view.hand = () if seat is None else tuple(self.hands[seat])
        view.hand_sizes = tuple(map(len, self.hands))
        view.discard = tuple(self.discard)
        view.owed = 0
        view.options = ()
        view.out = self.out
        view.result = self.outcome
        view.events = seen
        view.ruleset = self.ruleset
        view.hp = tuple(self.hp)
        view.shields = tuple(map(len, self.raised))
        view.raised = tuple(self.raised)
        view.cracks = tuple(self.cracks)
        view.marks = self.marks
        view.deck_size = len(self.deck)
        view.event = self.event
        view.event_seats = self.event_seats
        view.cosmic_count = self.cosmic_count
        return view

    def result(self) -> Result | None:
        return self.outcome

    def clone(self) -> "SpellcraftState":
        twin = object.__new__(SpellcraftState)
        twin.rules = self.rules
        twin.seed = self.seed
        twin.players = self.players
        twin.hands = [hand[:] for hand in self.hands]
        twin.deck = self.deck[:]
        twin.discard = self.discard[:]
        twin.hp = self.hp[:]
        twin.raised = self.raised[:]
        twin.cracks = self.cracks[:]
        twin.cosmic_deck = self.cosmic_deck[:]
        twin.marks = self.marks
        twin.out = self.out
        twin.cosmic_count = self.cosmic_count
        twin.event = self.event
        twin.event_seats = self.event_seats
        twin.turn = self.turn
        twin.turns = self.turns
        twin.shuffles = self.shuffles
        twin.outcome = self.outcome
        twin.events = []
        twin.listed = ()
        twin.ruleset = self.ruleset
        return twin

    def report(self) -> dict[str, object]:
        return {
            "hands": [hand[:] for hand in self.hands],
            "deck": self.deck[::-1],
            "discard": self.discard[:],
            "turn": self.turn,
            "hp": self.hp[:],
            "shields": self.shields,
            "event": self.event,
            "cosmic_count": self.cosmic_count,
        }
