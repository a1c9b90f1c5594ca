"""What a play will do, worked out from a view."""

from typing import NamedTuple

from engine.core.moves import Move
from engine.games.spellcraft.rules.pieces import absorb, healing, power
from engine.games.spellcraft.rules.state import SpellcraftView


class Outcome(NamedTuple):
    damage: int = 0
    lost: int = 0
    healed: int = 0
    shields: int = 0


def forecast(view: SpellcraftView, move: Move) -> Outcome:
    card, copies = move.cards[0], len(move.cards)
    if not move.targets:
        return (
            Outcome(shields=copies)
            if card == "earth"
            else Outcome(healed=healing(view.rules, copies, view.hp[move.seat]))
        )
    (seat,), soak = move.targets, power(view.rules, "earth", view.event)
    damage = power(view.rules, card, view.event) * copies
    return Outcome(damage, min(absorb(damage, view.shields[seat], view.cracks[seat], soak)[2], view.hp[seat]))
