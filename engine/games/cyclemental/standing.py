"""Cyclémental's standing answers: the defences and gifts that are made for a player in a slow game."""

from collections.abc import Collection
from random import Random

from engine.core.game import StandingRules
from engine.core.moves import Move
from engine.games.cyclemental.ai.move_scores import score
from engine.games.cyclemental.rules.view import CyclementalView
from engine.language import tr
from engine.rules.resolved import Rules

_PRINTED_DEFENCES = ("nullify", "petrify", "deflect")


def _defences(rules: Rules) -> dict[str, str]:
    """By the verb of the move. A card of which these rules have no copies is left out."""
    cards, copies = rules.card_file, rules.tables["copies"]
    invented = [key for key, card in cards.cards.items() if card.kind == "response"]
    names = {key: cards.name(key) for key in (*_PRINTED_DEFENCES, *invented)}
    names = {"counter": tr("A creature’s counter"), **names, "freeze": tr("Freeze at a last call")}
    return {key: name for key, name in names.items() if copies.get(key, 1)}


def _card_groups(rules: Rules) -> dict[str, str]:
    cards, copies = rules.card_file, rules.tables["copies"]
    groups = dict.fromkeys(_group(rules, key) for key in cards.cards if copies[key] and key != "qi")
    return {key: cards.name(key) for key in groups}


def _group(rules: Rules, card: str) -> str:
    """All creatures of one element are a group, and any other card is its own."""
    return rules.card_file.cards[card].element or card


def _answer(
    view: CyclementalView, defences: Collection[str], kept: Collection[str], chance: Random
) -> Move | None:
    """On their own turn the player has to come anyway, so they are asked."""
    if view.turn == view.seat and not view.last_call:
        return None
    if view.choice and view.choice.verb in ("give", "discard"):
        # At random. Always giving the weakest card would tell rivals that the rest are stronger.
        return chance.choice(_sparing(view, [*view.legal], kept))
    if view.choice and view.choice.verb == "keep":
        defence = view.chain[-1].cards
        if any(_group(view.rules, card) in kept for card in defence):
            return next(move for move in view.legal if move.verb == "keep-defence")
    if view.choice:
        return _best(view, [*view.legal])
    passing = next(move for move in view.legal if move.verb == "pass")
    allowed = [move for move in view.legal if move.verb in defences]
    if not view.chain:
        freezes = [move for move in allowed if move.targets == (view.turn,)]
        return chance.choice(_sparing(view, freezes, kept)) if freezes else passing
    if not allowed:
        return passing
    # A counter is final and the cheapest defence. A play that names nobody may not be worth stopping.
    best = _sparing(view, [move for move in allowed if move.verb == "counter"], kept) or allowed
    return _best(view, best if view.chain[-1].target == view.seat else [*best, passing])


def _sparing(view: CyclementalView, moves: list[Move], kept: Collection[str]) -> list[Move]:
    """The moves that spend none of the cards kept for last, or else all of them."""
    spare = [move for move in moves if all(_group(view.rules, card) not in kept for card in move.cards)]
    return spare or moves


def _best(view: CyclementalView, moves: list[Move]) -> Move:
    scores = dict(zip(view.legal, score(view), strict=True))
    return max(moves, key=scores.__getitem__)


STANDING_RULES = StandingRules(_defences, _card_groups, _answer)
