"""One number tried at several values, on top of a set of rules."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from data.errors import Refusal
from engine.core.game import Game
from engine.rules.names import Vocabulary, quoted
from engine.rules.resolved import BadRules, Rules, rule_names
from engine.rules_files import Preset, playable

MAX_VALUES = 30

_RANGE = re.compile(r"(-?\d{1,9}) *(?:\.\.\.?|…) *(-?\d{1,9})")
_ITEM = re.compile(r"\[[^\]]*\]|[^,\s]+")
_OF_A_NEW_CARD = Vocabulary("number of a new card", ["copies", "prices"], {"price": "prices"})
_EXAMPLE = "such as hand_size=3..7 or copies.freeze=0,2,4"

Value = int | bool | list[int]
# From a value as typed, the house rules that set it; and from the resolved rules, the value as it was read.
_Setter = Callable[[object], dict[str, object]]
_Getter = Callable[[Rules], Value]


@dataclass(frozen=True)
class Sweep:
    """The number that `--sweep` varies, and its values. A report has one variant for each."""

    name: str  # as it was typed
    values: tuple[Value, ...]
    base: str  # the name of the rules beneath it
    card: str | None  # the entry whose number it is

    @property
    def labels(self) -> list[str]:
        return [str(value).lower().replace(" ", "") for value in self.values]


def read_sweep(text: str, game: Game, base: Preset, players: int) -> tuple[Sweep, list[Preset]]:
    """`NAME=A..B` or `NAME=A,B,C`, and the rules for each value."""
    typed_name, equals, typed_values = text.partition("=")
    if not (equals and typed_name.strip() and typed_values.strip()):
        raise Refusal(f"--sweep takes NAME=A..B or NAME=A,B,C, {_EXAMPLE}.")
    name = typed_name.strip()
    card, setter, getter = _number_called(name, base.rules, players)
    variants: dict[str, tuple[Value, Rules]] = {}
    for typed in _values(typed_values.strip()):
        try:
            rules = playable(game, base.rules.changes() | setter(typed))
        except Refusal as refusal:
            raise BadRules(f"--sweep at {quoted(typed)}: {refusal}") from None
        label = f"{name} = {str(getter(rules)).lower()}"
        if label in variants:
            raise Refusal(f"--sweep has {label} twice.")
        variants[label] = getter(rules), rules
    sweep = Sweep(name, tuple(value for value, _ in variants.values()), base.name, card)
    return sweep, [Preset(label, rules) for label, (_, rules) in variants.items()]


def _values(text: str) -> list[object]:
    values: list[object] = []
    for item in _ITEM.findall(_RANGE.sub(r"\1..\2", text)):
        if span := _RANGE.fullmatch(item):
            first, last = int(span[1]), int(span[2])
            if last < first:
                raise Refusal(f"A range runs upward: write {last}..{first}.")
            values += range(first, min(last, first + MAX_VALUES) + 1)
        else:
            values.append(item.strip("[]").replace(",", " ").split() if item.startswith("[") else item)
        if len(values) > MAX_VALUES:
            raise Refusal(
                f"--sweep takes at most {MAX_VALUES} values. List those that you want, as in 5,10,15."
            )
    if not values:
        raise Refusal(f"--sweep needs values after the name, {_EXAMPLE}.")
    return values


def _number_called(typed: str, base: Rules, players: int) -> tuple[str | None, _Setter, _Getter]:
    first, _, rest = typed.partition(".")
    name = rule_names(base.game).read(first)
    if name in base.house and not rest:
        return None, lambda value: {name: value}, lambda rules: rules.house[name]
    if name == "head_start":
        return _head_start(rest, base, players)
    if name == "new" and "." in rest:
        rest, _, number = rest.partition(".")
        name = _OF_A_NEW_CARD.get(number) or "amounts"
        if name == "amounts":
            entry = base.card_file.entry_names.read(rest)
            if number not in (step.name for step in base.effect(entry)):
                raise Refusal(
                    f"{quoted(rest)} has no {quoted(number)}. Sweep its copies, its price or a step of it."
                )
            rest = f"{entry}-{number}" if f"{entry}-{number}" in base.amounts else entry
    if name not in base.tables or not rest:
        raise Refusal(
            f"{quoted(typed)} is not one number. Name a house rule or an entry of a table, {_EXAMPLE}."
        )
    cards = base.card_file
    key = Vocabulary(f"entry of {name}", {*base.tables[name], *cards.tables[name].names}, cards.aliases).read(
        rest
    )
    changed = base.changes().get(name, {})
    card = next((entry for entry in (key, key.rpartition("-")[0]) if entry in cards.entries), None)
    return (
        card,
        lambda value: {name: changed | {key: value}},
        lambda rules: rules.tables[name][key],
    )


def _head_start(seat: str, base: Rules, players: int) -> tuple[None, _Setter, _Getter]:
    """A number goes to the seat named, or else to every seat after the first. A list is the whole rule."""
    if seat and seat not in map(str, range(players)):
        raise Refusal(f"head_start.SEAT takes a seat from 0, which starts, to {players - 1}.")
    seats = [int(seat)] if seat else range(1, players)

    def setter(value: object) -> dict[str, object]:
        if isinstance(value, list) and not seat:
            return {"head_start": value}
        every = range(max(players, len(base.head_start)))
        return {"head_start": [value if each in seats else base.start_bonus(each) for each in every]}

    def getter(rules: Rules) -> Value:
        return rules.start_bonus(int(seat)) if seat else [rules.start_bonus(each) for each in range(players)]

    return None, setter, getter
