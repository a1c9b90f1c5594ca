"""One card or combo, as a card file or a rules file defines it, and the steps of its effect."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, model_validator

# A step as files write it: its name with a number or true, and any of these modifiers.
WrittenStep = dict[str, bool | int | str]
MODIFIERS = ("who", "if", "unless", "turns", "random")


class Strict(BaseModel):
    """An immutable model that refuses unknown fields."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Wording(Strict):
    """A few words for a card's face or a button, and the full rules text."""

    brief: str = ""
    text: str = ""


class Step(NamedTuple):
    """One step of an effect, such as drawing two cards."""

    name: str
    amount: int  # 0 for a step that takes no number
    who: str = ""  # "rivals" or "everyone", in place of the one player whom it would affect
    when: str = ""  # a condition that must hold, which files write as `if`
    unless: str = ""  # a condition that must not hold
    turns: int = 0  # it happens as each of this many turns starts, and not at once
    random: bool = False  # the seed picks the cards

    @classmethod
    def read(cls, written: WrittenStep) -> "Step":
        (name,) = written.keys() - set(MODIFIERS)
        return cls(
            name,
            0 if written[name] is True else int(written[name]),
            who=str(written.get("who", "")),
            when=str(written.get("if", "")),
            unless=str(written.get("unless", "")),
            turns=int(written.get("turns", 0)),
            random=bool(written.get("random")),
        )

    def written(self) -> WrittenStep:
        values: tuple[bool | int | str, ...] = self.who, self.when, self.unless, self.turns, self.random
        modifiers = {name: value for name, value in zip(MODIFIERS, values, strict=True) if value}
        return {self.name: self.amount or True, **modifiers}

    @property
    def plain(self) -> bool:
        """Whether it has no modifier."""
        return self == Step(self.name, self.amount)


class Entry(Wording):
    """A card or a combo. With no wording of its own, that of its steps is used."""

    name: str
    emoji: str = ""
    kind: str = "combo"
    element: str | None = None
    other_elements: tuple[str, ...] = ()  # that a creature also pays and counters as
    proof: str | None = None
    copies: int | None = None
    price: int | None = None
    mix: dict[str, int] = {}  # the parts of a mixed price, by element
    amount: int | None = None  # a number of its own, beside those of its steps
    effect: tuple[WrittenStep, ...] = ()
    amounts: tuple[str, ...] = ()  # what `[amounts]` calls its numbered steps, where not the usual
    costs_a_card: bool = False  # its caster also discards one
    replaces: bool = False  # a Striker whose effect stands in for the attack's own
    invented: bool = False
    flavour: str = ""  # a designer's own line, which has no bearing on play

    @model_validator(mode="before")
    @classmethod
    def _split_fields(cls, given: object) -> object:
        """Files write several elements as a list under `element`, and a mixed price as a table."""
        if not isinstance(given, dict):
            return given
        element, price = given.get("element"), given.get("price")
        if isinstance(element, list) and element:
            given = given | {"element": element[0], "other_elements": element[1:]}
        if isinstance(price, dict) and all(isinstance(part, int) for part in price.values()):
            given = given | {"price": sum(price.values()), "mix": price}
        return given

    @property
    def elements(self) -> tuple[str, ...]:
        return (self.element, *self.other_elements) if self.element else ()

    def steps(self, key: str) -> list[tuple[Step, str | None]]:
        """Its steps as written, each with the name under which `[amounts]` sets its number."""
        steps = list(map(Step.read, self.effect))
        seen: Counter[str] = Counter()
        names = []
        for name in (step.name for step in steps if step.amount):
            seen[name] += 1
            names.append(f"{key}-{name}" if seen[name] == 1 else f"{key}-{name}-{seen[name]}")
        # An entry with an amount of its own has steps that nothing changes.
        named = iter(self.amounts or (() if self.amount else [key] if len(names) == 1 else names))
        return [(step, next(named, None) if step.amount else None) for step in steps]

    def steps_with(self, key: str, amounts: Mapping[str, int]) -> tuple[Step, ...]:
        """Its steps, with the numbers that a game's `[amounts]` gives them."""
        return tuple(step._replace(amount=amounts[name]) if name else step for step, name in self.steps(key))

    def numbers(self, key: str, table: str) -> dict[str, int]:
        """What it contributes to a table of numbers."""
        own = {"copies": self.copies, "prices": self.price, "amounts": self.amount}.get(table)
        if own is not None:
            return {key: own}
        return {name: step.amount for step, name in self.steps(key) if name and table == "amounts"}

    def renumbered(self, key: str, tables: Mapping[str, Mapping[str, int]]) -> "Entry":
        effect = tuple(step.written() for step in self.steps_with(key, tables.get("amounts", {})))
        own = {
            field: tables[table][key]
            for field, table in (("copies", "copies"), ("price", "prices"), ("amount", "amounts"))
            if getattr(self, field) is not None
        }
        return self.model_copy(update={"effect": effect, **own})

    def definition(self) -> dict[str, object]:
        """As rules files and records write it, without the wording of a printed card."""
        left_out = {"brief", "text", "invented", "flavour", "other_elements", "mix"}
        fields = {"kind": self.kind} | self.model_dump(mode="json", exclude=left_out, exclude_defaults=True)
        if self.other_elements:
            fields["element"] = list(self.elements)
        if self.mix:
            fields["price"] = self.mix
        if self.invented:
            fields.pop("emoji", None)
            fields |= {"text": self.flavour} if self.flavour else {}
        return fields

    def plays_like(self, other: "Entry") -> bool:
        """Whether the two differ in their numbers and words at most."""
        return self._mechanics() == other._mechanics()

    def _mechanics(self) -> tuple[object, ...]:
        steps = [(step._replace(amount=0), name) for step, name in self.steps("")]
        numbers = [number is None for number in (self.copies, self.price, self.amount)]
        flags = self.costs_a_card, self.replaces
        return self.kind, self.elements, self.proof, self.mix, flags, steps, numbers
