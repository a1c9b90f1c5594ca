"""Watchers, which count what happens in a game for the playtest report."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple

from engine.core.events import Event
from engine.core.moves import Move
from engine.core.tally import Tally
from engine.rules.resolved import Rules


class Figure(NamedTuple):
    """A number that a watcher notes in the tally under `key`. One noted as a spread also gets a chart."""

    key: str
    label: str
    unit: Literal["fraction", "number"] = "number"


class Breakdown(NamedTuple):
    """A whole, such as all Qi gained, that a watcher notes in the tally as shares under `key`."""

    key: str
    title: str
    whole: str  # as in "40% of all Qi gained"
    parts: Mapping[str, str]


class Topic(NamedTuple):
    """The template of a finding. Figures go in braces, and a sentence that lacks its figure is left out."""

    headline: str
    sentences: tuple[str, ...]
    breakdown: str = ""  # one whose largest parts are told too
    if_none: tuple[str, str] | None = None  # a figure, and the headline for when that is 0


class Row(NamedTuple):
    """A line in the table of cards and combos."""

    name: str
    group: str


class Watcher:
    """Follows one game with every card face up, and counts what the playtest report says of it.

    The lab makes one for each game that it plays or reads. This class counts moves by their verb; a game
    registers a subclass to count more. `see` runs for each move, so it must be cheap.
    """

    figures: ClassVar[tuple[Figure, ...]] = ()
    topics: ClassVar[tuple[Topic, ...]] = ()
    lead: ClassVar[str] = ""  # what the leader has most of
    trial_copies: ClassVar[int] = 1  # how many of a card a seat is dealt when the lab judges that card
    glossary: ClassVar[Mapping[str, str]] = {"Played": "Moves of this kind in a game, by all seats together."}

    def __init__(self, state: object) -> None:
        self.plays: list[tuple[str, str, int]] = []  # row, who made the move, seat
        self.exposed: list[tuple[str, str]] = []  # the plays that could have been countered: row, maker
        self.countered: list[tuple[str, str]] = []
        self.standings: list[Sequence[int]] = []  # each seat's claim to the lead, after each turn

    @staticmethod
    def card_played(move: Move) -> str:
        """The key of the card or combo that a move plays. For any other move it is just the verb."""
        return move.verb

    @staticmethod
    def rows(rules: Rules) -> dict[str, Row]:
        return {verb: Row(verb, "Moves") for verb in rules.card_file.move_names.names}

    @staticmethod
    def breakdowns(rules: Rules) -> list[Breakdown]:
        return []

    @staticmethod
    def rulings(rules: Rules) -> list[str]:
        """Where the rulebook is silent or unclear, what these rules do."""
        return []

    def see(self, move: Move, events: Sequence[Event[Any]], maker: str) -> None:
        self.plays.append((move.verb, maker, move.seat))

    def close(self, tally: Tally) -> None:
        """Note the finished game's own figures and breakdowns, and ("dies", row) for the table."""
