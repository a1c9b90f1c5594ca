"""A move in the making, and how it travels inside a control. Whatever comes back is checked afresh.

!attack.1.2           a whole move: its verb, a character a card, and its targets
!pass..+give.3.       an answer, and the choice that it leads to
devour   devour.1     an action, and an action with its cards
ignite*11             an action with some of its cards
"""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from data.errors import Refusal
from engine.core.game import View
from engine.core.moves import Move
from engine.language import tr
from engine.rules.resolved import Rules

# Where a button was. One on the bar is known by its verb instead.
ABOVE, ANYWHERE = "^", "*"

_DIGITS = string.digits + string.ascii_letters
_MOVE = re.compile(r"([a-z0-9-]{1,24})\.(\w{0,8})\.([0-9]{0,2})")
_PATH = re.compile(r"([a-z0-9-]{0,24})(?:([.*])(\w{0,8}))?")


class BadControl(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("That control is not one of this table’s. Press My hand for fresh ones."))


@dataclass(frozen=True, slots=True)
class Step:
    """An action, with its cards or those gathered so far; or else the cards gathered for a long choice."""

    verb: str = ""
    cards: tuple[str, ...] | None = None
    gathered: tuple[str, ...] = ()
    page: int = 0
    # Where the button was that led here, which must now hold no move.
    thumb: str = field(default="", compare=False)

    def matches(self, legal: Iterable[Move]) -> list[Move]:
        moves = [move for move in legal if move.verb == self.verb and self.cards in (None, move.cards)]
        for card, copies in Counter(self.gathered).items():
            moves = [move for move in moves if move.cards.count(card) >= copies]
        return moves


START = Step()


class Decision(NamedTuple):
    moves: Sequence[Move]  # one, or all the cards of one choice
    then: Sequence[Move] = ()  # the choice that this answer leads to


@lru_cache(maxsize=256)
def _codes(rules: Rules) -> dict[str, str]:
    """One character a card, since a control holds 100 at most. Invented cards follow the printed ones."""
    return dict(zip(rules.card_file.cards, _DIGITS, strict=False))


def write_cards(rules: Rules, cards: Iterable[str]) -> str:
    return "".join(map(_codes(rules).__getitem__, cards))


def read_cards(rules: Rules, written: Iterable[str]) -> tuple[str, ...]:
    cards = {code: card for card, code in _codes(rules).items()}
    try:
        return tuple(sorted(cards[code] for code in written))
    except KeyError:
        raise BadControl from None


def write_move(rules: Rules, move: Move, then: Move | None = None) -> str:
    written = f"!{move.verb}.{write_cards(rules, move.cards)}.{''.join(map(str, move.targets))}"
    return f"{written}+{write_move(rules, then)[1:]}" if then else written


def write_step(rules: Rules, step: Step) -> str:
    if step.cards is not None:
        return f"{step.verb}.{write_cards(rules, step.cards)}"
    return f"{step.verb}*{write_cards(rules, step.gathered)}" if step.gathered else step.verb


def read_step(view: View, written: str) -> Decision | Step:
    if written.startswith("!"):
        moves = [_read_move(view, part) for part in written[1:].split("+", 1)]
        return Decision(moves[:1], moves[1:])
    if not (found := _PATH.fullmatch(written)):
        raise BadControl
    cards = read_cards(view.rules, found[3] or "")
    return Step(found[1], cards) if found[2] == "." else Step(found[1], gathered=cards)


def _read_move(view: View, written: str) -> Move:
    assert view.seat is not None
    if not (found := _MOVE.fullmatch(written)):
        raise BadControl
    return Move(view.seat, found[1], read_cards(view.rules, found[2]), tuple(map(int, found[3])))


def write_gathered(rules: Rules, cards: Iterable[str]) -> str:
    """A count for each kind of card, which is short however many were picked."""
    copies = Counter(cards)
    return "".join(_DIGITS[copies[card]] for card in _codes(rules)).rstrip("0")


def read_gathered(rules: Rules, written: str) -> tuple[str, ...]:
    if len(written) > len(_codes(rules)) or not set(written) <= set(_DIGITS):
        raise BadControl
    counts = zip(_codes(rules), written, strict=False)
    return tuple(card for card, digit in counts for _ in range(_DIGITS.index(digit)))
