"""The one definition of each play, read from its entry in the game's card file.

Legal moves, refusals, effects, forecasts, labels and the computers all go by it.
"""

from dataclasses import dataclass
from typing import Literal, cast

from engine.rules.card_file import Step
from engine.rules.resolved import Rules

# Whom a play targets: a player that it names, a giver and a receiver, all others, or all larger hands.
Aim = Literal["nobody", "player", "pair", "all", "larger"]


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    key: str  # of its entry: for an attack, the creature
    kind: Literal["attack", "combo", "spell"]
    aim: Aim
    steps: tuple[Step, ...]
    element: str | None = None  # that a combo is paid in; None if in different ones
    price: int = 0
    costs_a_card: bool = False
    sole_step: str | None = None  # a play that does only one thing needs that to be possible


def define(rules: Rules, key: str) -> Definition:
    cards, effect = rules.card_file, rules.effect(key)
    entry, names = cards.entries[key], {step.name for step in effect}
    aim = next(filter(None, (cards.steps[step.name].aim for step in effect)), "nobody")
    return Definition(
        key,
        kind="combo" if entry.kind == "combo" else "spell",
        aim="player" if key == "deflect" else cast(Aim, aim),
        steps=_with_ordering(effect),
        element=entry.element,
        price=rules.prices.get(key, 0),
        costs_a_card=entry.costs_a_card,
        sole_step=names.pop() if len(names) == 1 else None,
    )


def define_attack(rules: Rules, creature: str) -> Definition:
    tribute = () if rules.card_file.cards[creature].replaces else (Step("give", rules.amounts["attack"]),)
    return Definition(creature, "attack", "player", tribute + _with_ordering(rules.effect(creature)))


def _with_ordering(effect: tuple[Step, ...]) -> tuple[Step, ...]:
    """Cards that were looked at go back in order, once any have been picked."""
    steps: list[Step] = []
    for index, step in enumerate(effect, 1):
        steps.append(step)
        if step.name in ("look", "pick") and not (index < len(effect) and effect[index].name == "pick"):
            steps.append(Step("put_back", 0))
    return tuple(steps)
