"""How a computer rates each move of Spellcraft, in hit points."""

from engine._spellcraft.pieces import HARMFUL, power
from engine._spellcraft.state import SpellcraftView

_KNOCKOUT = 50.0
_WASTE = -5.0  # throwing away a card that could have been played, or healing nothing
# Damage counts for a little more than defence, which is what brings a game to its end.
_AGGRESSION = 1.1
_URGENCY = 1.5  # of defence, when one hit could be the last
_BROKEN_SET = 0.5  # playing one card of a set that is, or nearly is, an Ultimate


def rate(view: SpellcraftView) -> list[float]:
    rules, event, me = view.rules, view.event, view.turn
    ultimate, soak = rules.prices["ultimate"], power(rules, "earth", event)
    life = [
        hp + shields * soak - cracks
        for hp, shields, cracks in zip(view.hp, view.shields, view.cracks, strict=True)
    ]
    worst_hit = max(power(rules, "energy", event), power(rules, "fire", event) * ultimate)
    caution = _URGENCY if life[me] <= worst_hit else 1.0
    wounds = rules.house["hit_points"] - view.hp[me] if rules.house["heal_cap"] else None
    ratings = []
    for _, verb, cards, targets in view.legal:
        if verb != "play":
            useless = not cards or (cards[0] == "water" and (event == "black-hole" or wounds == 0))
            ratings.append(0.0 if useless else _WASTE - power(rules, cards[0], None))
            continue
        card = cards[0]
        amount = power(rules, card, event) * len(cards)
        if card in HARMFUL:
            left = life[targets[0]] - amount
            # The weakest rival first, and a knockout with the least that does it.
            rating = _KNOCKOUT + left / 100 if left <= 0 else amount * _AGGRESSION + 0.05 / left
        elif card == "water" and wounds is not None:
            rating = min(amount, wounds) * caution or _WASTE
        else:
            rating = amount * caution
        if len(cards) == 1 and card != "energy" and ultimate - 1 <= view.hand.count(card) <= ultimate:
            rating -= _BROKEN_SET
        ratings.append(rating)
    return ratings
