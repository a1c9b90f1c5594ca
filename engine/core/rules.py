"""Resolved rules: every house rule, count, price and amount of one game, checked and fixed."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from data.errors import Refusal
from engine.core.cardfile import CardFile, load_card_file
from engine.core.names import UnknownName, Vocabulary, quoted

# A change to the rules that alters outcomes takes the next number, and keeps the old behaviour
# for games and records that carry an earlier one (or none, which is 1).
RULES_VERSION = 1

_SWITCH = TypeAdapter(bool)
_TABLE_ALIASES = {"cards": "copies", "price": "prices", "amount": "amounts"}


class BadRules(Refusal):
    """House rules that cannot be played."""


@dataclass(frozen=True)
class Rules:
    game: str
    text: str = field(repr=False)  # the same for equal rules, and what the database keeps
    house: Mapping[str, int] = field(compare=False)
    tables: Mapping[str, Mapping[str, int]] = field(compare=False, repr=False)

    @property
    def card_file(self) -> CardFile:
        return load_card_file(self.game)

    @property
    def copies(self) -> Mapping[str, int]:
        return self.tables["copies"]

    @property
    def prices(self) -> Mapping[str, int]:
        return self.tables["prices"]

    @property
    def amounts(self) -> Mapping[str, int]:
        return self.tables["amounts"]

    @property
    def is_standard(self) -> bool:
        return self == standard_rules(self.game)

    def changes(self) -> dict[str, Any]:
        """What differs from the standard game, in the form that `resolve` takes."""
        standard = standard_rules(self.game)
        found: dict[str, Any] = _changed(self.house, standard.house)
        tables = {name: _changed(table, standard.tables[name]) for name, table in self.tables.items()}
        return found | {name: table for name, table in tables.items() if table}

    def describe_changes(self) -> Iterator[str]:
        cards = self.card_file
        for name, value in self.changes().items():
            if name in cards.house:
                shown = value if cards.house[name].range else "on" if value else "off"
                yield f"{cards.house[name].label}: {shown}"
            else:
                named = (
                    (cards.entries[key].name if key in cards.entries else key, n) for key, n in value.items()
                )
                yield f"{cards.tables[name].label}: " + ", ".join(f"{key} → {n}" for key, n in named)

    def brief(self, entry: str) -> str:
        """What a card or combo does under these rules, in a few words."""
        return self._filled(entry, self.card_file.entries[entry].brief)

    def card_text(self, entry: str) -> str:
        return self._filled(entry, self.card_file.entries[entry].text)

    def _filled(self, entry: str, template: str) -> str:
        if "{" not in template:
            return template
        amount = self.amounts.get(entry, 0)
        own = {
            "amount": amount,
            "cards": f"{amount} card{'s' * (amount != 1)}",
            "price": self.prices.get(entry),
        }
        return template.format_map({**self.house, **self.amounts, **own})


def _changed(values: Mapping[str, int], standard: Mapping[str, int]) -> dict[str, int]:
    return {name: value for name, value in values.items() if value != standard.get(name)}


@cache
def standard_rules(game: str) -> Rules:
    return resolve(game, {})


@lru_cache(maxsize=256)
def stored_rules(game: str, text: str) -> Rules:
    """Rules from their own `text`. Cached, so that thousands of tables share a few objects."""
    return resolve(game, json.loads(text))


def resolve(game: str, given: Mapping[str, object]) -> Rules:
    """Lay house rules, as a person wrote them, over the card file's defaults."""
    cards = load_card_file(game)
    house = {name: rule.default for name, rule in cards.house.items()}
    tables = {name: cards.defaults(name) for name in cards.tables}
    version = RULES_VERSION
    for name, value in named_once(given, rule_names(game)).items():
        if name == "version":
            version = _number("The rules version (is this from a newer bot?)", value, (1, RULES_VERSION))
        elif name in tables:
            tables[name].update(_table(game, name, value))
        elif limits := cards.house[name].range:
            house[name] = _number(name, value, limits)
        else:
            house[name] = _switch(name, value)
    text = json.dumps({"version": version, **house, **tables}, sort_keys=True, separators=(",", ":"))
    return Rules(game, text, house, tables)


@cache
def rule_names(game: str) -> Vocabulary:
    cards = load_card_file(game)
    labels = {rule.label: name for name, rule in cards.house.items()}
    spellings = {name.replace("defence", "defense"): name for name in cards.house}
    return Vocabulary(
        "house rule", [*cards.house, *cards.tables, "version"], labels | spellings | _TABLE_ALIASES
    )


def named_once(given: Mapping[str, object], names: Vocabulary) -> dict[str, object]:
    """The same entries under their proper names. Two spellings of one name are refused, not merged."""
    found: dict[str, object] = {}
    for key, value in given.items():
        name = names.read(key)
        if name in found:
            raise BadRules(f'"{name}" is given twice, once as {quoted(key)}.')
        found[name] = value
    return found


def _table(game: str, table: str, given: object) -> dict[str, int]:
    cards = load_card_file(game)
    spec = cards.tables[table]
    names = Vocabulary("entry", [*cards.defaults(table), *spec.names], cards.aliases)
    if not isinstance(given, Mapping):
        raise BadRules(f"{table} must list names with numbers, such as {names.names[0]} = {spec.range[1]}.")
    try:
        values = named_once(given, names)
    except UnknownName as unknown:
        stray = next(key for key in given if names.get(key) is None)
        if entry := cards.entry_names.get(stray):
            raise BadRules(f"{cards.entries[entry].name} has no number that {table} can set.") from None
        if rule := rule_names(game).get(stray):
            raise BadRules(
                f"{rule} is not part of {table}; in a file it goes above the first [table]."
            ) from None
        raise BadRules(f"In {table}: {unknown}") from None
    return {key: _number(f"{table}.{key}", n, spec.ranges.get(key, spec.range)) for key, n in values.items()}


@cache
def _whole_number(low: int, high: int) -> TypeAdapter[int]:
    return TypeAdapter(Annotated[int, Field(ge=low, le=high)])


def _number(name: str, value: object, limits: tuple[int, int]) -> int:
    try:
        if not isinstance(value, bool):
            return _whole_number(*limits).validate_python(value)
    except ValidationError:
        pass
    raise BadRules(f"{name} must be a whole number from {limits[0]} to {limits[1]}, not {quoted(value)}.")


def _switch(name: str, value: object) -> bool:
    try:
        return _SWITCH.validate_python(value.strip() if isinstance(value, str) else value)
    except ValidationError:
        raise BadRules(f"{name} must be true or false, not {quoted(value)}.") from None
