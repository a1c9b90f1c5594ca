"""A game's events as sentences, for logs, boards and replays."""

from collections.abc import Iterable

from engine._core.events import Event
from engine._core.game import Game
from engine._core.voice import Voice, merged


def sentences(game: Game, events: Iterable[Event[str]], voice: Voice) -> list[str]:
    return [sentence for event in merged(events) if (sentence := game.tell(event, voice))]


def by_turn(events: Iterable[Event[str]]) -> list[list[Event[str]]]:
    """Each turn's events, headed by its "turn" event. Any before the first of those are dropped."""
    turns: list[list[Event[str]]] = []
    for event in events:
        if event.kind == "turn":
            turns.append([])
        if turns:
            turns[-1].append(event)
    return turns
