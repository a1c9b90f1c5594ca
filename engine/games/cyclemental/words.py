"""A game of Cyclémental in plain sentences."""

from collections import Counter
from dataclasses import replace
from typing import assert_never

from engine.core.events import HIDDEN, Event
from engine.core.game import TURN_LIMIT
from engine.core.voice import Voice, count, listed
from engine.games.cyclemental.rules.pieces import QI, EventKind
from engine.games.cyclemental.rules.view import CyclementalView


def play_name(verb: str, voice: Voice) -> str:
    return voice.card(verb) if verb in voice.card_file.entries else verb


def tell(event: Event[EventKind], voice: Voice) -> str:
    who, cards = voice.who(event.seat), voice.cards(event.cards)
    other = event.targets[0] if event.targets else event.seat
    match event.kind:
        case "turn":
            return ""
        case "play":
            return _tell_play(event, voice)
        case "draw":
            return f"{who} {'finished and ' * (event.verb == 'end')}drew {cards}."
        case "give":
            return f"{who} gave {voice.whom(other)} {cards}."
        case "discard":
            return f"{who} discarded {cards}."
        case "take":
            return f"{who} took {cards} from {voice.whom(other) if event.targets else 'the pile'}."
        case "look":
            return f"{who} saw the top of the deck: {cards}."
        case "order":
            return f"{who} put {cards} {'next' if event.amount else 'on top'}."
        case "reveal":
            return f"{who} showed {cards}."
        case "swap":
            return f"{who} swapped hands with {voice.whom(other)}."
        case "redeal":
            return "All hands were shuffled together and dealt again."
        case "hand":
            told = voice.reader in (event.seat, None) and event.cards and HIDDEN not in event.cards
            return f"{who} got {cards}." if told else ""
        case "cancel":
            return f"{voice.who(other)} stopped {voice.whose(event.seat)} {play_name(event.verb, voice)}."
        case "deflect":
            return f"The {play_name(event.verb, voice)} turned on {voice.whom(other)}."
        case "keep":
            return f"{who} kept {cards}."
        case "quicksand":
            return f"Quicksand will stop the next attack on {voice.whom(event.seat)}."
        case "swallow":
            return f"The attack sank into {voice.whose(other)} Quicksand."
        case "freeze":
            return f"{who} got frozen, and will lose a turn."
        case "skip":
            return f"{who} lost a turn to Freeze."
        case "reshuffle":
            return "The pile was shuffled into the deck."
        case "last-call":
            return f"Last call on {voice.whose(event.seat)} {event.amount} Qi."
        case "win":
            return f"{who} won with {event.amount} Qi."
        case "stalemate":
            return f"The game was drawn after {TURN_LIMIT:,} turns."
    assert_never(event.kind)


def _tell_play(event: Event[EventKind], voice: Voice) -> str:
    who, cards = voice.who(event.seat), voice.cards(event.cards)
    targets = [voice.whom(seat) for seat in event.targets]
    if event.verb == "attack":
        return f"{who} attacked {targets[0]} with {cards}."
    if event.verb == "counter":
        return f"{who} countered with {cards}."
    if event.verb == "hotpot":
        return f"{who} cast {cards}, from {targets[0]} to {targets[1]}."
    aim = f" at {targets[0]}" if targets else ""
    if event.cards == (event.verb,):
        return f"{who} cast {cards}{aim}."
    paid = replace(voice, emoji=False).cards(event.cards)
    return f"{who} played {voice.card(event.verb)}{aim} ({paid})."


def story(view: CyclementalView, voice: Voice) -> list[str]:
    gains: list[Counter[str]] = [Counter() for _ in range(view.players)]
    longest = 0
    for event in view.events:
        if event.kind == "play":
            longest = max(longest, event.amount)
        elif event.kind in ("draw", "give") and (qi := event.cards.count(QI)):
            play = "an attack" if event.verb == "attack" else play_name(event.verb, voice)
            if event.kind == "give":
                gains[event.targets[0]][f"took {{}} from {voice.whom(event.seat)} with {play}"] += qi
            else:
                gains[event.seat]["found {} with " + play if event.verb == "calibrate" else "drew {}"] += qi
    winner = view.result.winner if view.result else None
    lines = [
        f"{voice.who(seat)} {listed(how.replace('{}', f'{n} Qi', 1) for how, n in gains[seat].items())}."
        for seat in sorted(range(view.players), key=lambda seat: seat != winner)
        if gains[seat]
    ]
    if longest > 1:
        lines.append(f"The longest chain had {count(longest, 'play')}.")
    return lines
