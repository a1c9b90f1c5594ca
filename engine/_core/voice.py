"""How events are put into words: whose names, for which reader."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engine._core.cardfile import CardFile
from engine._core.events import HIDDEN, Event

_ONE_CARD_A_MOVE = ("give", "discard", "take")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def listed(parts: Iterable[str], word: str = "and") -> str:
    *most, last = list(parts) or ["nothing"]
    return f"{', '.join(most)} {word} {last}" if most else last


@dataclass(frozen=True, slots=True)
class Voice:
    """Sentences are in the past tense, where "you" and a name take the same verb."""

    card_file: CardFile
    names: Sequence[str]
    reader: int | None = None
    emoji: bool = False

    def who(self, seat: int) -> str:
        return "You" if seat == self.reader else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.reader else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.reader else f"{self.names[seat]}’s"

    def card(self, key: str) -> str:
        entry = self.card_file.entries[key]
        # A no-break space keeps an emoji on the same line as its name.
        return f"{entry.emoji}\N{NO-BREAK SPACE}{entry.name}" if self.emoji else entry.name

    def cards(self, cards: Iterable[str]) -> str:
        copies = Counter(cards)
        hidden = copies.pop(HIDDEN, 0)
        parts = [self.card(card) + (f" ×{n}" if n > 1 else "") for card, n in copies.items()]
        if hidden:
            parts.append(count(hidden, "other card" if parts else "card"))
        return listed(parts)


def merged(events: Iterable[Event[str]]) -> Iterator[Event[str]]:
    """Join the one-card moves of a single choice, so that it is told as one sentence."""
    held: Event[str] | None = None
    for event in events:
        if held and event.kind in _ONE_CARD_A_MOVE and event.showing(held.cards) == held:
            held = held.showing(held.cards + event.cards)
            continue
        if held:
            yield held
        held = event
    if held:
        yield held
