"""A half-made move, and how moves and steps are written into a button's id.

Cards are written as one character each, and targets as seat numbers. Whatever comes back is checked afresh.

!attack.1.2           a whole answer: its verb, its cards and its targets
devour   devour.1     a step: an action, and an action with its cards
ignite*11             a step: an action with some of its cards
<devour               Back to that step
>2>devour             page 2 of that step's buttons
"""

import re
import string
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cachetools import LRUCache, cached

from data.errors import Refusal
from engine.core.game import View
from engine.core.moves import Move
from engine.language import tr
from engine.rules.resolved import Rules

BACK = "<"

_DIGITS = string.digits + string.ascii_letters
_MOVE = re.compile(r"!([a-z0-9-]{1,24})\.(\w{0,16})\.([0-9]{0,2})")
_STEP = re.compile(r"(?:<|>([0-9]{1,2})>)?([a-z0-9-]{0,24})(?:([.*])(\w{0,16}))?")


class BadControl(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("That control is not one of this table’s. Press My hand for fresh ones."))


@dataclass(frozen=True, slots=True)
class Step:
    """How far a player has narrowed down their move. It decides which buttons the panel shows.

    First comes the action, then its cards, and last its target. Nothing is spent before the end.
    """

    verb: str = ""
    cards: tuple[str, ...] | None = None  # None until all have been chosen
    gathered: tuple[str, ...] = ()  # the cards chosen so far
    page: int = 0  # of buttons, if one message cannot hold them all

    def matches(self, legal: Iterable[Move]) -> list[Move]:
        moves = [move for move in legal if move.verb == self.verb and self.cards in (None, move.cards)]
        for card, copies in Counter(self.gathered).items():
            moves = [move for move in moves if move.cards.count(card) >= copies]
        return moves


START = Step()


class Decision(NamedTuple):
    """A player's whole answer: one move, or a move for each card of a choice."""

    moves: Sequence[Move]


@cached(LRUCache(256))
def _codes(rules: Rules) -> dict[str, str]:
    """One character a card, since an id holds 100 at most. Invented cards follow the printed ones."""
    return dict(zip(rules.card_file.cards, _DIGITS, strict=False))


def write_cards(rules: Rules, cards: Iterable[str]) -> str:
    return "".join(map(_codes(rules).__getitem__, cards))


def read_cards(rules: Rules, written: Iterable[str]) -> tuple[str, ...]:
    cards = {code: card for card, code in _codes(rules).items()}
    try:
        return tuple(sorted(cards[code] for code in written))
    except KeyError:
        raise BadControl from None


def write_move(rules: Rules, move: Move) -> str:
    return f"!{move.verb}.{write_cards(rules, move.cards)}.{''.join(map(str, move.targets))}"


def write_step(rules: Rules, step: Step) -> str:
    if step.cards is not None:
        return f"{step.verb}.{write_cards(rules, step.cards)}"
    return f"{step.verb}*{write_cards(rules, step.gathered)}" if step.gathered else step.verb


def write_page(rules: Rules, step: Step, page: int) -> str:
    return f">{page}>{write_step(rules, step)}"


def read_step(view: View, written: str) -> Move | Step:
    assert view.seat is not None
    if found := _MOVE.fullmatch(written):
        return Move(view.seat, found[1], read_cards(view.rules, found[2]), tuple(map(int, found[3])))
    if not (found := _STEP.fullmatch(written)):
        raise BadControl
    page, verb, cards = int(found[1] or 0), found[2], read_cards(view.rules, found[4] or "")
    return Step(verb, cards, page=page) if found[3] == "." else Step(verb, gathered=cards, page=page)


def write_gathered(rules: Rules, cards: Iterable[str]) -> str:
    """A count for each kind of card, which stays short however many were picked."""
    copies = Counter(cards)
    return "".join(_DIGITS[copies[card]] for card in _codes(rules)).rstrip("0")


def read_gathered(rules: Rules, written: str) -> tuple[str, ...]:
    if len(written) > len(_codes(rules)) or not set(written) <= set(_DIGITS):
        raise BadControl
    counts = zip(_codes(rules), written, strict=False)
    return tuple(card for card, digit in counts for _ in range(_DIGITS.index(digit)))
