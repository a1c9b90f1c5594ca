"""What a game supplies so that the shared board, panel and controls can show it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, NamedTuple, TypeVar

from bot.screens.components.builders import SECONDARY, Option, Upload
from engine.core.game import View
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.language import tr
from engine.lesson import Exercise
from engine.rules.resolved import Rules

GameView = TypeVar("GameView", bound=View, contravariant=True)
Place = Literal["button", "menu", "shared"]


class Offer(NamedTuple):
    """How some moves of one action are offered: all of them, those at one target, or a single one.

    A single move gets a button, unless its place is "menu". Several get a menu of their own, unless it
    is "shared": those actions share one menu, whose placeholder lists their `title`s.
    """

    label: str
    emoji: str = ""
    style: int = SECONDARY  # a PRIMARY menu goes above the buttons, and any other beneath them
    place: Place = "button"
    title: str = ""
    detail: str = ""  # an option's small print


class Sequel(NamedTuple):
    """The choice that an answer leads to, which its player makes in the same step."""

    placeholder: str
    choices: Sequence[tuple[Move, Option]]  # a move for each card that may be picked, with repeats
    picks: int = 1


class Page(NamedTuple):
    title: str
    lines: Sequence[str]
    picture: Upload | None = None


def _card_option(view: View, move: Move, voice: Voice) -> Option:
    first = move.cards[0]
    return Option(voice.cards(move.cards), view.rules.brief(first), voice.card_file.cards[first].emoji)


def _prompt(view: View, voice: Voice) -> str:
    return tr("Your turn") if view.phase == "turn" else tr("Your answer")


@dataclass(frozen=True)
class Presentation(Generic[GameView]):
    accent: int
    seconds_a_turn: int  # a guess at people's speed, for the lobby's "about 20 minutes"

    seat: Callable[[GameView, int], str]  # beside a name on the board
    score: Callable[[GameView, int], str]  # a word or two, without emoji
    offer: Callable[[GameView, Sequence[Move], Voice], Offer]
    primer: Callable[[Rules], list[str]]  # the game in five lines
    guide: Callable[[Rules], list[Page]]
    lesson: Sequence[Exercise] = ()  # without one, `learn` opens the guide

    # Before a name on the board, where bars line up.
    gauge: Callable[[GameView, int], str] = field(default=lambda view, seat: "")
    # The deck, the pile, an event.
    table: Callable[[GameView, Voice], list[str]] = field(default=lambda view, voice: [])
    # The most urgent first.
    coach: Callable[[GameView, Voice], list[str]] = field(default=lambda view, voice: [])
    # Cards and what they do just now, where that is not what they say.
    effects: Callable[[GameView], tuple[tuple[str, str], ...]] = field(default=lambda view: ())

    # Verbs for which each set of cards is an action of its own.
    split_by_card: frozenset[str] = frozenset()
    # The legal moves, in the order in which to offer them.
    ordered: Callable[[GameView], Sequence[Move]] = field(default=lambda view: view.legal)
    # Verbs that take no cards and keep a fixed button above the footer, each with its label.
    bar: Callable[[Rules], Mapping[str, str]] = field(default=lambda rules: {})
    # In a menu: a move's cards, and its target.
    option: Callable[[GameView, Move, Voice], Option] = _card_option
    target: Callable[[GameView, Move, Voice], str] = field(
        default=lambda view, move, voice: voice.who(move.targets[0])
    )
    # Above the menus of a move in the making, from its verb and any cards chosen.
    heading: Callable[[GameView, str, Sequence[str], Voice], str] = field(
        default=lambda view, verb, cards, voice: tr("**Choose how to play it.**")
    )

    # Only a game with reaction windows and choices needs these.
    has_windows: bool = False
    chain: Callable[[GameView, Voice], list[str]] = field(default=lambda view, voice: [])  # the open plays
    sequel: Callable[[GameView, Move, Voice], Sequel | None] = field(default=lambda view, move, voice: None)
    # What a window leads to if nobody answers.
    outcome: Callable[[GameView, Voice], str] = field(
        default=lambda view, voice: tr("If nobody answers, the play goes ahead.")
    )
    # What the reader must do. From a spectator's view, words that suit everyone who is asked.
    prompt: Callable[[GameView, Voice], str] = _prompt
    # Whom a window or a choice waits for, from their names as a list.
    waiting: Callable[[GameView, Voice, str], str] = field(
        default=lambda view, voice, names: tr("Waiting for {names} to answer", names=names)
    )
