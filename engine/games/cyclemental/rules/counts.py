"""A play's effect in numbers of cards, which is all that is known of it beforehand."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.games.cyclemental.rules.pieces import NOBODY

ChangeKind = Literal[
    "give",  # the seat gives `other` its cards and Qi
    "discard",
    "draw",
    "retrieve",  # from the pile
    "steal",  # the seat takes from the shown hand of `other`
    "peek",  # the seat alone sees the hand of `other`
    "swap",  # with `other`
    "freeze",  # cards: 1 if it is this very turn that the seat loses
    "quicksand",
    "swallow",  # the seat's attack sinks into the Quicksand of `other`
    "look",
    "pick",  # among the cards looked at
    "redeal",
    "level",  # cards: the size that larger hands are discarded down to
]


class Change(NamedTuple):
    """What one step would do."""

    kind: ChangeKind
    seat: int
    other: int = NOBODY
    cards: int = 0
    qi: int = 0
    left: int = 0  # in the hand that gives or discards, or of the cards looked at
    shifts: tuple[int, ...] = ()  # what each hand gains, where whole hands change
    turns: int = 0  # if above 0, it happens not now but as each of this many turns starts
    random: bool = False  # the seed picks the cards


@dataclass(slots=True)
class PublicCounts:
    """The public counts, which each step of a forecast changes for the next."""

    players: int
    hands: list[int]
    qi: list[int]
    deck: int
    pile: int
    qi_counts: bool
    unstarted: int  # the seat on turn if it has not acted yet, or else NOBODY
    looking: int = 0

    def copy(self) -> "PublicCounts":
        return replace(self, hands=self.hands[:], qi=self.qi[:])

    def cards(self, seat: int) -> int:
        return self.hands[seat]

    def size(self, seat: int) -> int:
        return self.hands[seat] + self.qi[seat] * self.qi_counts

    def stock(self, wanted: int) -> int:
        """How many of those the deck can supply, refilled if need be."""
        if self.deck < wanted:
            self.deck, self.pile = self.deck + self.pile, 0
        return min(wanted, self.deck)

    def give(self, giver: int, receiver: int, amount: int) -> Change:
        hands = self.hands
        cards, qi = amount, 0
        if amount > hands[giver]:
            cards, qi = hands[giver], min(amount - hands[giver], self.qi[giver])
            self.qi[giver] -= qi
            self.qi[receiver] += qi
        hands[giver] -= cards
        hands[receiver] += cards
        return Change("give", giver, receiver, cards, qi, hands[giver])

    def become(self, hands: list[int]) -> tuple[int, ...]:
        shifts = tuple(new - old for new, old in zip(hands, self.hands, strict=True))
        self.hands = hands
        return shifts
