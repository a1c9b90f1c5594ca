"""A game's card file: its cards, combos, house rules and the ranges that their numbers may take."""

import tomllib
from functools import cache, cached_property

from pydantic import BaseModel, ConfigDict

from data.files import card_file
from engine.core.names import Vocabulary
from engine.language import tr


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class HouseRule(_Strict):
    label: str
    help: str
    default: bool | int
    range: tuple[int, int] | None = None  # None for a switch


class NumberTable(_Strict):
    """Numbers by name, such as the copies of each card."""

    label: str
    range: tuple[int, int]
    ranges: dict[str, tuple[int, int]] = {}
    defaults: dict[str, int] = {}
    names: tuple[str, ...] = ()  # these may be set, and have no default


class Entry(_Strict):
    """A card or a combo."""

    name: str
    emoji: str
    brief: str
    text: str
    kind: str = "combo"
    element: str | None = None
    proof: str | None = None
    copies: int | None = None
    price: int | None = None
    amount: int | None = None


class CardFile(_Strict):
    title: str
    designers: str
    emoji: str
    pitch: str
    house: dict[str, HouseRule]
    tables: dict[str, NumberTable]
    cards: dict[str, Entry]
    combos: dict[str, Entry] = {}
    beats: dict[str, tuple[str, ...]] = {}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return self.cards | self.combos

    @cached_property
    def aliases(self) -> dict[str, str]:
        """Printed names, and a Striker's name without its element."""
        printed = {entry.name: key for key, entry in self.entries.items()}
        strikers = {key.partition("-")[2]: key for key, card in self.cards.items() if card.kind == "striker"}
        return printed | strikers

    @cached_property
    def card_names(self) -> Vocabulary:
        return Vocabulary("card", self.cards, self.aliases)

    @cached_property
    def entry_names(self) -> Vocabulary:
        return Vocabulary("card or combo", self.entries, self.aliases)

    def name(self, key: str) -> str:
        """Of a card or a combo, in the reader's language."""
        return tr(self.entries[key].name)

    def defaults(self, table: str) -> dict[str, int]:
        field = {"copies": "copies", "prices": "price", "amounts": "amount"}.get(table, "")
        printed = {key: getattr(entry, field, None) for key, entry in self.entries.items()}
        return {key: value for key, value in printed.items() if value is not None} | self.tables[
            table
        ].defaults


@cache
def load_card_file(game: str) -> CardFile:
    return CardFile.model_validate(tomllib.loads(card_file(game)))
