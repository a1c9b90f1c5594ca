"""What each card is worth to a computer, worked out once from a game's numbers. A plain creature is 1."""

from functools import lru_cache

from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.ruleset import Ruleset

_KINDS = {"creature": 0.9, "double": 1.3, "blocker": 1.15, "striker": 1.1}
_ELEMENTS = {"fire": 0.1, "wood": 0.15, "earth": 0.05, "metal": 0.0, "water": -0.05}
_SPELLS = {"nullify": 2.2, "deflect": 1.9, "freeze": 2.0, "wheel-of-karma": 1.8, "hotpot": 1.0}


class Values:
    def __init__(self, ruleset: Ruleset) -> None:
        cards, amounts, copies = ruleset.rules.card_file.cards, ruleset.amounts, ruleset.copies
        self.card = {
            key: _KINDS[cards[key].kind] + _ELEMENTS[element] for key, element in ruleset.element.items()
        }
        self.card |= _SPELLS
        self.card |= {
            "red-pocket": 0.9 * amounts["red-pocket"],
            "ancestral-offering": 1.0 * amounts["ancestral-offering"],
            "devour": 0.7 * amounts["devour"],
            QI: 100.0,
        }
        self.total = sum(copies.values()) - copies[QI]  # of all cards but Qi
        self.answers = {
            attacker: cards | {"nullify", "deflect"} for attacker, cards in ruleset.counters.items()
        }
        # For each attacker, the chance that one unknown card is no answer to it.
        self.slips_past = {
            attacker: 1 - sum(copies[card] for card in answers) / self.total
            for attacker, answers in self.answers.items()
        }


@lru_cache(maxsize=256)
def values(ruleset: Ruleset) -> Values:
    return Values(ruleset)
