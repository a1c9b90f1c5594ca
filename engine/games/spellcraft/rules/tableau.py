"""Where every card lies, and whose move it is: the plain data that the rules work on."""

from dataclasses import dataclass, field

from engine.core.events import Event
from engine.core.game import Result
from engine.core.moves import Move
from engine.games.shared.marks import LastingStep
from engine.games.spellcraft.rules.pieces import EventKind, Ruleset, Shield, ruleset
from engine.rules.resolved import Rules


@dataclass(slots=True)
class Tableau:
    """The fields of a game. `SpellcraftState` adds the methods that the rest of the engine calls."""

    rules: Rules = field(repr=False)
    seed: int = field(repr=False)
    players: int
    hands: list[list[str]]  # sorted
    deck: list[str]  # top last
    discard: list[str]  # sorted
    hp: list[int]
    raised: list[tuple[Shield, ...]]  # each seat's shields, the front one first
    cracks: list[int]  # damage that each seat's front shield has soaked without breaking
    cosmic_deck: list[str]  # top last
    out: tuple[int, ...] = ()
    marks: tuple[LastingStep, ...] = ()
    cosmic_count: int = 0
    event: str | None = None
    event_seats: tuple[int, ...] = ()  # who has yet to take a turn under the event
    turn: int = 0
    turns: int = 0
    shuffles: int = 0
    outcome: Result | None = None
    events: list[Event[EventKind]] = field(default_factory=list, compare=False, repr=False)
    # The last list of legal moves, since a move is mostly applied right after it was listed.
    listed: tuple[Move, ...] = field(default=(), compare=False, repr=False)
    ruleset: Ruleset = field(init=False, compare=False, repr=False)  # under the event that is on

    def __post_init__(self) -> None:
        self.ruleset = ruleset(self.rules, self.event)

    @property
    def shields(self) -> list[int]:
        return list(map(len, self.raised))
