"""A game of Cyclémental in progress."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.events import Event
from engine.core.game import Phase, Result
from engine.core.moves import IllegalMove, Move
from engine.games.cyclemental.rules import flow
from engine.games.cyclemental.rules.legal import legal_moves
from engine.games.cyclemental.rules.pieces import QI, Choice, EventKind, Play
from engine.games.cyclemental.rules.refusals import why_not
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.cyclemental.rules.view import CyclementalView, freeze_ticket_holds, see


@dataclass(slots=True)
class CyclementalState:
    ruleset: Ruleset = field(repr=False)
    seed: int = field(repr=False)
    players: int
    hands: list[list[str]]  # sorted, Qi aside
    qi: list[int]
    deck: list[str]  # top last
    discard: list[str]  # sorted
    freezes_cast: list[int]
    frozen: frozenset[int] = frozenset()
    quicksand: frozenset[int] = frozenset()
    shuffles: int = 0

    turn: int = 0
    turns: int = 0
    attacks: int = 0
    combo_made: bool = False
    casts: tuple[str, ...] = ()
    acted: bool = False
    turn_lost: bool = False
    last_call: bool = False

    chain: tuple[Play, ...] = ()
    step: int = 0  # how many steps of the last play's effect are done
    phase: Phase = "turn"
    question: int = 0
    asked: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    choice: Choice | None = None
    owed: dict[int, int] = field(default_factory=dict)
    looking: int = 0  # how many cards a Calibrate has yet to take or place
    placed: int = 0  # how many it has put back above those
    outcome: Result | None = None

    events: list[Event[EventKind]] = field(default_factory=list, compare=False, repr=False)
    # The last list of legal moves, since a move is mostly applied right after it was listed.
    listed: Sequence[Move] = field(default=(), compare=False, repr=False)

    def awaited(self) -> tuple[int, ...]:
        return self.waiting

    def legal(self, seat: int) -> Sequence[Move]:
        self.listed = moves = legal_moves(self, seat)
        return moves

    def apply(self, move: Move) -> list[Event[EventKind]]:
        if move not in self.listed and not (0 <= move.seat < self.players and move in self.legal(move.seat)):
            raise IllegalMove(why_not(self, move))
        self.listed = ()
        self.events = []
        flow.MOVES[move.verb](self, move)
        return self.events

    def holds(self, ticket: str, move: Move) -> bool:
        if ticket == str(self.question):
            return True
        return move.verb == "freeze" and freeze_ticket_holds(self, ticket, move)

    def view(self, seat: int | None, events: Sequence[Event[Any]] = ()) -> CyclementalView:
        return see(self, seat, events)

    def result(self) -> Result | None:
        return self.outcome

    def clone(self) -> "CyclementalState":
        # Positional, because searches clone all the time.
        return CyclementalState(
            self.ruleset, self.seed, self.players, [hand[:] for hand in self.hands], self.qi[:],
            self.deck[:], self.discard[:], self.freezes_cast[:], self.frozen, self.quicksand, self.shuffles,
            self.turn, self.turns, self.attacks, self.combo_made, self.casts, self.acted, self.turn_lost,
            self.last_call, self.chain, self.step, self.phase, self.question, self.asked, self.waiting,
            self.choice, self.owed.copy(), self.looking, self.placed, self.outcome, [],
        )  # fmt: skip

    def size(self, seat: int) -> int:
        """A hand's size as Inferno and Gravity count it."""
        return len(self.hands[seat]) + (self.qi[seat] if self.ruleset.qi_counts_in_hand else 0)

    def options(self, seat: int) -> list[str]:
        """The cards that the open choice lets this seat pick from."""
        assert self.choice
        match self.choice.source:
            case "hand":
                return self.hands[seat]
            case "pile":
                return self.discard
            case "shown":
                return self.hands[self.choice.other]
            case "deck":
                top = len(self.deck) - self.placed
                return self.deck[top - self.looking : top][::-1]
            case "table":
                return []

    def report(self) -> dict[str, object]:
        return {
            "hands": [sorted(hand + [QI] * qi) for hand, qi in zip(self.hands, self.qi, strict=True)],
            "deck": self.deck[::-1],
            "discard": self.discard[:],
            "turn": self.turn,
            "frozen": sorted(self.frozen),
            "quicksand": sorted(self.quicksand),
        }
