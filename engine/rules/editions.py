"""Editions: frozen copies of a card file, one for each rules version.

A stored game is replayed from its edition, so editing the card file cannot change it. Stored rules name
their version and hold every number. If the card file differed from the edition in any other way when
the game began, they list those differences under `printed`.
"""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources.abc import Traversable

from pydantic import Field, ValidationError

from data.errors import Refusal
from engine.language import tr
from engine.rules.card_file import CardFile, card_folder, load_card_file
from engine.rules.checks import BadRules, one_line
from engine.rules.effects import read_effect
from engine.rules.entry import Entry, Step, Strict
from engine.rules.names import quoted
from engine.rules.new_cards import KEY, LONGEST_NAME
from engine.rules.text_files import describe

_MOST_CHANGES = 12
_FIELDS = ("element", "proof", "copies", "price", "amount", "effect", "costs_a_card")


class Printed(Strict):
    """How a card file differs from an edition. An entry of None was taken out."""

    entries: dict[str, Entry | None] = Field(default_factory=dict)
    beats: dict[str, tuple[str, ...]] | None = None


class _Edition(Strict):
    """The contents of an edition file."""

    house: dict[str, bool | int]
    tables: dict[str, dict[str, int]]  # the numbers that are no entry's
    beats: dict[str, tuple[str, ...]]
    entries: dict[str, Entry]


def edition_name(game: str, version: int) -> str:
    return f"{game}-{version}.json"


def require_edition(game: str, folder: Traversable, version: int) -> None:
    """Refuse a game whose stored games would change whenever its card file does."""
    name = edition_name(game, version)
    if not (folder / "editions" / name).is_file():
        raise BadRules(
            f"The game {game} has no frozen edition, editions/{name}. "
            f"Make it with: python -m tools.edition {folder / f'{game}.toml'}"
        )


def edition_text(cards: CardFile) -> str:
    """A card file's numbers and mechanics, as the JSON of an edition."""
    frozen = {
        "house": {name: rule.default for name, rule in cards.house.items()},
        "tables": {name: table.defaults for name, table in cards.tables.items() if table.defaults},
        "beats": cards.beats,
        "entries": {key: entry.definition() for key, entry in cards.entries.items()},
    }
    return json.dumps(frozen, ensure_ascii=False, indent=1) + "\n"


@cache
def _edition(game: str, version: int) -> _Edition:
    file = card_folder(game) / "editions" / edition_name(game, version)
    if not file.is_file():
        raise BadRules(f"The game {game} has no edition for rules version {version}.")
    return _Edition.model_validate_json(file.read_text("utf-8"))


def edition(game: str, version: int, printed: Printed) -> CardFile:
    """The card file of that version, in today's words wherever a card still plays as it did.

    A house rule that was added since is off by default.
    """
    today, then = load_card_file(game), _edition(game, version)
    entries = {
        key: _reworded(entry, today.entries.get(key))
        for key, entry in (then.entries | printed.entries).items()
        if entry
    }
    house = {
        name: rule.model_copy(update={"default": then.house.get(name, type(rule.default)())})
        for name, rule in today.house.items()
    }
    tables = {
        name: table.model_copy(update={"defaults": table.defaults | then.tables.get(name, {})})
        for name, table in today.tables.items()
    }
    return today.replaced(entries, house=house, tables=tables, beats=printed.beats or then.beats)


def _reworded(entry: Entry, today: Entry | None) -> Entry:
    if today and today.plays_like(entry):
        words = today.model_dump(include={"name", "emoji", "brief", "text"})
        return entry.model_copy(update=words)
    return entry


def knows_house_rule(game: str, version: int, name: str) -> bool:
    return name in _edition(game, version).house


def differences(game: str, version: int, cards: CardFile) -> dict[str, object]:
    """What stored rules must hold under `printed` to give these cards again."""
    then = _edition(game, version)
    entries: dict[str, object] = {key: None for key in then.entries if key not in cards.entries}
    for key, entry in cards.entries.items():
        if key not in then.entries or not entry.plays_like(then.entries[key]):
            entries[key] = entry.definition()
    found = {"entries": entries, "beats": cards.beats if cards.beats != then.beats else None}
    return {name: value for name, value in found.items() if value}


def read_printed(game: str, version: int, given: object) -> Printed:
    """The `printed` of a record, which anyone may have edited."""
    try:
        printed = Printed.model_validate(given)
    except ValidationError as error:
        raise BadRules(describe(error, "printed")) from None
    cards = edition(game, version, Printed())
    elements = set(cards.beats)
    beats = printed.beats or cards.beats
    if set(beats) != elements or not all(elements.issuperset(beaten) for beaten in beats.values()):
        raise _unplayable("beats")
    if sum(key not in cards.entries for key in printed.entries) > _MOST_CHANGES:
        raise _unplayable("entries")
    for key, entry in printed.entries.items():
        known = cards.entries.get(key)
        if (
            not KEY.fullmatch(key)
            or key in (*cards.fixed, *cards.verbs)
            or (known and known.kind not in cards.kinds)
        ):
            raise _unplayable(key)
        if entry and not _is_playable(key, entry, cards):
            raise _unplayable(key)
    return printed


def _unplayable(key: str) -> BadRules:
    return BadRules(tr("printed: this bot cannot play {name} as it is defined here.", name=quoted(key)))


def _is_playable(key: str, entry: Entry, cards: CardFile) -> bool:
    kind = cards.kinds.get(entry.kind)
    if (
        not kind
        or entry.brief
        or entry.text
        or entry.flavour
        or entry.invented
        or any(map(str.isascii, entry.emoji))
    ):
        return False
    present = {field for field in _FIELDS if getattr(entry, field) != Entry.model_fields[field].default}
    present |= {"element"} if entry.mix else set()
    numbers: Mapping[str, int | None] = {"copies": entry.copies, "prices": entry.price}
    try:
        if entry.effect and read_effect(entry.effect, entry.kind, cards) != list(entry.effect):
            return False
    except Refusal:
        return False
    numbered = sum(bool(Step.read(step).amount) for step in entry.effect)
    return (
        set(kind.needs) <= present <= {*kind.needs, *kind.allows}
        and {*entry.elements, *entry.mix, entry.proof} <= {None, *cards.beats}
        and len(set(entry.elements)) == len(entry.elements)
        and (not entry.mix or (min(entry.mix.values()) > 0 and sum(entry.mix.values()) == entry.price))
        and entry.name == one_line("name", entry.name)[:LONGEST_NAME]
        and len(entry.emoji) <= LONGEST_NAME
        and len(entry.amounts) in (0, numbered)
        and all(name.startswith(key) for name in entry.amounts)
        and all(
            number is None or cards.tables[table].range[0] <= number <= cards.tables[table].range[1]
            for table, number in numbers.items()
        )
    )
