"""A game's card file: its cards, combos, house rules and the ranges that their numbers may take."""
# ruff: noqa: RUF012 (pydantic copies mutable defaults)

import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources.abc import Traversable

from data.files import CARDS
from engine.language import current_language, marked, tr
from engine.rules.entry import Entry, Strict, Wording
from engine.rules.names import Vocabulary, fold

# A designer's words go into Markdown and into button labels. A backslash would escape markup in the first
# but be shown in the second, so markup is replaced by look-alike characters instead.
_LOOK_ALIKES = str.maketrans(
    {mark: chr(ord(mark) + 0xFEE0) for mark in "*_~`|\\<>[]@#/"}  # their full-width forms
)
_FOLDERS: dict[str, Traversable] = {}


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return name.translate(_LOOK_ALIKES)


class Labelled(Strict):
    label: str


class HouseRule(Labelled):
    """A number or a switch that a host can set."""

    help: str
    default: bool | int
    range: tuple[int, int] | None = None  # None for a switch


class HeadStart(Labelled):
    """What `head_start` gives a seat in this game."""

    range: tuple[int, int]


class NumberTable(Labelled):
    """Numbers by name, such as the copies of each card."""

    range: tuple[int, int]
    defaults: dict[str, int] = {}
    ranges: dict[str, tuple[int, int]] = {}
    labels: dict[str, Labelled] = {}  # for the names that are no entry's
    names: tuple[str, ...] = ()  # these may be set, and have no default


class StepRule(Wording):
    """One of the steps that effects are made of."""

    label: str = ""  # of its number
    range: tuple[int, int] | None = None  # None for a step that takes no number
    aim: str | None = None  # whom it targets. An effect's steps must agree
    later: Wording | None = None  # its words once the target has been named
    after: str | None = None  # the step that it must directly follow
    rivals: Wording | None = None  # its words with who = "rivals", if it may have that
    everyone: Wording | None = None
    delayed: Wording | None = None  # its words with `turns`, where the usual ones would be wrong
    lasts: bool = False  # whether it may have `turns`
    random: bool = False  # whether it may have `random`


class KindRule(Wording):
    """A kind of entry. Its wording, if any, goes around an `{effect}`."""

    needs: tuple[str, ...] = ()  # the fields that an entry must have
    allows: tuple[str, ...] = ()
    aim: str | None = None  # whom it targets before any step does
    verb: bool = False  # whether its key is the verb of its move
    emoji: str = ""  # of an invented one with no element
    inventable: bool = False  # whether a rules file may add one
    has_player: bool = True  # False for a card that takes effect without being played


class CardFile(Strict):
    """A game's cards, combos and house rules. `Rules` holds one, with any invented cards added."""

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
    conditions: dict[str, Wording] = {}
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
        """Names in English and in the reader's language. Where the two clash, English wins."""
        key = what, current_language()
        if key not in self._vocabularies:
            kept = [name for name in names() if name not in self._renamed]
            spellings = {verb.replace("defence", "defense"): verb for verb in self.verbs}
            self._vocabularies[key] = Vocabulary(what, kept, spellings | self.local_aliases() | self._renamed)
        return self._vocabularies[key]

    def local_aliases(self) -> dict[str, str]:
        """The aliases, with each entry's name in the reader's language."""
        return {self.name(key): key for key in self.entries} | self.aliases

    @cached_property
    def _renamed(self) -> dict[str, str]:
        """For each printed card whose name an invented one has taken, the key of the invented one."""
        new = {fold(entry.name): key for key, entry in self.entries.items() if entry.invented}
        printed = {key: fold(card.name) for key, card in self.cards.items() if not card.invented}
        return {key: new[name] for key, name in printed.items() if name in new}

    def name(self, key: str) -> str:
        """Of a card or a combo, in the reader's language, and safe to put in a message."""
        known = key, current_language()
        if known not in self._names:
            entry = self.entries[key]
            self._names[known] = _plain(entry.name if entry.invented else tr(entry.name))
        return self._names[known]

    @cached_property
    def _names(self) -> dict[tuple[str, str], str]:
        return {}

    def flavour(self, key: str) -> str:
        """The designer's own line on a card, or "". It is safe to put in a message."""
        return _plain(self.entries[key].flavour)

    def defaults(self, table: str) -> dict[str, int]:
        found: dict[str, int] = {}
        for key, entry in self.entries.items():
            found |= entry.numbers(key, table)
        return found | self.tables[table].defaults

    def limits(self, table: str) -> dict[str, tuple[int, int]]:
        """Every name that a table can set, with its range."""
        spec = self.tables[table]
        found = dict.fromkeys([*self.defaults(table), *spec.names], spec.range)
        for key, entry in self.entries.items():
            if table == "prices" and entry.mix:
                del found[key]  # a mixed price has several parts, and is set in its own definition
            for step, name in entry.steps(key) if table == "amounts" else ():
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
