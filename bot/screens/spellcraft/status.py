"""Where a game of Spellcraft stands: hit points, shields and the heavens; and a word of advice."""

from bot.screens.spellcraft.labels import hit
from engine.core.voice import Voice, count, listed
from engine.games.spellcraft.rules.pieces import HARMFUL, power
from engine.games.spellcraft.rules.state import SpellcraftView

_BAR = 5


def gauge(view: SpellcraftView, index: int) -> str:
    filled = min(-(-view.hp[index] * _BAR // view.rules.house["hit_points"]), _BAR)
    return "▰" * filled + "▱" * (_BAR - filled)


def seat(view: SpellcraftView, index: int) -> str:
    hp, shields = view.hp[index], view.shields[index]
    shield = f" 🛡️{shields}{' (1 cracked)' * bool(view.cracks[index])}" if shields else ""
    return f"{hp}\N{NO-BREAK SPACE}HP{shield}" if hp else "out"


def score(view: SpellcraftView, index: int) -> str:
    return f"{view.hp[index]} HP" if view.hp[index] else "out"


def table(view: SpellcraftView, voice: Voice) -> list[str]:
    piles = f"Deck: {view.deck_size} · Pile: {len(view.discard)}"
    if view.result:
        return []
    if not view.event:
        return [f"-# {piles} · Next event: {view.cosmic_count}/{view.rules.house['cosmic_threshold']}"]
    left = count(len(view.event_seats), "turn")
    return [
        f"-# {piles}",
        f"**{voice.card(view.event)}** · {left} left",
        f"-# {view.rules.brief(view.event)}",
    ]


def coach(view: SpellcraftView, voice: Voice) -> list[str]:
    assert view.seat is not None
    rules, lines = view.rules, []
    harms = [move for move in view.legal if move.targets]
    if doomed := sorted({move.targets[0] for move in harms if hit(view, move) == view.hp[move.targets[0]]}):
        lines.append(f"You can knock out {listed((voice.whom(seat) for seat in doomed), 'or')} now.")
    blow = max(power(rules, card, view.event) for card in HARMFUL if rules.copies[card])
    cover = view.shields[view.seat] * power(rules, "earth", view.event) - view.cracks[view.seat]
    if view.hp[view.seat] + cover <= blow:
        lines.append("One card could knock you out.")
    if view.event == "black-hole" and "water" in view.hand:
        lines.append("Water can only be discarded while the Black Hole lasts.")
    for card in ("fire", "earth", "water"):
        if view.hand.count(card) == rules.prices["ultimate"] - 1:
            lines.append(f"One more {card.title()} makes an Ultimate.")
            break
    return lines
