"""How a computer rates each move of Spellcraft, in hit points."""

from engine.games.spellcraft.ai.card_worth import values
from engine.games.spellcraft.rules.pieces import HARMFUL, power
from engine.games.spellcraft.rules.state import SpellcraftView

_KNOCKOUT = 50.0
_WASTE = -5.0  # throwing away a card that could have been played, or healing nothing
# Damage counts for a little more than defence, which is what brings a game to its end.
_AGGRESSION = 1.1
_URGENCY = 1.5  # of defence, when one hit could be the last
_COMFORT = 0.3  # and when far ahead, where more of it would only drag the game out


def rate(view: SpellcraftView) -> list[float]:
    """What each move does at once. Building a hand toward an Ultimate is left to `reflect`."""
    rules, event, me = view.rules, view.event, view.turn
    ultimate, soak = rules.prices["ultimate"], power(rules, "earth", event)
    life = [
        hp + shields * soak - cracks
        for hp, shields, cracks in zip(view.hp, view.shields, view.cracks, strict=True)
    ]
    worst_hit = max(power(rules, "energy", event), power(rules, "fire", event) * ultimate)
    if life[me] <= worst_hit:
        caution = _URGENCY
    elif life[me] > rules.house["hit_points"] and life[me] > 2 * _strongest_rival(view, life):
        caution = _COMFORT
    else:
        caution = 1.0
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
            if left <= 0:
                rating = _KNOCKOUT + left / 100  # with the least that does it
            else:
                # The leader, unless a rival could be left one hit from the end. Always hitting the
                # weakest is no quicker, and puts the first player out within a few turns.
                rating = amount * _AGGRESSION + (0.05 / left if left <= worst_hit else left / 100_000)
        elif card == "water" and wounds is not None:
            rating = min(amount, wounds) * caution or _WASTE
        else:
            rating = amount * caution
        ratings.append(rating)
    return ratings


def _strongest_rival(view: SpellcraftView, life: list[int]) -> int:
    return max(points for seat, points in enumerate(life) if seat != view.turn)


def reflect(view: SpellcraftView) -> list[float]:
    """The same, plus the promise of the cards that each move keeps."""
    promise, ratings = values(view.rules).kept, rate(view)
    for index, move in enumerate(view.legal):
        kept = list(view.hand)
        for card in move.cards:
            kept.remove(card)
        ratings[index] += promise.get(tuple(kept), 0.0)
    return ratings
