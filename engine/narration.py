"""A game's events as sentences, for panels, boards, logs and replays."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise

from engine.core.events import Event
from engine.core.game import Game
from engine.core.voice import Voice, merged
from engine.language import tr

# These three kinds of event come from the table, and not from a game's rules.
# Everyone learns that time ran out. It targets the seat, unless several were asked and none may be named.
TIMEOUT = "timeout"
# Only its own player learns of a move that the clock, or their own settings, made for them.
CLOCK, AUTOMATIC = "clock", "automatic"

_NOTHING = Event("", -1)


def sentences(game: Game, events: Iterable[Event[str]], voice: Voice) -> list[str]:
    return [sentence for event in _worth_telling(events) if (sentence := _tell(game, event, voice))]


def last_sentences(game: Game, events: Iterable[Event[str]], voice: Voice, most: int) -> list[str]:
    """The end of `sentences`, without the cost of wording the rest."""
    told = (_tell(game, event, voice) for event in reversed(list(_worth_telling(events))))
    return list(islice(filter(None, told), most))[::-1]


def cut(events: Iterable[Event[str]], is_first: Callable[[Event[str]], bool]) -> list[list[Event[str]]]:
    """The events in runs, with a new run starting at each that `is_first`."""
    runs: list[list[Event[str]]] = []
    for event in events:
        if not runs or is_first(event):
            runs.append([])
        runs[-1].append(event)
    return runs


def by_turn(events: Iterable[Event[str]]) -> list[list[Event[str]]]:
    """Each turn's events, headed by its "turn" event. Any before the first of those are dropped."""
    return [run for run in cut(events, lambda event: event.kind == "turn") if run[0].kind == "turn"]


def _worth_telling(events: Iterable[Event[str]]) -> Iterator[Event[str]]:
    """Joins the cards of one choice into one event, and says only once that time ran out."""
    before = _NOTHING
    for event, following in pairwise([*merged(events), _NOTHING]):
        # The reader's own CLOCK event says more. And one miss often lets two questions run out.
        is_repeat = following.kind == CLOCK or (before.kind == TIMEOUT and before.targets == event.targets)
        if event.kind != TIMEOUT or not is_repeat:
            yield event
        before = event


def _tell(game: Game, event: Event[str], voice: Voice) -> str:
    if event.kind == TIMEOUT and event.targets:
        return "⌛ " + tr("Time ran out for {whom}.", whom=voice.whom(event.targets[0]))
    if event.kind == TIMEOUT:
        return "⌛ " + tr("Time ran out.")
    if event.kind == CLOCK:
        return "⌛ " + _tell_clock(event.verb)
    if event.kind == AUTOMATIC:
        return _tell_automatic(event)
    return game.tell(event, voice)


def _tell_automatic(event: Event[str]) -> str:
    """What was spent or given is told by the move's own events, which follow."""
    is_standing_answer = event.amount > 0
    if not is_standing_answer:
        return tr("You had no answer, so you passed automatically.")
    if event.verb == "pass":
        return tr("Your standing answers passed for you.")
    return tr("Your standing answers chose for you:")


def _tell_clock(verb: str) -> str:
    if verb == "pass":
        return tr("Time ran out, so you passed.")
    if verb == "end":
        return tr("Time ran out, so your turn ended.")
    return tr("The clock chose for you, at random.")
