"""The one definition of each play, read from its entry in the game's card file.

Legal moves, refusals, effects, forecasts, labels and the computers all go by it.
"""

from dataclasses import dataclass, field
from typing import Literal, cast

from engine.games.cyclemental.rules.pieces import NOBODY, Pending
from engine.rules.entry import Step
from engine.rules.resolved import Rules

# Whom a play targets: a player that it names, a giver and a receiver, all others, or all larger hands.
Aim = Literal["nobody", "player", "pair", "all", "larger"]
Kind = Literal["attack", "combo", "spell", "response"]

PUT_BACK = Step("put_back", 0)


@dataclass(slots=True, eq=False)
class Definition:
    """What an attack, a combo, a spell or an invented response costs, targets and does."""

    key: str  # of its entry: for an attack, the creature
    kind: Kind
    aim: Aim
    steps: tuple[Step, ...]
    element: str | None = None  # that a combo is paid in; None if in several
    price: int = 0
    mix: tuple[tuple[str, int], ...] = ()  # a mixed price: each element with its part
    costs_a_card: bool = False
    sole_step: str | None = None  # a play that does only one thing needs that to be possible
    # What is pending when it resolves, or None if that depends on conditions or on the number of players.
    pending: Pending | None = field(init=False)

    def __post_init__(self) -> None:
        depends = any(step.who or step.when or step.unless for step in self.steps)
        self.pending = None if depends else tuple((step, NOBODY) for step in self.steps)


def define(rules: Rules, key: str) -> Definition:
    entry, effect = rules.card_file.entries[key], rules.effect(key)
    names = {step.name if step.plain or step.random else None for step in effect}
    return Definition(
        key,
        kind=cast(Kind, entry.kind),
        aim=_aim(rules, key),
        steps=_with_ordering(effect),
        element=entry.element,
        price=rules.prices.get(key, 0),
        mix=tuple(entry.mix.items()),
        costs_a_card=entry.costs_a_card,
        sole_step=names.pop() if len(names) == 1 else None,
    )


def _aim(rules: Rules, key: str) -> Aim:
    cards, effect = rules.card_file, rules.effect(key)
    if key == "deflect":
        return "player"
    if cards.entries[key].kind == "response":
        return "nobody"  # its move names no target, since that is the player whom it answers
    aims = [cards.steps[step.name].aim for step in effect if not step.who]
    return cast(Aim, next(filter(None, aims), "all" if any(step.who for step in effect) else "nobody"))


def define_attack(rules: Rules, creature: str) -> Definition:
    gift = () if rules.card_file.cards[creature].replaces else (Step("give", rules.amounts["attack"]),)
    return Definition(creature, "attack", "player", gift + _with_ordering(rules.effect(creature)))


def _with_ordering(effect: tuple[Step, ...]) -> tuple[Step, ...]:
    """Add the step that puts cards back on the deck, after each `look` and any `pick` that follows it."""
    steps: list[Step] = []
    for index, step in enumerate(effect, 1):
        steps.append(step)
        if step.name in ("look", "pick") and not (index < len(effect) and effect[index].name == "pick"):
            steps.append(PUT_BACK)
    return tuple(steps)
