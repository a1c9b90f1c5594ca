"""Resolved rules: every card, house rule, count, price and amount of one game, checked and fixed."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

from engine.language import marked, tr, trn
from engine.rules.card_file import CardFile, load_card_file
from engine.rules.card_text import Length, filled, from_steps
from engine.rules.checks import BadRules as BadRules
from engine.rules.checks import named_once, one_line, switch, whole_number
from engine.rules.editions import Printed, differences, edition, knows_house_rule, read_printed
from engine.rules.entry import Entry, Step
from engine.rules.names import UnknownName, Vocabulary
from engine.rules.new_cards import invented, read_new_cards

# A change to the rules that alters outcomes takes the next number and an edition of its own, and keeps the
# old behaviour for games and records that carry an earlier one (or none, which is 1).
RULES_VERSION = 1
LONGEST_NAME = 40
MOST_SEATS = 6

_ALIASES = {"cards": "copies", "price": "prices", "amount": "amounts"}


@dataclass(frozen=True)
class Rules:
    """The complete rules of one game. Tables store them as `text`; games and screens read the rest."""

    game: str
    text: str = field(repr=False)  # the same for equal rules, and what the database keeps
    name: str = field(compare=False)  # a rules file's own; "" if it has none
    house: Mapping[str, int] = field(compare=False)
    head_start: tuple[int, ...] = field(compare=False)
    tables: Mapping[str, Mapping[str, int]] = field(compare=False, repr=False)
    card_file: CardFile = field(compare=False, repr=False)  # this game's own cards: printed, then invented

    def __reduce__(self) -> tuple[object, ...]:
        # A copy in another process, or a deep one, shares that process's caches.
        return stored_rules, (self.game, self.text)

    @property
    def copies(self) -> Mapping[str, int]:
        return self.tables["copies"]

    @property
    def prices(self) -> Mapping[str, int]:
        return self.tables["prices"]

    @property
    def amounts(self) -> Mapping[str, int]:
        return self.tables["amounts"]

    def start_bonus(self, seat: int) -> int:
        return self.head_start[seat] if seat < len(self.head_start) else 0

    def in_play(self, card: str, players: int) -> int:
        """A card's copies at a table of that size."""
        return self.tables.get(f"{card}_in_play", {}).get(str(players), self.copies[card])

    def effect(self, entry: str) -> tuple[Step, ...]:
        return self.card_file.entries[entry].steps_with(entry, self.amounts)

    def named(self, name: str) -> "Rules":
        return stored_rules(self.game, _text(json.loads(self.text) | {"name": _name(name)}))

    @property
    def unnamed(self) -> "Rules":
        return self.named("") if self.name else self

    @cached_property
    def is_standard(self) -> bool:
        """Whatever they are called."""
        return not self.changes()

    def changes(self) -> dict[str, Any]:
        """What differs from the standard game, the name aside, in the form that `resolve` takes."""
        standard, stored = standard_rules(self.game), json.loads(self.text)
        found: dict[str, Any] = _changed(self.house, standard.house)
        for name, table in standard.tables.items():
            if changed := _changed(stored.get(name, {}), table):
                found[name] = changed
        found |= {name: stored[name] for name in ("head_start", "new") if name in stored}
        today = json.loads(standard.text)
        if any(stored.get(name) != today.get(name) for name in ("version", "printed")):
            # Other cards have other defaults, so nothing can be left to them.
            return {name: value for name, value in stored.items() if name != "name"}
        return found

    def describe_changes(self) -> Iterator[str]:
        cards, standard, changes = self.card_file, standard_rules(self.game), self.changes()
        for name, value in _changed(self.house, standard.house).items():
            shown = value if cards.house[name].range else tr("on") if value else tr("off")
            yield _setting(cards.house[name].label, shown)
        for name, table in cards.tables.items():
            if changed := _changed(changes.get(name, {}), standard.tables[name]):
                numbers = (f"{cards.label(name, key)} → {n}" for key, n in changed.items())
                yield _setting(table.label, ", ".join(numbers))
        if cards.head_start and self.head_start:
            seats = (tr("seat {seat} +{n}", seat=seat, n=n) for seat, n in enumerate(self.head_start, 1) if n)
            yield _setting(cards.head_start.label, ", ".join(seats))
        if "new" in changes:
            yield _setting(marked("New cards"), ", ".join(map(cards.name, changes["new"])))
        if "version" in changes:
            yield tr("The cards of another edition")

    def brief(self, entry: str) -> str:
        """What a card or combo does under these rules, in a few words."""
        return self._words(entry, "brief")

    def card_text(self, entry: str) -> str:
        in_play = (
            trn(
                "A game of {players} has {n} copy.", "A game of {players} has {n} copies.", n, players=players
            )
            for players, n in self.tables.get(f"{entry}_in_play", {}).items()
        )
        return " ".join([self._words(entry, "text"), *in_play])

    def _words(self, key: str, length: Length) -> str:
        entry = self.card_file.entries[key]
        if template := getattr(entry, length):
            numbers = {**self.house, **self.amounts, "price": self.prices.get(key)}
            return filled(template, self.amounts.get(key, 0), numbers)
        if entry.effect or entry.invented:
            return from_steps(self.card_file, entry, self.effect(key), length)
        return self.card_file.name(key)


def _changed(values: Mapping[str, int], standard: Mapping[str, int]) -> dict[str, int]:
    return {name: value for name, value in values.items() if value != standard.get(name)}


def _setting(label: str, value: object) -> str:
    return tr("{label}: {value}", label=tr(label), value=value)


@cache
def standard_rules(game: str) -> Rules:
    return resolve(game, {})


@lru_cache(maxsize=256)
def stored_rules(game: str, text: str) -> Rules:
    """Rules from their own `text`, which was checked when it was written and is not held to today's ranges.

    Cached, so that thousands of tables share a few objects.
    """
    stored = json.loads(text)
    cards = edition(
        game, _version(stored.get("version", 1)), Printed.model_validate(stored.get("printed", {}))
    )
    new = {key: invented(definition, cards) for key, definition in stored.get("new", {}).items()}
    cards = cards.replaced(cards.entries | new) if new else cards
    house = {name: stored.get(name, rule.default) for name, rule in cards.house.items()}
    tables = {
        name: cards.defaults(name) | stored.get(name, {}) | _numbers(new, name) for name in cards.tables
    }
    head_start = tuple(stored.get("head_start", ()))
    return Rules(game, text, stored.get("name", ""), house, head_start, tables, cards)


def _numbers(entries: Mapping[str, Entry], table: str) -> dict[str, int]:
    return {name: n for key, entry in entries.items() for name, n in entry.numbers(key, table).items()}


def resolve(game: str, given: Mapping[str, object], version: int | None = None) -> Rules:
    """Lay house rules, as a person wrote them, over today's card file, or over that of the version given."""
    fields = named_once(given, rule_names(game))
    printed = load_card_file(game)
    if version or "version" in fields or "printed" in fields:
        version = _version(fields.pop("version", version or 1))
        printed = edition(game, version, read_printed(game, version, fields.pop("printed", {})))
    version = version or RULES_VERSION
    removed = _removed_cards(game, printed, fields.get("copies"))
    if isinstance(copies := fields.get("copies"), Mapping):
        # A new card may have a removed card's name, and must not get its 0.
        fields["copies"] = {key: n for key, n in copies.items() if printed.card_names.get(key) not in removed}
    new = {key: card.entry for key, card in read_new_cards(fields.pop("new", {}), printed, removed).items()}
    cards = printed.replaced(printed.entries | new) if new else printed
    stored: dict[str, object] = {name: rule.default for name, rule in cards.house.items()}
    tables = {name: cards.defaults(name) for name in cards.tables}
    for name, value in fields.items():
        if name == "name":
            stored[name] = _name(value)
        elif name == "head_start":
            stored[name] = _head_start(cards, value)
        elif name in tables:
            tables[name].update(_table(game, cards, name, value))
        elif limits := cards.house[name].range:
            stored[name] = whole_number(name, value, limits)
        else:
            stored[name] = switch(name, value)
    # An invented card's numbers are kept once, in its definition.
    stored["new"] = {key: entry.renumbered(key, tables).definition() for key, entry in new.items()}
    for name, table in tables.items():
        own = printed.limits(name).keys() - _numbers(new, name).keys()
        numbers = {key: number for key, number in table.items() if key in own}
        stored[name] = numbers | dict.fromkeys(removed if name == "copies" else (), 0)
    for name in cards.house:
        # Leaving out a newer house rule that is off keeps these rules equal to those stored before it.
        if not stored[name] and not knows_house_rule(game, version, name):
            del stored[name]
    stored |= {"version": version, "printed": differences(game, version, printed)}
    return stored_rules(game, _text(stored))


def card_art(rules: Rules, given: Mapping[str, object]) -> dict[str, str]:
    """The `art` of the new cards, by key, in the house rules from which these rules were resolved."""
    fields, printed = named_once(given, rule_names(rules.game)), load_card_file(rules.game)
    removed = _removed_cards(rules.game, printed, fields.get("copies"))
    new = read_new_cards(fields.get("new", {}), printed, removed)
    return {key: card.art for key, card in new.items() if card.art}


def _removed_cards(game: str, printed: CardFile, copies: object) -> set[str]:
    """The printed cards that a `[copies]` table takes out of the game."""
    given = copies.items() if isinstance(copies, Mapping) else ()
    numbers = _table(game, printed, "copies", {name: n for name, n in given if printed.card_names.get(name)})
    # Qi is dealt by `qi_in_play`, whatever its copies.
    return {key for key, n in numbers.items() if not n and f"{key}_in_play" not in printed.tables}


def _text(stored: Mapping[str, object]) -> str:
    optional = ("name", "head_start", "new", "printed")
    kept = {name: value for name, value in stored.items() if value or name not in optional}
    return json.dumps(kept, sort_keys=True, separators=(",", ":"))


@cache
def rule_names(game: str) -> Vocabulary:
    cards = load_card_file(game)
    labels = {rule.label: name for name, rule in cards.house.items()}
    spellings = {name.replace("defence", "defense"): name for name in cards.house}
    extras = ["head_start"] * bool(cards.head_start) + ["new"] * bool(cards.steps)
    names = [*cards.house, *cards.tables, *extras, "name", "version", "printed"]
    return Vocabulary(marked("house rule"), names, labels | spellings | _ALIASES)


def _version(value: object) -> int:
    return whole_number(tr("The rules version (is this from a newer bot?)"), value, (1, RULES_VERSION))


def _name(value: object) -> str:
    return one_line("name", value)[:LONGEST_NAME].strip()


def _head_start(cards: CardFile, given: object) -> list[int]:
    assert cards.head_start
    if not isinstance(given, list | tuple) or len(given) > MOST_SEATS:
        raise BadRules(
            tr("head_start must list a number for each of up to {most} seats, as in [0, 1].", most=MOST_SEATS)
        )
    numbers = [whole_number("head_start", number, cards.head_start.range) for number in given]
    while numbers and not numbers[-1]:
        numbers.pop()
    return numbers


def _table(game: str, cards: CardFile, table: str, given: object) -> dict[str, int]:
    limits = cards.limits(table)
    names = Vocabulary(marked("entry"), limits, cards.local_aliases())
    if not isinstance(given, Mapping):
        example = f"{names.names[0]} = {cards.tables[table].range[1]}"
        raise BadRules(
            tr("{table} must list names with numbers, such as {example}.", table=table, example=example)
        )
    try:
        values = named_once(given, names)
    except UnknownName as unknown:
        stray = next(key for key in given if names.get(key) is None)
        raise BadRules(
            _misplaced(game, cards, table, stray) or tr("In {table}: {problem}", table=table, problem=unknown)
        ) from None
    return {key: whole_number(f"{table}.{key}", n, limits[key]) for key, n in values.items()}


def _misplaced(game: str, cards: CardFile, table: str, stray: str) -> str | None:
    if key := cards.entry_names.get(stray):
        if len(several := cards.entries[key].numbers(key, table)) > 1:
            return tr("{card} has several numbers: {names}.", card=cards.name(key), names=", ".join(several))
        return tr("{card} has no number that {table} can set.", card=cards.name(key), table=table)
    if rule := rule_names(game).get(stray):
        return tr(
            "{rule} is not part of {table}; in a file it goes above the first [table].",
            rule=rule,
            table=table,
        )
    return None
