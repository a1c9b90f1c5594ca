"""A game of Cyclémental in plain sentences."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, assert_never

from engine.core.events import HIDDEN, Event
from engine.core.game import TURN_LIMIT
from engine.core.voice import Voice, listed
from engine.games.cyclemental.rules.pieces import NOBODY, PICKED, QI, EventKind
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import numeral, tr, trn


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
            return tr("{who} gave {whom} nothing.", who=who, whom=voice.whom(other))
        case "give":
            return tr("{who} gave {whom} {cards}.", who=who, whom=voice.whom(other), cards=cards)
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


class _Source(NamedTuple):
    """Where a Qi came from."""

    verb: str = ""  # "" for a plain draw
    giver: int = NOBODY


def story(view: CyclementalView, voice: Voice) -> list[str]:
    """How it was won comes first, since a result shows only so many lines."""
    gains: list[Counter[_Source]] = [Counter() for _ in range(view.players)]
    winner = view.result.winner if view.result else None
    longest = turn = last_calls = 0
    last_gain: tuple[_Source, int] | None = None
    for event in view.events:
        if event.kind == "turn":
            turn = event.amount
        elif event.kind == "play":
            longest = max(longest, event.amount)
        elif event.kind == "last-call":
            last_calls += 1
        elif event.kind in ("draw", "give") and (qi := event.cards.count(QI)):
            if event.kind == "give":
                seat, source = event.targets[0], _Source(event.verb, event.seat)
            else:
                seat, source = event.seat, _Source(event.verb if event.amount == PICKED else "")
            gains[seat][source] += qi
            if seat == winner:
                last_gain = source, turn
    lines = []
    if winner is not None:
        lines.append(" ".join(_tell_win(view, winner, last_gain, voice)))
    for seat in sorted(range(view.players), key=lambda seat: seat != winner):
        if gains[seat]:
            sources = listed(_tell_source(source, n, voice) for source, n in gains[seat].items())
            lines.append(tr("{who} gained {sources}.", who=voice.who(seat), sources=sources))
    if last_calls > 1:
        lines.append(trn("It took {n} last call.", "It took {n} last calls.", last_calls))
    if longest > 1:
        lines.append(trn("The longest chain had {n} play.", "The longest chain had {n} plays.", longest))
    return lines


def _tell_win(
    view: CyclementalView, winner: int, last_gain: tuple[_Source, int] | None, voice: Voice
) -> Iterator[str]:
    yield tr("{who} held {n} Qi through the last call.", who=voice.who(winner), n=view.qi[winner])
    if last_gain:
        (verb, giver), turn = last_gain
        if giver == NOBODY:
            yield tr("The last of them came off the deck on turn {turn}.", turn=turn)
        elif verb == "attack":
            yield tr(
                "An attack took the last of them from {whom} on turn {turn}.",
                whom=voice.whom(giver),
                turn=turn,
            )
        else:
            yield tr(
                "{card} took the last of them from {whom} on turn {turn}.",
                card=voice.card(verb),
                whom=voice.whom(giver),
                turn=turn,
            )


def _tell_source(source: _Source, n: int, voice: Voice) -> str:
    verb, giver = source
    if giver == NOBODY:
        return (
            tr("{n} Qi with {card}", n=n, card=voice.card(verb)) if verb else tr("{n} Qi from the deck", n=n)
        )
    if verb == "attack":
        return tr("{n} Qi from {whom} with an attack", n=n, whom=voice.whom(giver))
    return tr("{n} Qi from {whom} with {card}", n=n, whom=voice.whom(giver), card=voice.card(verb))
