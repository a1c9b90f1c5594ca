"""Where a game of Spellcraft stands: hit points, shields and the heavens; and a word of advice."""

import math
from collections.abc import Sequence

from engine.core.events import Event
from engine.core.voice import Voice
from engine.games.shared.marks import mark_labels
from engine.games.spellcraft.rules.forecast import forecast
from engine.games.spellcraft.rules.pieces import definitions, soak, starting_hp
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.icons import Mark, card_icon, mark_icon
from engine.language import listed, tr, trc, trn

_HEARTS = 5
_PLAYS = ("play", "hit", "heal", "shield")

# These change the game for everyone.
HEADLINES = frozenset({"out", "event", "calm", "win", "stalemate", "wipeout"})


def gauge(view: SpellcraftView, index: int) -> str:
    """Each heart is a fifth of the hit points that the player began with."""
    full = min(math.ceil(view.hp[index] * _HEARTS / starting_hp(view.rules, index)), _HEARTS)
    return mark_icon(Mark.HEALTH) * full + mark_icon(Mark.HEALTH_LOST) * (_HEARTS - full)


def seat(view: SpellcraftView, index: int) -> str:
    line, shields = score(view, index).replace(" ", "\N{NO-BREAK SPACE}"), view.shields[index]
    if not (view.hp[index] and shields):
        return line
    count = tr("{shields} (1 cracked)", shields=shields) if view.cracks[index] else shields
    return f"{line} {mark_icon(Mark.SHIELD)}{count}"


def marks(view: SpellcraftView, index: int, voice: Voice) -> list[str]:
    return mark_labels(view.marks, index, voice)


def score(view: SpellcraftView, index: int) -> str:
    return tr("{hp} HP", hp=view.hp[index]) if view.hp[index] else trc("knocked out", "out")


def piles(view: SpellcraftView) -> str:
    """The count toward the next event matters more than the deck, so it is shown whenever one can come."""
    if view.result or view.event or not view.ruleset.has_events:
        return tr("Deck: {deck} · Pile: {pile}", deck=view.deck_size, pile=len(view.discard))
    needed = view.rules.house["cosmic_threshold"]
    return tr("Next event: {count}/{needed}", count=view.cosmic_count, needed=needed)


def table(view: SpellcraftView, voice: Voice) -> list[str]:
    if view.result or not view.event:
        return []
    left = trn("{n} turn left", "{n} turns left", len(view.event_seats))
    return [f"**{voice.card(view.event)}** · {left}", f"-# {view.rules.brief(view.event)}"]


def spotlight(view: SpellcraftView, voice: Voice) -> list[str]:
    """Nothing waits for an answer in this game, so it is the latest play that is shown large."""
    moves = (event for event in reversed(view.events) if event.kind in (*_PLAYS, "discard"))
    play = next(moves, None)
    if play is None or play.kind == "discard" or not play.cards:
        return []
    card, cards = play.cards[0], voice.card_file
    if card not in view.ruleset.cards or not view.ruleset.cards[card].plain:
        # Its effects may fall on anyone, and later, so only its own "play" event says who played it.
        play = play if play.kind == "play" else next((one for one in moves if one.kind == "play"), None)
        if play is None or play.cards[0] != card:
            return []
    name = tr("Ultimate {card}", card=cards.name(card)) if len(play.cards) > 1 else cards.name(card)
    aim = f" → {voice.whom(play.targets[0])}" if play.targets else ""
    return [f"# {card_icon(cards, card) * len(play.cards)} {name}", f"**{voice.who(play.seat)}{aim}**"]


def summary(events: Sequence[Event[str]], voice: Voice) -> list[str]:
    """Only who hit whom, since the seats show what came of it and of the other moves."""
    targets: dict[int, dict[int, None]] = {}
    for event in events:
        if event.kind == "hit":
            targets.setdefault(event.seat, {})[event.targets[0]] = None
    return [
        tr("{name} attacked {names}.", name=voice.who(seat), names=listed(map(voice.whom, hit)))
        for seat, hit in targets.items()
    ]


def coach(view: SpellcraftView, voice: Voice) -> list[str]:
    assert view.seat is not None
    rules, lines = view.rules, []
    harms = [move for move in view.legal if move.targets]
    doomed = {move.targets[0] for move in harms if forecast(view, move).lost == view.hp[move.targets[0]]}
    if doomed:
        lines.append(
            tr("You can knock out {names} now.", names=listed(map(voice.whom, sorted(doomed)), "or"))
        )
    cards = definitions(rules, view.event)
    blow = max(definition.damage for card, definition in cards.items() if rules.copies[card])
    cover = view.shields[view.seat] * soak(rules, view.event) - view.cracks[view.seat]
    if view.hp[view.seat] + cover <= blow:
        lines.append(tr("One card could knock you out."))
    held, name = [card for card in cards if card in view.hand], rules.card_file.name
    for card in held:
        if view.event and cards[card].banned:
            lines.append(
                tr(
                    "{card} can only be discarded while the {event} lasts.",
                    card=name(card),
                    event=name(view.event),
                )
            )
    one_short = rules.prices["ultimate"] - 1
    if nearly := [card for card in held if cards[card].has_ultimate and view.hand.count(card) == one_short]:
        lines.append(tr("One more {card} makes an Ultimate.", card=name(nearly[0])))
    return lines
