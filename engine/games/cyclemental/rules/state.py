"""A game of Cyclémental in progress."""

from collections.abc import Sequence

from engine.core.events import Event
from engine.core.game import Result
from engine.core.moves import IllegalMove, Move
from engine.games.cyclemental.rules.flow import MOVES, play_card
from engine.games.cyclemental.rules.legal import legal_moves
from engine.games.cyclemental.rules.pieces import QI, EventKind
from engine.games.cyclemental.rules.refusals import why_not
from engine.games.cyclemental.rules.tableau import Tableau
from engine.games.cyclemental.rules.view import CyclementalView, freeze_ticket_holds, see


class CyclementalState(Tableau):
    """A game of Cyclémental, as the `State` protocol describes it."""

    __slots__ = ()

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
        MOVES.get(move.verb, play_card)(self, move)
        return self.events

    def holds(self, ticket: str, move: Move) -> bool:
        if ticket == str(self.question):
            return True
        return move.verb == "freeze" and freeze_ticket_holds(self, ticket, move)

    def view(self, seat: int | None, events: Sequence[Event[str]] = ()) -> CyclementalView:
        return see(self, seat, () if seat is None else self.legal(seat), events)

    def result(self) -> Result | None:
        return self.outcome

    def clone(self) -> "CyclementalState":
        # Field by field, which is quicker than the constructor, because searches clone all the time.
        twin = object.__new__(CyclementalState)
        twin.ruleset = self.ruleset
        twin.seed = self.seed
        twin.players = self.players
        twin.hands = [hand[:] for hand in self.hands]
        twin.qi = self.qi[:]
        twin.deck = self.deck[:]
        twin.discard = self.discard[:]
        twin.freezes_cast = self.freezes_cast[:]
        twin.frozen = self.frozen
        twin.quicksand = self.quicksand
        twin.shuffles = self.shuffles
        twin.turn = self.turn
        twin.turns = self.turns
        twin.attacks = self.attacks
        twin.combo_made = self.combo_made
        twin.casts = self.casts
        twin.acted = self.acted
        twin.turn_lost = self.turn_lost
        twin.last_call = self.last_call
        twin.chain = self.chain
        twin.pending = self.pending
        twin.marks = self.marks
        twin.phase = self.phase
        twin.question = self.question
        twin.asked = self.asked
        twin.waiting = self.waiting
        twin.choice = self.choice
        twin.owed = self.owed.copy()
        twin.looking = self.looking
        twin.placed = self.placed
        twin.outcome = self.outcome
        twin.events = []
        twin.listed = ()
        twin.menus = self.menus
        return twin

    def report(self) -> dict[str, object]:
        return {
            "hands": [sorted(hand + [QI] * qi) for hand, qi in zip(self.hands, self.qi, strict=True)],
            "deck": self.deck[::-1],
            "discard": self.discard[:],
            "turn": self.turn,
            "frozen": sorted(self.frozen),
            "quicksand": sorted(self.quicksand),
        }
