"""Where a game of Spellcraft stands: hit points, shields and the heavens; and a word of advice."""

from engine.core.voice import Voice, listed
from engine.games.spellcraft.rules.forecast import forecast
from engine.games.spellcraft.rules.pieces import definitions, soak, starting_hp
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.language import tr, trc, trn

_BAR = 5


def gauge(view: SpellcraftView, index: int) -> str:
    filled = min(-(-view.hp[index] * _BAR // starting_hp(view.rules, index)), _BAR)
    return "▰" * filled + "▱" * (_BAR - filled)


def seat(view: SpellcraftView, index: int) -> str:
    line, shields = score(view, index).replace(" ", "\N{NO-BREAK SPACE}"), view.shields[index]
    if not (view.hp[index] and shields):
        return line
    return f"{line} 🛡️{tr('{shields} (1 cracked)', shields=shields) if view.cracks[index] else shields}"


def score(view: SpellcraftView, index: int) -> str:
    return tr("{hp} HP", hp=view.hp[index]) if view.hp[index] else trc("knocked out", "out")


def table(view: SpellcraftView, voice: Voice) -> list[str]:
    if view.result:
        return []
    piles = tr("Deck: {deck} · Pile: {pile}", deck=view.deck_size, pile=len(view.discard))
    if not view.event:
        needed = view.rules.house["cosmic_threshold"]
        coming = tr("Next event: {count}/{needed}", count=view.cosmic_count, needed=needed)
        return [f"-# {piles} · {coming}"]
    left = trn("{n} turn left", "{n} turns left", len(view.event_seats))
    return [f"-# {piles}", f"**{voice.card(view.event)}** · {left}", f"-# {view.rules.brief(view.event)}"]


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
