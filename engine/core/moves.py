"""Moves, and the notation that records and the database keep them in."""

import re
from typing import NamedTuple

from data.errors import Refusal
from engine.rules.names import Vocabulary, quoted

_SEAT = re.compile(r"[0-9]{1,2}")
_LONGEST_MOVE = 200


class IllegalMove(Refusal):
    """The rules do not allow this move now."""


class Move(NamedTuple):
    """One action by one seat. As a string, it is the notation of records and of the database."""

    seat: int
    verb: str
    cards: tuple[str, ...] = ()  # in alphabetical order
    targets: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join([str(self.seat), self.verb, *self.cards, *(f"@{seat}" for seat in self.targets)])

    def __repr__(self) -> str:
        return f"<{self}>"


def read_move(text: str, verbs: Vocabulary, cards: Vocabulary) -> Move:
    """Read `SEAT VERB [CARD ...] [@SEAT ...]`, forgiving case, spacing and the order of cards."""
    if len(text) > _LONGEST_MOVE:
        raise IllegalMove(f"A move has at most {_LONGEST_MOVE} characters.")
    head, *targets = (part.strip() for part in text.split("@"))
    words = head.replace(",", " ").split()
    if len(words) < 2 or not _SEAT.fullmatch(words[0]):
        raise IllegalMove("A move is written SEAT VERB [CARD ...] [@SEAT ...], as in 0 attack fire @1.")
    for target in targets:
        if not _SEAT.fullmatch(target):
            raise IllegalMove(f"{quoted('@' + target)} is not a seat; targets come last, as in @1.")
    # As stored. Read word by word, so that no new card's name can be mistaken for two older ones.
    if words[1] in verbs and all(word in cards for word in words[2:]):
        return Move(int(words[0]), words[1], tuple(sorted(words[2:])), tuple(map(int, targets)))
    verb, rest = verbs.read_first(words[1:])
    named = []
    while rest:
        if _SEAT.fullmatch(rest[0]):
            raise IllegalMove(f"A target is written @{rest[0]}, and several cards are named one by one.")
        card, rest = cards.read_first(rest)
        named.append(card)
    return Move(int(words[0]), verb, tuple(sorted(named)), tuple(map(int, targets)))
