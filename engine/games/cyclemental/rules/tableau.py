"""Where every card lies, and whose move it is: the plain data that the rules work on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.core.events import Event
from engine.core.game import Phase, Result
from engine.core.moves import Move
from engine.games.cyclemental.rules.menus import Menu, menu
from engine.games.cyclemental.rules.pieces import Choice, EventKind, Pending, Play
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.games.shared.marks import LastingStep


@dataclass(slots=True)
class Tableau:
    """The fields of a game. `CyclementalState` adds the methods that the rest of the engine calls."""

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
    marks: tuple[LastingStep, ...] = ()
    shuffles: int = 0

    turn: int = 0
    turns: int = 0
    attacks: int = 0
    combo_made: bool = False
    casts: tuple[str, ...] = ()  # the spells of the player on turn, and the invented responses of all
    acted: bool = False
    turn_lost: bool = False
    last_call: bool = False

    chain: tuple[Play, ...] = ()
    pending: Pending = ()  # of the last play's effect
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
    menus: list[Menu] = field(init=False, compare=False, repr=False)  # by seat

    def __post_init__(self) -> None:
        cards = tuple(self.ruleset.copies)
        self.menus = [menu(cards, seat, self.players) for seat in range(self.players)]

    def cards(self, seat: int) -> int:
        """How many it holds, Qi aside."""
        return len(self.hands[seat])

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
