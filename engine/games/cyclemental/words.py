"""A game of Cyclémental in plain sentences."""

from dataclasses import replace
from typing import assert_never

from engine.core.events import HIDDEN, Event
from engine.core.game import TURN_LIMIT
from engine.core.voice import Voice
from engine.games.cyclemental.rules.pieces import QI, EventKind
from engine.games.cyclemental.rules.view import CyclementalView
from engine.games.shared.marks import tell_mark
from engine.language import numeral, tr


def tell(event: Event[EventKind], voice: Voice) -> str:
    who, cards = voice.who(event.seat), voice.cards(event.cards)
    other = event.targets[0] if event.targets else event.seat
    match event.kind:
        case "turn":
            return ""
        case "play":
            return _tell_play(event, voice)
        case "draw":
            if event.verb == "end":
                return tr("{who} finished and drew {cards}.", who=who, cards=cards)
            return tr("{who} drew {cards}.", who=who, cards=cards)
        case "give" if not event.cards:
            return tr("{who} had nothing to give {whom}.", who=who, whom=voice.whom(other))
        case "give":
            return tr("{who} gave {whom} {cards}.", who=who, whom=voice.whom(other), cards=cards)
        case "discard" if event.verb == "end":
            return tr("{who} discarded {cards} to meet the hand limit.", who=who, cards=cards)
        case "discard":
            return tr("{who} discarded {cards}.", who=who, cards=cards)
        case "take":
            if event.targets:
                return tr("{who} took {cards} from {whom}.", who=who, cards=cards, whom=voice.whom(other))
            return tr("{who} took {cards} from the pile.", who=who, cards=cards)
        case "look":
            return tr("{who} saw the top of the deck: {cards}.", who=who, cards=cards)
        case "order":
            if event.amount:
                return tr("{who} put {cards} next.", who=who, cards=cards)
            return tr("{who} put {cards} on top.", who=who, cards=cards)
        case "reveal" if not event.cards:
            return tr("{who} showed nothing.", who=who)
        case "reveal":
            return tr("{who} showed {cards}.", who=who, cards=cards)
        case "peek":
            if event.cards and HIDDEN not in event.cards:
                return tr("{who} saw {whose} hand: {cards}.", who=who, whose=voice.whose(other), cards=cards)
            return tr("{who} saw {whose} hand.", who=who, whose=voice.whose(other))
        case "mark":
            return tell_mark(event, voice)
        case "mark-due":
            return tr("{card} acted on {whom}.", card=voice.card(event.verb), whom=voice.whom(event.seat))
        case "swap":
            return tr("{who} swapped hands with {whom}.", who=who, whom=voice.whom(other))
        case "redeal":
            return tr("All hands were shuffled together and dealt again.")
        case "hand":
            told = voice.reader in (event.seat, None) and event.cards and HIDDEN not in event.cards
            return tr("{who} got {cards}.", who=who, cards=cards) if told else ""
        case "cancel":
            who, whose = voice.who(other), voice.whose(event.seat)
            if event.verb == "attack":
                return tr("{who} stopped {whose} attack.", who=who, whose=whose)
            return tr("{who} stopped {whose} {card}.", who=who, whose=whose, card=voice.card(event.verb))
        case "deflect":
            if event.verb == "attack":
                return tr("The attack turned on {whom}.", whom=voice.whom(other))
            return tr("The {card} turned on {whom}.", card=voice.card(event.verb), whom=voice.whom(other))
        case "keep":
            return tr("{who} kept {cards}.", who=who, cards=cards)
        case "quicksand":
            return tr("Quicksand will stop the next attack on {whom}.", whom=voice.whom(event.seat))
        case "swallow":
            return tr("The attack sank into {whose} Quicksand.", whose=voice.whose(other))
        case "freeze":
            return tr("{who} got frozen, and will lose a turn.", who=who)
        case "skip":
            return tr("{who} lost a turn to Freeze.", who=who)
        case "reshuffle":
            return tr("The pile was shuffled into the deck.")
        case "last-call":
            return tr("Last call on {whose} {n} Qi.", whose=voice.whose(event.seat), n=event.amount)
        case "win":
            return tr("{who} won with {n} Qi.", who=who, n=event.amount)
        case "stalemate":
            return tr("The game was drawn after {n} turns.", n=numeral(TURN_LIMIT))
    assert_never(event.kind)


def _tell_play(event: Event[EventKind], voice: Voice) -> str:
    who, cards = voice.who(event.seat), voice.cards(event.cards)
    whom, whom2, *_ = [*map(voice.whom, event.targets), "", ""]
    if event.verb == "attack":
        return tr("{who} attacked {whom} with {cards}.", who=who, whom=whom, cards=cards)
    if event.verb == "counter":
        return tr("{who} countered with {cards}.", who=who, cards=cards)
    if event.cards == (event.verb,):
        if len(event.targets) == 2:
            return tr(
                "{who} cast {card}, from {whom} to {whom2}.", who=who, card=cards, whom=whom, whom2=whom2
            )
        if event.targets:
            return tr("{who} cast {card} at {whom}.", who=who, card=cards, whom=whom)
        return tr("{who} cast {card}.", who=who, card=cards)
    card, paid = voice.card(event.verb), replace(voice, emoji=False).cards(event.cards)
    if len(event.targets) == 2:
        return tr(
            "{who} played {card}, from {whom} to {whom2} ({paid}).",
            who=who,
            card=card,
            whom=whom,
            whom2=whom2,
            paid=paid,
        )
    if event.targets:
        return tr("{who} played {card} at {whom} ({paid}).", who=who, card=card, whom=whom, paid=paid)
    return tr("{who} played {card} ({paid}).", who=who, card=card, paid=paid)


def story(view: CyclementalView, voice: Voice) -> list[str]:
    """How the game was won: the winner's Qi, and where the last of them came from."""
    if not view.result or (winner := view.result.winner) is None:
        return []
    turn, last_gain = 0, []
    for event in view.events:
        if event.kind == "turn":
            turn = event.amount
        elif event.kind in ("draw", "give") and QI in event.cards:
            receiver = event.targets[0] if event.kind == "give" else event.seat
            if receiver == winner:
                last_gain = [_tell_last_gain(event, turn, voice)]
    held = tr("{who} held {n} Qi through the last call.", who=voice.who(winner), n=view.qi[winner])
    return [" ".join([held, *last_gain])]


def _tell_last_gain(event: Event[str], turn: int, voice: Voice) -> str:
    if event.kind == "draw":
        return tr("The last of them came off the deck on turn {turn}.", turn=turn)
    whom = voice.whom(event.seat)
    if event.verb == "attack":
        return tr("An attack took the last of them from {whom} on turn {turn}.", whom=whom, turn=turn)
    card = voice.card(event.verb)
    return tr("{card} took the last of them from {whom} on turn {turn}.", card=card, whom=whom, turn=turn)
