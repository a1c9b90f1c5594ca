"""What each card is worth to a computer, worked out once from a game's numbers. A plain creature is 1."""

from functools import lru_cache

from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.plays import Definition
from engine.games.cyclemental.rules.ruleset import Ruleset
from engine.rules.entry import Step

_KINDS = {"creature": 0.9, "double": 1.3, "blocker": 1.15, "striker": 1.1}
_ELEMENTS = {"fire": 0.1, "wood": 0.15, "earth": 0.05, "metal": 0.0, "water": -0.05}
_ANOTHER_ELEMENT = 0.3
_RESPONSES = {"nullify": 2.2, "deflect": 1.9}
# What a step adds to a spell, for each of its number. A little less than it does, so that spells get cast.
_STEPS = {
    "give": 1.2,
    "give_percent": 0.04,
    "give_qi": 5.0,
    "discard": 0.3,
    "steal": 1.3,
    "peek": 0.2,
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
_GAINS = ("draw", "retrieve", "quicksand")  # the steps that help whomever they apply to
_SEVERAL = 1.5  # the number of rivals that a step with `who` is taken to be worth
LATER = 0.7  # the share of a lasting step that counts, since the game may end first
_LEAST = 0.2  # even a useless card can be given up in place of a Qi
# No spell is worth more than this, whatever its numbers, since a target often has too few cards to give.
_MOST = 6.0


class CardWorth:
    """The worth of holding each card under one set of rules. Move scores and the win chance read it."""

    def __init__(self, ruleset: Ruleset) -> None:
        cards, copies = ruleset.rules.card_file.cards, ruleset.copies
        self.card = {
            key: _KINDS[cards[key].kind] + _ELEMENTS[element] + _larger_bonus(ruleset.attacks[key])
            for key, element in ruleset.element.items()
        }
        self.card |= {key: _spell(spell) for key, spell in ruleset.spells.items()} | _RESPONSES | {QI: 100.0}
        for key, response in ruleset.invented_responses.items():
            self.card[key] = min(max(_RESPONSES["nullify"] + _effect(response) / 2, _LEAST), _MOST)
        for key, elements in ruleset.elements.items():
            self.card[key] += _ANOTHER_ELEMENT * (len(elements) - 1)
        spells = ruleset.spells.items()
        # The spells that take Qi, which are worth most when they decide the game.
        self.takes_qi = {
            key
            for key, spell in spells
            if any(step.name == "give_qi" and not step.turns for step in spell.steps)
        }
        self.refills = {
            key: sum(
                step.amount
                for step in spell.steps
                if step.plain and step.name in ("draw", "retrieve", "pick")
            )
            for key, spell in spells
        }
        self.swaps = {key for key, spell in spells if any(step.name == "swap" for step in spell.steps)}
        # For each creature, one that stands for all whose attacks have the same effect.
        by_effect = {attack.steps: key for key, attack in ruleset.attacks.items()}
        self.attacks_like = {key: by_effect[attack.steps] for key, attack in ruleset.attacks.items()}
        self.total = sum(copies.values()) - copies[QI]  # of all cards but Qi
        self.answers = {
            attacker: cards | {*_RESPONSES, *ruleset.invented_responses}
            for attacker, cards in ruleset.counters.items()
        }
        # For each attacker, the chance that one unknown card is no answer to it.
        self.slips_past = {
            attacker: 1 - sum(copies[card] for card in answers) / self.total
            for attacker, answers in self.answers.items()
        }


def _effect(play: Definition) -> float:
    return sum(map(_step, play.steps))


def _step(step: Step) -> float:
    worth = _STEPS[step.name] * (step.amount or 1)
    if step.who == "everyone":
        worth /= 4  # it treats all alike, but its player picks the moment
    elif step.who:
        worth *= -1 if step.name in _GAINS else _SEVERAL
    if step.when or step.unless:
        worth /= 2
    return worth * step.turns * LATER if step.turns else worth


def _spell(spell: Definition) -> float:
    return min(max(_effect(spell) - spell.costs_a_card, _LEAST), _MOST)


def _larger_bonus(attack: Definition) -> float:
    """For an attack that does more than any printed Striker's, which wins two cards at most."""
    return min(max(_effect(attack) - 2 * _STEPS["give"], 0) / 4, _MOST)


@lru_cache(maxsize=256)
def card_worth(ruleset: Ruleset) -> CardWorth:
    return CardWorth(ruleset)
