"""What a move would do, from public facts. Labels go by this."""

from typing import NamedTuple

from engine.core.moves import Move
from engine.games.spellcraft.rules.pieces import absorb, healed
from engine.games.spellcraft.rules.state import SpellcraftView


class Outcome(NamedTuple):
    damage: int = 0  # dealt, shields included
    lost: int = 0  # the hit points that the target loses
    healed: int = 0
    shields: int = 0  # raised


def forecast(view: SpellcraftView, move: Move) -> Outcome:
    seat, verb, cards, targets = move
    if verb != "play":
        return Outcome()
    rules, copies = view.rules, len(cards)
    card = view.ruleset.cards[cards[0]]
    damage, lost = card.damage * copies, 0
    for target in targets:
        through = absorb(damage, view.shields[target], view.cracks[target], view.ruleset.soak)[2]
        lost = min(through, view.hp[target])
    gain = healed(rules, seat, view.hp[seat], card.heal * copies) if card.heal else 0
    return Outcome(damage, lost, gain, card.shield * copies)
