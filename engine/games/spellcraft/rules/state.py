"""A game of Spellcraft in progress, and what a seat may see of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.events import HIDDEN, Event
from engine.core.game import Result, View
from engine.core.moves import IllegalMove, Move
from engine.core.rules import Rules
from engine.games.spellcraft.rules.legal import legal_moves, why_not
from engine.games.spellcraft.rules.pieces import EventKind
from engine.games.spellcraft.rules.turn import take_turn


@dataclass(slots=True, kw_only=True)
class SpellcraftView(View):
    hp: tuple[int, ...]
    shields: tuple[int, ...]
    cracks: tuple[int, ...]
    deck_size: int
    event: str | None
    event_seats: tuple[int, ...]
    cosmic_count: int


@dataclass(slots=True)
class SpellcraftState:
    rules: Rules = field(repr=False)
    seed: int = field(repr=False)
    players: int
    hands: list[list[str]]  # sorted
    deck: list[str]  # top last
    discard: list[str]  # sorted
    hp: list[int]
    shields: list[int]
    cracks: list[int]  # damage that each seat's front shield has soaked without breaking
    cosmic_deck: list[str]  # top last
    out: tuple[int, ...] = ()
    cosmic_count: int = 0
    event: str | None = None
    event_seats: tuple[int, ...] = ()  # who has yet to take a turn under the event
    turn: int = 0
    turns: int = 0
    shuffles: int = 0
    outcome: Result | None = None
    events: list[Event[EventKind]] = field(default_factory=list, compare=False, repr=False)

    def awaited(self) -> tuple[int, ...]:
        return () if self.outcome else (self.turn,)

    def legal(self, seat: int) -> Sequence[Move]:
        return legal_moves(self) if seat == self.turn and not self.outcome else ()

    def apply(self, move: Move) -> list[Event[EventKind]]:
        if move not in self.legal(move.seat):
            raise IllegalMove(why_not(self, move))
        self.events = []
        take_turn(self, move)
        return self.events

    def holds(self, ticket: str, move: Move) -> bool:
        return ticket == str(self.turns)

    def view(self, seat: int | None, events: Sequence[Event[Any]] = ()) -> SpellcraftView:
        asked = self.awaited()
        seen = [
            event
            if event.audience is None or seat in event.audience
            else event.showing((HIDDEN,) * len(event.cards))
            for event in events
        ]
        return SpellcraftView(
            rules=self.rules,
            seat=seat,
            turn=self.turn,
            turns=self.turns,
            phase="turn" if asked else "over",
            question=self.turns,
            asked=asked,
            awaited=seat in asked,
            legal=() if seat is None else self.legal(seat),
            hand=() if seat is None else tuple(self.hands[seat]),
            hand_sizes=tuple(map(len, self.hands)),
            discard=tuple(self.discard),
            owed=0,
            options=(),
            out=self.out,
            result=self.outcome,
            events=seen,
            hp=tuple(self.hp),
            shields=tuple(self.shields),
            cracks=tuple(self.cracks),
            deck_size=len(self.deck),
            event=self.event,
            event_seats=self.event_seats,
            cosmic_count=self.cosmic_count,
        )

    def result(self) -> Result | None:
        return self.outcome

    def clone(self) -> "SpellcraftState":
        return SpellcraftState(
            self.rules, self.seed, self.players, [hand[:] for hand in self.hands], self.deck[:],
            self.discard[:], self.hp[:], self.shields[:], self.cracks[:], self.cosmic_deck[:], self.out,
            self.cosmic_count, self.event, self.event_seats, self.turn, self.turns, self.shuffles,
            self.outcome, [],
        )  # fmt: skip

    def report(self) -> dict[str, object]:
        return {
            "hands": [hand[:] for hand in self.hands],
            "deck": self.deck[::-1],
            "discard": self.discard[:],
            "turn": self.turn,
            "hp": self.hp[:],
            "shields": self.shields[:],
            "event": self.event,
            "cosmic_count": self.cosmic_count,
        }
