"""What each card is worth to a computer, worked out once from a game's numbers. A plain creature is 1."""

from functools import lru_cache

from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.ruleset import Ruleset

_KINDS = {"creature": 0.9, "double": 1.3, "blocker": 1.15, "striker": 1.1}
_ELEMENTS = {"fire": 0.1, "wood": 0.15, "earth": 0.05, "metal": 0.0, "water": -0.05}
_RESPONSES = {"nullify": 2.2, "deflect": 1.9}
# What a step adds to a spell, for each of its number. A little less than it does, so that spells get cast.
_STEPS = {
    "give": 1.2,
    "give_percent": 0.04,
    "give_qi": 5.0,
    "discard": 0.3,
    "steal": 1.3,
    "swap": 1.8,
    "freeze": 3.0,
    "draw": 0.9,
    "retrieve": 1.0,
    "look": 0.05,
    "pick": 1.1,
    "put_back": 0.0,
    "quicksand": 0.4,
    "even_out": 1.0,
    "redeal": 1.0,
    "level": 1.0,
}
_LEAST = 0.2  # any card guards a Qi
# A spell is not kept for more than this, whatever its numbers: hands are not always large enough to rob.
_MOST = 6.0


class CardWorth:
    def __init__(self, ruleset: Ruleset) -> None:
        cards, copies = ruleset.rules.card_file.cards, ruleset.copies
        self.card = {
            key: _KINDS[cards[key].kind] + _ELEMENTS[element] + _larger_bonus(ruleset.attacks[key])
            for key, element in ruleset.element.items()
        }
        self.card |= {key: _spell(spell) for key, spell in ruleset.spells.items()} | _RESPONSES | {QI: 100.0}
        spells = ruleset.spells.items()
        self.refills = {
            key: sum(amount for name, amount in spell.steps if name in ("draw", "retrieve", "pick"))
            for key, spell in spells
        }
        self.swaps = {key for key, spell in spells if any(step.name == "swap" for step in spell.steps)}
        self.total = sum(copies.values()) - copies[QI]  # of all cards but Qi
        self.answers = {attacker: cards | set(_RESPONSES) for attacker, cards in ruleset.counters.items()}
        # For each attacker, the chance that one unknown card is no answer to it.
        self.slips_past = {
            attacker: 1 - sum(copies[card] for card in answers) / self.total
            for attacker, answers in self.answers.items()
        }


def _effect(play: Definition) -> float:
    return sum(_STEPS[name] * (amount or 1) for name, amount in play.steps)


def _spell(spell: Definition) -> float:
    return min(max(_effect(spell) - spell.costs_a_card, _LEAST), _MOST)


def _larger_bonus(attack: Definition) -> float:
    """For an attack that does more than any printed Striker's, which wins two cards at most."""
    return min(max(_effect(attack) - 2 * _STEPS["give"], 0) / 4, _MOST)


@lru_cache(maxsize=256)
def card_worth(ruleset: Ruleset) -> CardWorth:
    return CardWorth(ruleset)
