"""What a game supplies so that the shared board, panel and controls can show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from bot.screens.parts import SECONDARY, Option, Upload
from engine.core.game import View
from engine.core.moves import Move
from engine.core.rules import Rules
from engine.core.voice import Voice

GameView = TypeVar("GameView", bound=View, contravariant=True)


class Offer(NamedTuple):
    """The first control of a move.

    A "menu" lists its cards at once. Discord keeps a channel's foot in place, so the "last" row and
    the "footer" beneath it are fixed spots: a double tap on one can never land on the other.
    """

    label: str
    emoji: str = ""
    style: int = SECONDARY
    place: Literal["row", "menu", "last", "footer"] = "row"


class Page(NamedTuple):
    title: str
    lines: Sequence[str]
    picture: Upload | None = None


@dataclass(frozen=True)
class Presentation(Generic[GameView]):
    accent: int
    seconds_a_turn: int  # a guess at people's speed, for the lobby's "about 20 minutes"
    # Verbs whose cards belong to the first control, so that each set of cards gets a button.
    buttons_by_card: frozenset[str]

    seat: Callable[[GameView, int], str]  # beside a name on the board
    score: Callable[[GameView, int], str]  # a word or two, without emoji
    table: Callable[[GameView, Voice], list[str]]  # deck, pile, event
    coach: Callable[[GameView, Voice], list[str]]  # the most urgent first

    offer: Callable[[GameView, Sequence[Move], Voice], Offer]  # for the moves behind one first control
    ask: Callable[[GameView, str, Sequence[str] | None, Voice], str]  # for cards, or given those, a target
    option: Callable[[GameView, Move, Voice], Option]  # a move's cards
    target: Callable[[GameView, Move, Voice], str]

    primer: Callable[[Rules], list[str]]  # the game in five lines
    guide: Callable[[Rules], list[Page]]

    # Before a name on the board, where bars line up.
    gauge: Callable[[GameView, int], str] = field(default=lambda view, seat: "")

    # Only a game with reaction windows and choices needs these.
    has_windows: bool = False
    chain: Callable[[GameView, Voice], list[str]] = field(default=lambda view, voice: [])  # the open plays
    # What a window leads to if nobody answers.
    outcome: Callable[[GameView, Voice], str] = field(default=lambda view, voice: "the play goes ahead")
    # What those who are asked must do.
    task: Callable[[GameView, Voice], str] = field(default=lambda view, voice: "answer")
