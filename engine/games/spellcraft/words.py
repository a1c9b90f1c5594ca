"""A game of Spellcraft in plain sentences."""

from typing import assert_never

from engine.core.events import HIDDEN, Event
from engine.core.game import TURN_LIMIT
from engine.core.voice import Voice, count
from engine.games.spellcraft.rules.pieces import EventKind
from engine.games.spellcraft.rules.state import SpellcraftView


def tell(event: Event[EventKind], voice: Voice) -> str:
    who, cards = voice.who(event.seat), voice.cards(event.cards)
    match event.kind:
        case "turn":
            return ""
        case "hit":
            harm = f": −{event.amount} HP" if event.amount else ""
            return f"{who} hit {voice.whom(event.targets[0])} with {cards}{harm}."
        case "soak":
            broke = f"lost {count(len(event.cards), 'shield')}" if event.cards else "got a cracked shield"
            return f"{who} soaked {event.amount} and {broke}."
        case "heal":
            return f"{who} healed with {cards}: +{event.amount} HP."
        case "shield":
            return f"{who} raised {count(event.amount, 'shield')}."
        case "discard":
            return f"{who} discarded {cards}."
        case "idle":
            return f"{who} had no card to play."
        case "draw":
            # Everyone draws back up on every turn, so only the cards themselves are news.
            return f"{who} drew {cards}." if event.cards and HIDDEN not in event.cards else ""
        case "out":
            return f"{voice.who(event.targets[0])} knocked {voice.whom(event.seat)} out."
        case "event":
            return f"A cosmic event began: {cards}."
        case "calm":
            return f"The {cards} ended."
        case "reshuffle":
            return "The pile was shuffled into the deck."
        case "win":
            return f"{who} won with {event.amount} HP left."
        case "stalemate":
            return f"The game was drawn after {TURN_LIMIT:,} turns."
    assert_never(event.kind)


def story(view: SpellcraftView, voice: Voice) -> list[str]:
    lines = [
        f"{voice.who(event.targets[0])} knocked out {voice.whom(event.seat)} "
        f"with {voice.card(event.verb)} on turn {event.amount}."
        for event in view.events
        if event.kind == "out"
    ]
    if events := sum(event.kind == "event" for event in view.events):
        lines.append(f"The game saw {count(events, 'cosmic event')}.")
    return lines
