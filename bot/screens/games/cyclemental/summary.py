"""What happened among the other players of Cyclémental, in a sentence or two for each."""

from collections.abc import Sequence

from engine.core.events import Event
from engine.core.voice import Voice, merged
from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import listed, tr
from engine.narration import cut

# These change the game for everyone.
HEADLINES = frozenset({"redeal", "last-call", "skip", "win", "stalemate"})


def episodes(view: CyclementalView) -> list[list[Event[str]]]:
    events = view.events
    if view.phase == "window" and events and events[-1].kind in ("play", "last-call"):
        events = events[:-1]  # the panel's first line says it
    return cut(events, _begins_episode)


def _begins_episode(event: Event[str]) -> bool:
    is_response = event.amount > 1
    return (
        event.kind in ("turn", "mark-due")
        or event.verb == "end"
        or (event.kind == "play" and not is_response)
    )


def summary(events: Sequence[Event[str]], voice: Voice) -> list[str]:
    """Who attacked whom, who played what, and every Qi that moved. Ordinary cards are left out."""
    attacked: dict[int, dict[int, None]] = {}
    played: dict[int, dict[str, None]] = {}
    qi_moved = []
    for event in merged(events):
        if event.kind == "play" and event.verb == "attack":
            attacked.setdefault(event.seat, {})[event.targets[0]] = None
        elif event.kind == "play" and event.verb != "counter":
            played.setdefault(event.seat, {})[event.verb] = None
        elif event.kind in ("draw", "give") and QI in event.cards:
            qi_moved.append(_qi(event, voice))
    seats = dict.fromkeys(event.seat for event in events if event.kind == "play")
    plays = (_plays(seat, list(attacked.get(seat, ())), list(played.get(seat, ())), voice) for seat in seats)
    return [*filter(None, plays), *qi_moved]


def _plays(seat: int, targets: Sequence[int], cards: Sequence[str], voice: Voice) -> str:
    who, names, named = voice.who(seat), listed(map(voice.whom, targets)), listed(map(voice.card, cards))
    if targets and cards:
        return tr("{name} attacked {names} and played {cards}.", name=who, names=names, cards=named)
    if targets:
        return tr("{name} attacked {names}.", name=who, names=names)
    return tr("{name} played {cards}.", name=who, cards=named) if cards else ""


def _qi(event: Event[str], voice: Voice) -> str:
    who, cards = voice.who(event.seat), voice.cards([QI] * event.cards.count(QI))
    if event.kind == "draw":
        return tr("{who} drew {cards}.", who=who, cards=cards)
    return tr("{who} gave {whom} {cards}.", who=who, whom=voice.whom(event.targets[0]), cards=cards)
