"""A game's events as sentences, for logs, boards and replays."""

from collections.abc import Iterable
from itertools import islice

from engine.core.events import Event
from engine.core.game import Game
from engine.core.voice import Voice, merged
from engine.language import tr

# No game's own event: a table puts it before the moves that its clock makes. It targets the seat, unless
# several were asked and none may be named.
TIMEOUT = "timeout"
# A move that was made for a player, which only they are told of: by the clock, or by their own settings.
CLOCK, AUTOMATIC = "clock", "automatic"


def _tell(game: Game, event: Event[str], voice: Voice) -> str:
    if event.kind == AUTOMATIC:
        return (
            tr("You passed automatically.") if event.verb == "pass" else tr("Your standing answer was used.")
        )
    if event.kind == CLOCK:
        return ""
    if event.kind != TIMEOUT:
        return game.tell(event, voice)
    if event.targets:
        return "⌛ " + tr("Time ran out for {whom}.", whom=voice.whom(event.targets[0]))
    return "⌛ " + tr("Time ran out.")


def sentences(game: Game, events: Iterable[Event[str]], voice: Voice) -> list[str]:
    return [sentence for event in merged(events) if (sentence := _tell(game, event, voice))]


def last_sentences(game: Game, events: Iterable[Event[str]], voice: Voice, most: int) -> list[str]:
    """The end of `sentences`, without wording the rest: every redraw of every panel asks for this."""
    told = (_tell(game, event, voice) for event in reversed(list(merged(events))))
    return list(islice(filter(None, told), most))[::-1]


def by_turn(events: Iterable[Event[str]]) -> list[list[Event[str]]]:
    """Each turn's events, headed by its "turn" event. Any before the first of those are dropped."""
    turns: list[list[Event[str]]] = []
    for event in events:
        if event.kind == "turn":
            turns.append([])
        if turns:
            turns[-1].append(event)
    return turns
