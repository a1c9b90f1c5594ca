"""A game's card file: its cards, combos, house rules and the ranges that their numbers may take."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from data.files import CARDS
from engine.language import current_language, marked, tr
from engine.rules.names import Vocabulary

# A designer's name for a card goes into buttons, which show a backslash, and into Markdown, which obeys
# one. Look-alikes are plain text in both.
_LOOK_ALIKES = str.maketrans(
    {mark: chr(ord(mark) + 0xFEE0) for mark in "*_~`|\\<>[]@#/"}  # their full-width forms
)
_FOLDERS: dict[str, Traversable] = {}


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return name.translate(_LOOK_ALIKES)


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Labelled(Strict):
    label: str


class HouseRule(Labelled):
    help: str
    default: bool | int
    range: tuple[int, int] | None = None  # None for a switch


class HeadStart(Labelled):
    range: tuple[int, int]


class NumberTable(Labelled):
    """Numbers by name, such as the copies of each card."""

    range: tuple[int, int]
    defaults: dict[str, int] = {}
    ranges: dict[str, tuple[int, int]] = {}
    labels: dict[str, Labelled] = {}  # for the names that are no entry's
    names: tuple[str, ...] = ()  # these may be set, and have no default


class Wording(Strict):
    brief: str = ""
    text: str = ""


class StepRule(Wording):
    """One of the steps that effects are made of."""

    label: str = ""  # of its number
    range: tuple[int, int] | None = None  # None for a step that takes no number
    aim: str | None = None  # whom it targets. An effect's steps must agree
    later: Wording | None = None  # its words once the target has been named
    after: str | None = None  # the step that it must directly follow


class KindRule(Wording):
    """A kind of entry. Its wording, if any, goes around an `{effect}`."""

    needs: tuple[str, ...] = ()  # the fields that an entry must have
    allows: tuple[str, ...] = ()
    aim: str | None = None  # whom it targets before any step does
    verb: bool = False  # whether its key is the verb of its move
    emoji: str = ""  # of an invented one with no element


class Step(NamedTuple):
    name: str
    amount: int  # 0 for a step that takes no number


class Entry(Wording):
    """A card or a combo. With no wording of its own, that of its steps is used."""

    name: str
    emoji: str = ""
    kind: str = "combo"
    element: str | None = None
    proof: str | None = None
    copies: int | None = None
    price: int | None = None
    amount: int | None = None  # a number of its own, beside those of its steps
    effect: tuple[dict[str, bool | int], ...] = ()  # each a step's name, with its number or true
    amounts: tuple[str, ...] = ()  # what `[amounts]` calls its numbered steps, where not the usual
    costs_a_card: bool = False  # its caster also discards one
    replaces: bool = False  # a Striker whose effect stands in for the attack's own
    invented: bool = False

    def steps(self, key: str) -> list[tuple[Step, str | None]]:
        """Its steps as written, each with the name under which `[amounts]` sets its number."""
        written = [item for step in self.effect for item in step.items()]
        numbered = [name for name, value in written if value is not True]
        seen: Counter[str] = Counter()
        names = []
        for name in numbered:
            seen[name] += 1
            names.append(f"{key}-{name}" if seen[name] == 1 else f"{key}-{name}-{seen[name]}")
        # An entry with an amount of its own has steps that nothing changes.
        named = iter(self.amounts or (() if self.amount else [key] if len(names) == 1 else names))
        return [
            (Step(name, 0), None) if value is True else (Step(name, value), next(named, None))
            for name, value in written
        ]

    def numbers(self, key: str, table: str) -> dict[str, int]:
        """What it contributes to a table of numbers."""
        own = {"copies": self.copies, "prices": self.price, "amounts": self.amount}.get(table)
        if own is not None:
            return {key: own}
        return {name: step.amount for step, name in self.steps(key) if name and table == "amounts"}

    def renumbered(self, key: str, tables: Mapping[str, Mapping[str, int]]) -> "Entry":
        amounts = tables.get("amounts", {})
        effect = tuple(
            {step.name: amounts[name] if name else step.amount or True} for step, name in self.steps(key)
        )
        own = {
            field: tables[table][key]
            for field, table in (("copies", "copies"), ("price", "prices"), ("amount", "amounts"))
            if getattr(self, field) is not None
        }
        return self.model_copy(update={"effect": effect, **own})

    def definition(self) -> dict[str, object]:
        """As rules files and records write it: all but its wording."""
        left_out = {"brief", "text", "invented", *(["emoji"] if self.invented else [])}
        return {"kind": self.kind} | self.model_dump(mode="json", exclude=left_out, exclude_defaults=True)

    def plays_like(self, other: "Entry") -> bool:
        """Whether the two differ in their numbers and words at most."""
        return self._mechanics() == other._mechanics()

    def _mechanics(self) -> tuple[object, ...]:
        steps = [(step.name, name) for step, name in self.steps("")]
        numbers = [number is None for number in (self.copies, self.price, self.amount)]
        return self.kind, self.element, self.proof, self.costs_a_card, self.replaces, steps, numbers


class CardFile(Strict):
    title: str
    designers: str
    emoji: str
    pitch: str
    verbs: tuple[str, ...] = ()  # of the moves that are no entry's
    fixed: tuple[str, ...] = ()  # the entries that the rules' code knows by name
    head_start: HeadStart | None = None
    house: dict[str, HouseRule]
    tables: dict[str, NumberTable]
    kinds: dict[str, KindRule] = {}
    steps: dict[str, StepRule] = {}
    cards: dict[str, Entry]
    combos: dict[str, Entry] = {}
    beats: dict[str, tuple[str, ...]] = {}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return self.cards | self.combos

    @cached_property
    def aliases(self) -> dict[str, str]:
        """Printed names, and a printed Striker's name without its element."""
        names = {entry.name: key for key, entry in self.entries.items()}
        strikers = [key for key, card in self.cards.items() if card.kind == "striker" and not card.invented]
        return names | {key.partition("-")[2]: key for key in strikers if "-" in key}

    @property
    def card_names(self) -> Vocabulary:
        return self._vocabulary(marked("card"), lambda: self.cards)

    @property
    def entry_names(self) -> Vocabulary:
        return self._vocabulary(marked("card or combo"), lambda: self.entries)

    @property
    def move_names(self) -> Vocabulary:
        return self._vocabulary("move", self._move_verbs)

    def _move_verbs(self) -> list[str]:
        kinds = [name for name, kind in self.kinds.items() if kind.verb]
        return [*self.verbs, *(key for key, entry in self.entries.items() if entry.kind in kinds)]

    @cached_property
    def _vocabularies(self) -> dict[tuple[str, str], Vocabulary]:
        return {}

    def _vocabulary(self, what: str, names: Callable[[], Iterable[str]]) -> Vocabulary:
        """It knows the reader's names too. Where one is another card's in English, English wins."""
        key = what, current_language()
        if key not in self._vocabularies:
            local = {self.name(entry): entry for entry in self.entries}
            spellings = {verb.replace("defence", "defense"): verb for verb in self.verbs}
            self._vocabularies[key] = Vocabulary(what, names(), local | spellings | self.aliases)
        return self._vocabularies[key]

    def name(self, key: str) -> str:
        """Of a card or a combo, in the reader's language, and safe to put in a message."""
        entry = self.entries[key]
        return _plain(entry.name if entry.invented else tr(entry.name))

    def defaults(self, table: str) -> dict[str, int]:
        found: dict[str, int] = {}
        for key, entry in self.entries.items():
            found |= entry.numbers(key, table)
        return found | self.tables[table].defaults

    def limits(self, table: str) -> dict[str, tuple[int, int]]:
        """Every name that a table can set, with its range."""
        spec = self.tables[table]
        found = dict.fromkeys([*self.defaults(table), *spec.names], spec.range)
        for key, entry in self.entries.items() if table == "amounts" else ():
            for step, name in entry.steps(key):
                if name:
                    found[name] = self.steps[step.name].range or spec.range
        return found | spec.ranges

    def label(self, table: str, name: str) -> str:
        """What players call one number of a table."""
        if name in self.entries:
            return self.name(name)
        if name in self.tables[table].labels:
            return tr(self.tables[table].labels[name].label)
        for key, entry in self.entries.items():
            for step, amount in entry.steps(key):
                if amount == name:
                    return f"{self.name(key)} ({tr(self.steps[step.name].label)})"
        return name

    def replaced(self, entries: Mapping[str, Entry], **fields: object) -> "CardFile":
        """The same game with other entries. Unlike `model_copy`, this leaves the caches behind."""
        cards = {key: entry for key, entry in entries.items() if entry.kind != "combo"}
        combos = {key: entry for key, entry in entries.items() if entry.kind == "combo"}
        kept = {name: getattr(self, name) for name in CardFile.model_fields}
        return CardFile.model_validate(kept | {"cards": cards, "combos": combos} | fields)


def set_card_folder(game: str, folder: Traversable) -> None:
    _FOLDERS[game] = folder


def card_folder(game: str) -> Traversable:
    """Where a game's card file and editions are."""
    return _FOLDERS.get(game, CARDS)


def read_card_file(text: str) -> CardFile:
    return CardFile.model_validate(tomllib.loads(text))


@cache
def load_card_file(game: str) -> CardFile:
    """Today's printed cards. A game in play has its own, in `Rules.card_file`."""
    return read_card_file((card_folder(game) / f"{game}.toml").read_text("utf-8"))
