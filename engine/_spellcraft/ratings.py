"""How a computer rates each move of Spellcraft, in hit points."""

from engine._spellcraft.pieces import HARMFUL, power
from engine._spellcraft.state import SpellcraftView

_KNOCKOUT = 50.0
# Damage counts for a little more than defence, which is what brings a game to its end.
_AGGRESSION = 1.1
_URGENCY = 1.5


def rate(view: SpellcraftView) -> list[float]:
    rules, event, me = view.rules, view.event, view.turn
    full, soak = rules.house["hit_points"], power(rules, "earth", event)
    life = [
        hp + shields * soak - cracks
        for hp, shields, cracks in zip(view.hp, view.shields, view.cracks, strict=True)
    ]
    worst_hit = max(power(rules, "energy", event), power(rules, "fire", event) * rules.prices["ultimate"])
    caution = _URGENCY if life[me] <= worst_hit else 1.0
    ratings = []
    for _, verb, cards, targets in view.legal:
        if verb != "play":
            ratings.append(-1.0 - (power(rules, cards[0], None) if cards else 0))
            continue
        card = cards[0]
        amount = power(rules, card, event) * len(cards)
        if card in HARMFUL:
            left = life[targets[0]] - amount
            # The weakest rival first; a knockout with the least that does it.
            rating = _KNOCKOUT + left / 10 if left <= 0 else amount * _AGGRESSION + 0.05 / left
        elif card == "earth":
            rating = amount * caution
        else:
            if rules.house["heal_cap"]:
                amount = min(amount, full - view.hp[me])
            rating = amount * caution
        ratings.append(rating)
    return ratings
