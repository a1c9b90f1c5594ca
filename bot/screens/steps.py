"""A move in the making, and how it travels inside a control. Whatever comes back is checked afresh."""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from data.errors import Refusal
from engine.core.cardfile import load_card_file
from engine.core.game import View
from engine.core.moves import Move

_DIGITS = string.digits + string.ascii_letters
_MOVE = re.compile(r"!([a-z-]{1,24})\.(\w{0,8})\.([0-9]{0,2})")
_PATH = re.compile(r"([a-z-]{0,24})(?:\.(\w{0,8}))?")


class BadControl(Refusal):
    def __init__(self) -> None:
        super().__init__("That control is not one of this table’s. Press My hand for fresh ones.")


@dataclass(frozen=True, slots=True)
class Step:
    """An action and perhaps its cards; or else the cards gathered so far for a long choice."""

    verb: str = ""
    cards: tuple[str, ...] | None = None
    gathered: tuple[str, ...] = ()
    page: int = 0

    def matches(self, legal: Iterable[Move]) -> list[Move]:
        return [move for move in legal if move.verb == self.verb and self.cards in (None, move.cards)]


START = Step()


@cache
def _codes(game: str) -> dict[str, str]:
    """One character a card, since a control holds 100 at most."""
    return dict(zip(load_card_file(game).cards, _DIGITS, strict=False))


def write_cards(game: str, cards: Iterable[str]) -> str:
    codes = _codes(game)
    return "".join(codes[card] for card in cards)


def read_cards(game: str, written: Iterable[str]) -> tuple[str, ...]:
    cards = {code: card for card, code in _codes(game).items()}
    try:
        return tuple(sorted(cards[code] for code in written))
    except KeyError:
        raise BadControl from None


def write_step(game: str, step: Step, matches: Sequence[Move] = ()) -> str:
    """The whole move if the step leaves only one, or else the step."""
    if len(matches) == 1:
        (move,) = matches
        return f"!{move.verb}.{write_cards(game, move.cards)}.{''.join(map(str, move.targets))}"
    return step.verb if step.cards is None else f"{step.verb}.{write_cards(game, step.cards)}"


def read_step(view: View, written: str) -> Move | Step:
    assert view.seat is not None
    game = view.rules.game
    if found := _MOVE.fullmatch(written):
        return Move(view.seat, found[1], read_cards(game, found[2]), tuple(map(int, found[3])))
    if found := _PATH.fullmatch(written):
        return Step(found[1], None if found[2] is None else read_cards(game, found[2]))
    raise BadControl


def write_gathered(game: str, cards: Iterable[str]) -> str:
    """A count for each kind of card, which is short however many were picked."""
    copies = Counter(cards)
    return "".join(_DIGITS[copies[card]] for card in _codes(game)).rstrip("0")


def read_gathered(game: str, written: str) -> tuple[str, ...]:
    if len(written) > len(_codes(game)) or not set(written) <= set(_DIGITS):
        raise BadControl
    counts = zip(_codes(game), written, strict=False)
    return tuple(card for card, digit in counts for _ in range(_DIGITS.index(digit)))
