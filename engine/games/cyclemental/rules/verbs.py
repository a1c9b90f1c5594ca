"""The verbs that every effect is made of: draw, give, discard and take."""

from bisect import insort
from collections.abc import Iterable

from engine.core.events import Event
from engine.core.game import PLAYERS, Phase
from engine.games.cyclemental.rules.pieces import NOBODY, PICKED, QI, Choice
from engine.games.cyclemental.rules.tableau import Tableau
from engine.games.shared.shuffle import shuffled

DISCARDING = Choice("discard", "hand")
_GIVING = [Choice("give", "hand", receiver) for receiver in range(PLAYERS[-1])]


def ask(state: Tableau, phase: Phase, seats: tuple[int, ...]) -> None:
    state.question += 1
    state.phase = phase
    state.asked = state.waiting = seats


def receive(state: Tableau, seat: int, cards: Iterable[str]) -> None:
    for card in cards:
        if card == QI:
            state.qi[seat] += 1
        else:
            insort(state.hands[seat], card)


def to_pile(state: Tableau, cards: Iterable[str]) -> None:
    for card in cards:
        insort(state.discard, card)


def shuffle(state: Tableau, cards: Iterable[str]) -> list[str]:
    state.shuffles += 1
    return shuffled(cards, state.seed, state.shuffles)


def stock(state: Tableau, needed: int) -> None:
    """Put the shuffled pile beneath a deck that is too short."""
    if len(state.deck) < needed and state.discard:
        state.deck[:0] = shuffle(state, state.discard)
        state.discard = []
        state.events.append(Event("reshuffle", NOBODY))


def draw(state: Tableau, seat: int, amount: int, cause: str) -> None:
    deck = state.deck
    if len(deck) < amount:
        stock(state, amount)
    cards: tuple[str, ...]
    if amount == 1 and deck and deck[-1] != QI:  # as nearly every turn ends
        cards = (deck.pop(),)
        insort(state.hands[seat], cards[0])
    else:
        cards = tuple(deck[: -amount - 1 : -1])
        del deck[-amount:]
        receive(state, seat, cards)
    state.events.append(Event("draw", seat, cards, cause, (), 0, (seat,)))


def give(state: Tableau, giver: int, receiver: int, amount: int) -> None:
    """The giver chooses; Qi only makes up what the other cards cannot."""
    hand = state.hands[giver]
    if 0 < amount < len(hand):
        state.choice, state.owed = _GIVING[receiver], {giver: amount}
        ask(state, "choice", (giver,))
    elif amount > 0 or not hand:
        qi = min(amount - len(hand), state.qi[giver])
        hand_over(state, giver, receiver, (*hand, *[QI] * qi))


def at_random(state: Tableau, seat: int, amount: int) -> tuple[str, ...]:
    """So many cards of a hand, picked by the game's seed, or all that it has. They stay in the hand."""
    hand = state.hands[seat]
    return tuple(sorted(shuffle(state, hand)[:amount]) if amount < len(hand) else hand)


def hand_over(state: Tableau, giver: int, receiver: int, cards: tuple[str, ...]) -> None:
    for card in cards:
        if card == QI:
            state.qi[giver] -= 1
            state.qi[receiver] += 1
        else:
            state.hands[giver].remove(card)
            insort(state.hands[receiver], card)
    state.events.append(Event("give", giver, cards, state.chain[-1].verb, (receiver,), 0, (giver, receiver)))


def pick(state: Tableau, choice: Choice, amounts: dict[int, int]) -> None:
    """Ask each seat for its cards, unless it must pick all that there are."""
    state.choice = choice
    state.owed = owed = {}
    for seat, amount in amounts.items():
        options = state.options(seat)
        if amount >= len(options):
            if options:
                picked(state, seat, tuple(options))
        elif amount > 0:
            owed[seat] = amount
    if owed:
        ask(state, "choice", tuple(owed))
    else:
        state.choice = None


def picked(state: Tableau, seat: int, cards: tuple[str, ...]) -> None:
    """Move cards as the open choice says."""
    choice = state.choice
    assert choice
    if choice.verb == "give":
        hand_over(state, seat, choice.other, cards)
        return
    cause = state.chain[-1].verb if state.chain else "end"
    if choice.verb == "discard":
        discard(state, seat, cards, cause)
    elif choice.source == "deck":
        for card in cards:
            lift(state, card)
        receive(state, seat, cards)
        state.events.append(Event("draw", seat, cards, cause, amount=PICKED, audience=(seat,)))
    else:
        source = state.options(seat)
        for card in cards:
            source.remove(card)
        receive(state, seat, cards)
        state.events.append(
            Event("take", seat, cards, cause, () if choice.other == NOBODY else (choice.other,))
        )


def discard(state: Tableau, seat: int, cards: tuple[str, ...], cause: str) -> None:
    for card in cards:
        state.hands[seat].remove(card)
    to_pile(state, cards)
    state.events.append(Event("discard", seat, cards, cause))


def lift(state: Tableau, card: str) -> None:
    """Take one of the cards that a Calibrate is looking at out of the deck."""
    index = len(state.deck) - state.placed - 1
    while state.deck[index] != card:
        index -= 1
    del state.deck[index]
    state.looking -= 1
