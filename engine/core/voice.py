"""How events are put into words: whose names, for which reader."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engine.core.events import HIDDEN, Event
from engine.icons import card_icon
from engine.language import You, count_cards, listed, tr, trc, trn
from engine.rules.card_file import CardFile

_ONE_CARD_A_MOVE = ("give", "discard", "take")


@dataclass(frozen=True, slots=True)
class Voice:
    """Names the players and the cards for one reader. Narration and screens build sentences with it.

    English sentences are in the past tense, where "you" and a name take the same verb.
    """

    card_file: CardFile
    names: Sequence[str]
    reader: int | None = None
    emoji: bool = False

    def who(self, seat: int) -> str:
        # Translators: The reader as a label by itself, such as on their seat. Sentences have "is you"
        # variants.
        return You(trc("subject", "You")) if seat == self.reader else self.names[seat]

    def whom(self, seat: int) -> str:
        # Translators: The reader in a list of {names} or after an arrow. Sentences have "is you" variants.
        return You(trc("object", "you")) if seat == self.reader else self.names[seat]

    def whose(self, seat: int) -> str:
        # Translators: What {whose} holds. Where that is the reader, the "whose is you" variant is used.
        return You(tr("your")) if seat == self.reader else tr("{name}’s", name=self.names[seat])

    def card(self, key: str) -> str:
        name = self.card_file.name(key)
        # A no-break space keeps an emoji on the same line as its name.
        return f"{card_icon(self.card_file, key)}\N{NO-BREAK SPACE}{name}" if self.emoji else name

    def cards(self, cards: Iterable[str]) -> str:
        # Nearly every event has one card or none, and every redraw of every panel tells several.
        match cards := tuple(cards):
            case ():
                return tr("nothing")
            case (card,):
                return count_cards(1) if card == HIDDEN else self.card(card)
        copies = Counter(cards)
        hidden = copies.pop(HIDDEN, 0)
        parts = [self.card(card) + (f" ×{n}" if n > 1 else "") for card, n in copies.items()]
        if hidden:
            parts.append(trn("{n} other card", "{n} other cards", hidden) if parts else count_cards(hidden))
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
