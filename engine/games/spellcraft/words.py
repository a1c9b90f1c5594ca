"""A game of Spellcraft in plain sentences."""

from typing import assert_never

from engine.core.events import HIDDEN, Event
from engine.core.game import TURN_LIMIT
from engine.core.voice import Voice
from engine.games.shared.marks import tell_mark
from engine.games.spellcraft.rules.pieces import EventKind, definitions, soak
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.language import numeral, tr, trn
from engine.rules.card_text import filled, from_steps
from engine.rules.resolved import Rules


def brief(rules: Rules, card: str, event: str | None) -> str:
    """What an element does while that event is on, in a few words."""
    entry, now = rules.card_file.cards[card], definitions(rules, event)[card]
    if now.banned:
        return tr("Can only be discarded")
    if card == "earth":
        return filled(entry.brief, soak(rules, event), {})
    return from_steps(rules.card_file, entry, now.steps, "brief")


def tell(event: Event[EventKind], voice: Voice) -> str:
    who, cards, n = voice.who(event.seat), voice.cards(event.cards), event.amount
    match event.kind:
        case "turn":
            return ""
        case "play":
            return tr("{who} played {cards}.", who=who, cards=cards)
        case "mark":
            return tell_mark(event, voice)
        case "hurt":
            card = voice.card(event.cards[0])
            if n:
                return tr("{card} hurt {whom}: −{n} HP.", card=card, whom=voice.whom(event.seat), n=n)
            return tr("{card} struck {whose} shields.", card=card, whose=voice.whose(event.seat))
        case "hit":
            whom = voice.whom(event.targets[0])
            if n:
                return tr("{who} hit {whom} with {cards}: −{n} HP.", who=who, whom=whom, cards=cards, n=n)
            return tr("{who} hit {whom} with {cards}.", who=who, whom=whom, cards=cards)
        case "soak":
            if not event.cards:
                return tr("{who} soaked {damage} and got a cracked shield.", who=who, damage=n)
            return trn(
                "{who} soaked {damage} and lost {n} shield.",
                "{who} soaked {damage} and lost {n} shields.",
                len(event.cards),
                who=who,
                damage=n,
            )
        case "heal":
            return tr("{who} healed with {cards}: +{n} HP.", who=who, cards=cards, n=n)
        case "shield":
            if event.cards[0] == "earth":
                return trn("{who} raised {n} shield.", "{who} raised {n} shields.", n, who=who)
            return trn(
                "{who} raised {n} shield with {cards}.",
                "{who} raised {n} shields with {cards}.",
                n,
                who=who,
                cards=cards,
            )
        case "discard":
            return tr("{who} discarded {cards}.", who=who, cards=cards)
        case "idle":
            return tr("{who} had no card to play.", who=who)
        case "draw":
            # Everyone draws back up on every turn, so only the cards themselves are news.
            told = event.cards and HIDDEN not in event.cards
            return tr("{who} drew {cards}.", who=who, cards=cards) if told else ""
        case "out" if not event.targets:
            return tr("{card} knocked {whom} out.", card=voice.card(event.verb), whom=voice.whom(event.seat))
        case "out":
            return tr(
                "{who} knocked {whom} out.", who=voice.who(event.targets[0]), whom=voice.whom(event.seat)
            )
        case "event":
            return tr("A cosmic event began: {card}.", card=cards)
        case "calm":
            return tr("The {card} ended.", card=cards)
        case "reshuffle":
            return tr("The pile was shuffled into the deck.")
        case "win":
            return tr("{who} won with {n} HP left.", who=who, n=n)
        case "wipeout":
            return tr("Everyone was knocked out, so the game is a draw.")
        case "stalemate":
            return tr("The game was drawn after {n} turns.", n=numeral(TURN_LIMIT))
    assert_never(event.kind)


def story(view: SpellcraftView, voice: Voice) -> list[str]:
    """How the game ended, and then each knockout."""
    lines = [_tell_knockout(event, voice) for event in view.events if event.kind == "out"]
    if view.result and (winner := view.result.winner) is not None:
        lines.insert(
            0, tr("{who} outlasted everyone, with {n} HP left.", who=voice.who(winner), n=view.hp[winner])
        )
    elif not any(view.hp):
        lines.insert(0, tr("Everyone was knocked out, so the game is a draw."))
    return lines


def _tell_knockout(event: Event[str], voice: Voice) -> str:
    whom, card, turn = voice.whom(event.seat), voice.card(event.verb), event.amount
    if not event.targets:
        return tr("{card} knocked out {whom} on turn {turn}.", card=card, whom=whom, turn=turn)
    who = voice.who(event.targets[0])
    return tr(
        "{who} knocked out {whom} with {card} on turn {turn}.", who=who, whom=whom, card=card, turn=turn
    )
