"""What Spellcraft's controls say: each play's real effect under the current event."""

from collections.abc import Sequence

from bot.screens.parts import PRIMARY, SECONDARY, SUCCESS, Option
from bot.screens.presentation import Offer
from engine.core.moves import Move
from engine.core.voice import Voice, count
from engine.games.spellcraft.rules.pieces import absorb, healing, power
from engine.games.spellcraft.rules.state import SpellcraftView


def _strength(view: SpellcraftView, cards: Sequence[str]) -> int:
    return power(view.rules, cards[0], view.event) * len(cards)


def hit(view: SpellcraftView, move: Move) -> int:
    """The hit points that the move's target would lose."""
    (seat,), soak = move.targets, power(view.rules, "earth", view.event)
    return min(
        absorb(_strength(view, move.cards), view.shields[seat], view.cracks[seat], soak)[2], view.hp[seat]
    )


def offer(view: SpellcraftView, moves: Sequence[Move], voice: Voice) -> Offer:
    move = moves[0]
    if move.verb == "end":
        return Offer("End turn", style=SUCCESS, place="last")
    if move.verb == "discard":
        words = f"Discard {voice.cards(move.cards)}" if len(moves) == 1 else "Discard a card instead…"
        return Offer(words, "🗑️", SECONDARY, "menu")
    card, strength = move.cards[0], _strength(view, move.cards)
    if card == "water":
        effect = f"heal {healing(view.rules, len(move.cards), view.hp[move.seat])}"
    elif card == "earth":
        effect = count(len(move.cards), "shield") + f", soaking {strength}" * (strength != len(move.cards))
    else:
        effect = f"{strength} damage" + f" to {voice.whom(move.targets[0])}" * (len(moves) == 1)
    name = f"Ultimate {voice.card(card)}" if len(move.cards) > 1 else voice.card(card)
    return Offer(f"{name}: {effect}", view.rules.card_file.cards[card].emoji, PRIMARY)


def ask(view: SpellcraftView, verb: str, cards: Sequence[str] | None, voice: Voice) -> str:
    if not cards:
        return "**Which card?**"
    return f"**{voice.cards(cards)}** for {_strength(view, cards)} damage. At whom?"


def option(view: SpellcraftView, move: Move, voice: Voice) -> Option:
    emoji = view.rules.card_file.cards[move.cards[0]].emoji
    return Option(f"{move.verb.title()} {voice.cards(move.cards)}", "Ends your turn; you draw back up", emoji)


def target(view: SpellcraftView, move: Move, voice: Voice) -> str:
    if not move.targets:
        return offer(view, [move], voice).label
    (seat,), lost = move.targets, hit(view, move)
    left = view.hp[seat] - lost
    effect = (
        "knock out!"
        if not left
        else f"{view.hp[seat]} → {left} HP"
        if lost
        else f"{left} HP, shields soak it"
    )
    return f"{voice.who(seat)} · {effect}"
