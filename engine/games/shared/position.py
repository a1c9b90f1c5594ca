"""What every game's positions share: hands, a deck, a pile and a seat on turn."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from engine.core.game import PLAYERS, BadPosition
from engine.rules.checks import named_once
from engine.rules.names import UnknownName, Vocabulary
from engine.rules.text_files import describe, exact_number

Count = Annotated[int, Field(ge=0, le=10_000), BeforeValidator(exact_number)]
Counts = Annotated[list[Count], Field(max_length=PLAYERS[-1], fail_fast=True)]
Cards = Annotated[list[str], Field(max_length=1200, fail_fast=True)]


class Position(BaseModel):
    """A record's starting position. Each game adds its own fields, and builds its state from it."""

    model_config = ConfigDict(extra="forbid")

    hands: Annotated[list[Cards], Field(min_length=PLAYERS[0], max_length=PLAYERS[-1])]
    deck: Cards = []
    discard: Cards = []
    turn: Count = 0

    @classmethod
    def read(cls, given: Mapping[str, object], cards: Vocabulary) -> Self:
        try:
            position = cls.model_validate(named_once(given, Vocabulary("position field", cls.model_fields)))
        except ValidationError as error:
            raise BadPosition(describe(error, "position")) from None
        position.hands = [read_cards("hands", hand, cards) for hand in position.hands]
        position.deck = read_cards("deck", position.deck, cards)
        position.discard = read_cards("discard", position.discard, cards)
        position.check_seats("turn", [position.turn])
        return position

    def check_seats(self, field: str, seats: Sequence[int]) -> None:
        for seat in seats:
            if seats.count(seat) > 1:
                raise BadPosition(f"position.{field}: this is a list of seats, and {seat} is in it twice.")
            if seat >= len(self.hands):
                raise BadPosition(f"position.{field}: seats run from 0 to {len(self.hands) - 1}, not {seat}.")


def read_cards(field: str, given: Iterable[str], cards: Vocabulary) -> list[str]:
    try:
        return [cards.read(card) for card in given]
    except UnknownName as unknown:
        raise BadPosition(f"position.{field}: {unknown}") from None
