"""A game's events as sentences, for logs, boards and replays."""

from collections.abc import Iterable
from itertools import islice

from engine.core.events import Event
from engine.core.game import Game
from engine.core.voice import Voice, merged


def sentences(game: Game, events: Iterable[Event[str]], voice: Voice) -> list[str]:
    return [sentence for event in merged(events) if (sentence := game.tell(event, voice))]


def last_sentences(game: Game, events: Iterable[Event[str]], voice: Voice, most: int) -> list[str]:
    """The end of `sentences`, without wording the rest: every redraw of every panel asks for this."""
    told = (game.tell(event, voice) for event in reversed(list(merged(events))))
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
