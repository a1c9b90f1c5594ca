"""How a computer scores each move of Spellcraft, in hit points."""

from engine.games.spellcraft.ai.card_worth import hand_worth
from engine.games.spellcraft.rules.pieces import healed
from engine.games.spellcraft.rules.state import SpellcraftView

_KNOCKOUT = 50.0
_WASTE = -0.5  # a discard, so that a play which is no better or worse comes first
_IDLE = -1.0  # each card that heals nothing, which would look like a slip
# Damage counts for a little more than defence, which is what brings a game to its end.
_AGGRESSION = 1.1
_URGENCY = 1.5  # of defence, when one hit could be the last
_COMFORT = 0.3  # and when far ahead, where more of it would only drag the game out


def score(view: SpellcraftView) -> list[float]:
    """What each move does at once, plus the promise of the cards that it keeps toward Ultimates."""
    rules, me, hand = view.rules, view.turn, view.hand
    cards, each, promise = view.ruleset.cards, view.ruleset.soak, hand_worth(rules).of
    life = [
        hp + shields * each - cracks
        for hp, shields, cracks in zip(view.hp, view.shields, view.cracks, strict=True)
    ]
    ultimate = rules.prices["ultimate"]
    worst_hit = max([card.damage * (ultimate if card.has_ultimate else 1) for card in cards.values()])
    caution = _caution(view, life, worst_hit)
    scores = []
    for _, verb, spent, targets in view.legal:
        if not spent:
            scores.append(0.0)
            continue
        first, copies = hand.index(spent[0]), len(spent)
        points = promise(hand[:first] + hand[first + copies :])
        if verb == "discard":
            scores.append(points + _WASTE)
            continue
        card = cards[spent[0]]
        gain = healed(rules, me, view.hp[me], card.heal * copies) if card.heal else 0
        if not (gain or card.shield or targets):
            points += _IDLE * copies
        points += (gain + card.shield * copies * each) * caution
        if targets:
            left = life[targets[0]] - card.damage * copies
            if left <= 0:
                points += _KNOCKOUT + left / 100  # with the least that does it
            else:
                # The leader, unless a rival could be left one hit from the end. Always hitting the
                # weakest is no quicker, and puts the first player out within a few turns.
                points += card.damage * copies * _AGGRESSION
                points += 0.05 / left if left <= worst_hit else left / 100_000
        scores.append(points)
    return scores


def _caution(view: SpellcraftView, life: list[int], worst_hit: int) -> float:
    mine = life[view.turn]
    if mine <= worst_hit:
        return _URGENCY
    if mine > view.rules.house["hit_points"] and mine > 2 * sorted(life)[-2]:
        return _COMFORT
    return 1.0
