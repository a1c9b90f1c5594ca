"""What a game supplies so that the shared board, panel and buttons can show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from bot.screens.components.builders import PRIMARY, SECONDARY, Upload
from engine.core.events import Event
from engine.core.game import View
from engine.core.moves import Move
from engine.core.voice import Voice
from engine.language import tr
from engine.lesson import Exercise
from engine.narration import cut
from engine.rules.resolved import Rules

GameView = TypeVar("GameView", bound=View, contravariant=True)


class Offer(NamedTuple):
    """How a button for an action or a target looks."""

    label: str
    emoji: str = ""
    style: int = SECONDARY
    heading: str = ""  # markdown; buttons with the same heading stand together beneath it
    note: str = ""  # plain text, shown as small print beneath the heading
    may_wait: bool = False  # whether it is the first to go to a later page, if the buttons need several


class Page(NamedTuple):
    """A page of a game's guide."""

    title: str
    lines: Sequence[str]
    picture: Upload | None = None
    on_discord: Sequence[str] = ()  # more lines, which are true only of the bot and so are not printed


@dataclass(frozen=True)
class Presentation(Generic[GameView]):
    """One game's words, icons and lesson. The shared screens know a game only through this.

    Each game in `bot/screens/games/` makes one, and `Scene.presentation` finds it. Most fields are
    functions of the reader's view, so they cannot give away what the reader may not know.
    """

    accent: int
    seconds_a_turn: int  # a guess at people's speed, for the lobby's "about 20 minutes"

    seat: Callable[[GameView, int], str]  # after a player's name
    score: Callable[[GameView, int], str]  # a word or two, without emoji
    # The button for an action, given all the ways to make it.
    offer: Callable[[GameView, Sequence[Move], Voice], Offer]
    primer: Callable[[Rules], list[str]]  # the game in five lines
    guide: Callable[[Rules], list[Page]]
    lesson: Sequence[Exercise] = ()  # without one, `learn` opens the guide

    # Pips or a bar, which line up before the players' names.
    gauge: Callable[[GameView, int], str] = field(default=lambda view, seat: "")
    # Whatever lasts on a player, such as being frozen.
    marks: Callable[[GameView, int, Voice], list[str]] = field(default=lambda view, seat, voice: [])
    # The deck and the pile, in a few words.
    piles: Callable[[GameView], str] = field(default=lambda view: "")
    # Lines about anything else on the table, such as an event that is on.
    table: Callable[[GameView, Voice], list[str]] = field(default=lambda view, voice: [])
    # The play that the board shows large, and the lines beneath it.
    spotlight: Callable[[GameView, Voice], list[str]] = field(default=lambda view, voice: [])
    # Lines of advice, the most urgent first.
    coach: Callable[[GameView, Voice], list[str]] = field(default=lambda view, voice: [])
    # Cards and what they do just now, where that is not what they say.
    effects: Callable[[GameView], tuple[tuple[str, str], ...]] = field(default=lambda view: ())

    # The view's events, cut into plays that each have all their answers and effects. A play that touches a
    # player is told to them in full.
    episodes: Callable[[GameView], Sequence[Sequence[Event[str]]]] = field(
        default=lambda view: cut(view.events, lambda event: event.kind == "turn")
    )
    # Kinds of event that are told in full to everyone, whoever they happened to.
    headlines: frozenset[str] = frozenset()
    # A few short sentences for events among the other players. Without this, each is told in full.
    summary: Callable[[Sequence[Event[str]], Voice], list[str]] | None = None

    # Verbs for which each set of cards is an action with a button of its own.
    split_by_card: frozenset[str] = frozenset()
    # The legal moves, in the order in which to offer them.
    ordered: Callable[[GameView], Sequence[Move]] = field(default=lambda view: view.legal)
    # The question above the cards that could pay for a verb, and the one above a move's targets.
    ask_cards: Callable[[GameView, str, Voice], str] = field(
        default=lambda view, verb, voice: f"**{tr('Which card?')}**"
    )
    ask_target: Callable[[GameView, Move, Voice], str] = field(
        default=lambda view, move, voice: tr("**{play}:** at whom?", play=voice.cards(move.cards))
    )
    target: Callable[[GameView, Move, Voice], Offer] = field(
        default=lambda view, move, voice: Offer(voice.who(move.targets[0]), style=PRIMARY)
    )

    # Only a game with reaction windows and choices needs the rest.
    has_windows: bool = False
    # What is being played, or what the reader must pick. From a spectator's view it suits everyone asked.
    prompt: Callable[[GameView, Voice], str] = field(default=lambda view, voice: tr("Your answer"))
    # What a window leads to if nobody answers.
    outcome: Callable[[GameView, Voice], str] = field(
        default=lambda view, voice: tr("If nobody answers, the play goes ahead.")
    )
    # Whom a window or a choice waits for, from their names as a list.
    waiting: Callable[[GameView, Voice, str], str] = field(
        default=lambda view, voice, names: tr("Waiting for {names} to answer", names=names)
    )
