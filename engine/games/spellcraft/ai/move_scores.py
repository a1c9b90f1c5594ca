"""How a computer scores each move of Spellcraft, in hit points."""

from collections import Counter
from functools import lru_cache

from engine.core.moves import Move
from engine.games.spellcraft.ai.card_worth import LATER, hand_worth
from engine.games.spellcraft.rules.forecast import preview
from engine.games.spellcraft.rules.pieces import Ruleset, healed
from engine.games.spellcraft.rules.state import SpellcraftView
from engine.games.spellcraft.rules.tableau import Tableau

_KNOCKOUT = 50.0
_WASTE = -0.5  # a discard, so that a play which is no better or worse comes first
_IDLE = -1.0  # for each card played to no effect, which would look like a mistake
# Damage counts for a little more than defence, which is what brings a game to its end.
_AGGRESSION = 1.1
_URGENCY = 1.5  # of defence, when one hit could be the last
_COMFORT = 0.3  # and when far ahead, where more of it would only drag the game out


def score(view: SpellcraftView) -> list[float]:
    """What each move does at once, plus the promise of the cards that it keeps toward Ultimates."""
    rules, me, hand = view.rules, view.turn, view.hand
    cards, each, promise = view.ruleset.cards, view.ruleset.soak, hand_worth(rules).of
    life, danger = _life(view), worst_hit(view.ruleset)
    caution = _caution(view, life, danger)
    scores = []
    for move in view.legal:
        _, verb, spent, targets = move
        if not spent:
            scores.append(0.0)
            continue
        first, copies = hand.index(spent[0]), len(spent)
        points = promise(hand[:first] + hand[first + copies :])
        if verb == "discard":
            scores.append(points + _WASTE)
            continue
        card = cards[spent[0]]
        if not card.plain:
            scores.append(points + _by_preview(view, move, caution))
            continue
        gain = healed(rules, me, view.hp[me], card.heal * copies) if card.heal else 0
        if not (gain or card.shield or targets):
            points += _IDLE * copies
        points += (gain + card.shield * copies * each) * caution
        if targets:
            left = life[targets[0]] - card.damage * copies
            if left <= 0:
                points += _KNOCKOUT + left / 100  # prefer the weakest card that knocks them out
            else:
                # The leader, unless a rival could be left one hit from the end. Always hitting the
                # weakest is no quicker, and puts the first player out within a few turns.
                points += card.damage * copies * _AGGRESSION
                points += 0.05 / left if left <= danger else left / 100_000
        scores.append(points)
    return scores


def decides(view: SpellcraftView, move: Move) -> bool:
    """Whether the move knocks a rival out, or defends a player who is one hit from the end."""
    if move.verb != "play":
        return False
    after, me = preview(view, move), move.seat
    if after.out != view.out:
        return me not in after.out
    before = _life(view)[me]
    return before <= worst_hit(view.ruleset) and _life(after)[me] > before


def _life(game: SpellcraftView | Tableau) -> list[int]:
    """The damage that each seat can take."""
    each = game.ruleset.soak
    return [
        hp + shields * each - cracks
        for hp, shields, cracks in zip(game.hp, game.shields, game.cracks, strict=True)
    ]


@lru_cache(maxsize=256)
def worst_hit(ruleset: Ruleset) -> int:
    """The most damage to fear from one move. An Ultimate counts only if the deck has the cards for two."""
    hits = [
        card.damage * (ruleset.ultimate if card.has_ultimate and copies >= 2 * ruleset.ultimate else 1)
        for key, card in ruleset.cards.items()
        if (copies := ruleset.copies[key])
    ]
    return max(hits)


def _by_preview(view: SpellcraftView, move: Move, caution: float) -> float:
    """The score of a card with modifiers, from its effect on every seat and the marks that it leaves."""
    after, me = preview(view, move), move.seat
    if me in after.out:
        return -2 * _KNOCKOUT
    life = _life(after)
    gains: list[float] = [new - old for new, old in zip(life, _life(view), strict=True)]
    for mark in (Counter(after.marks) - Counter(view.marks)).elements():
        amount = mark.step.amount * mark.turns
        gains[mark.seat] += LATER * (-min(amount, life[mark.seat]) if mark.step.name == "damage" else amount)
    rivals = [gain for seat, gain in enumerate(gains) if seat != me and view.hp[seat]]
    # What all rivals gain or lose together counts once, as it would against a single rival.
    harm = -min(*rivals, 0) - max(*rivals, 0)
    points = gains[me] * caution + harm * _AGGRESSION + _KNOCKOUT * (len(after.out) - len(view.out))
    return points or _IDLE


def _caution(view: SpellcraftView, life: list[int], danger: int) -> float:
    mine = life[view.turn]
    if mine <= danger:
        return _URGENCY
    if mine > view.rules.house["hit_points"] and mine > 2 * sorted(life)[-2]:
        return _COMFORT
    return 1.0
