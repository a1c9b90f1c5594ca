"""What a seat can know of hidden cards from the events that it has seen. It never guesses."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.core.events import HIDDEN, Event
from engine.games.cyclemental.rules.pieces import PICKED, QI
from engine.games.cyclemental.rules.view import CyclementalView


@dataclass(slots=True)
class Sighting:
    """One card, and the seats of which one is sure to hold it."""

    card: str
    holders: set[int]


@dataclass(slots=True)
class Memory:
    """Where one seat knows cards to be, which `imagine` and `reflect` make use of."""

    players: int
    sightings: list[Sighting] = field(default_factory=list)
    top: list[str] = field(default_factory=list)  # of the deck, top first, as a Calibrate left it
    placed: int = 0  # how many cards the latest Calibrate has put back
    attack: Event[str] | None = None  # the open attack. No event says when its card goes back to the hand

    def note(self, event: Event[str]) -> None:
        seat, cards = event.seat, event.cards
        match event.kind:
            case "play":
                if event.amount == 1:
                    self.return_attack()
                self._lose(seat, cards)
                if event.verb == "attack":
                    self.attack = event
            case "cancel" if event.verb == "attack":
                self.attack = None
            case "mark-due":
                self.return_attack()
            case "discard":
                if event.verb == "end":
                    self.return_attack()
                self._lose(seat, cards)
            case "give":
                self._hand_over(seat, event.targets[0], cards)
            case "take" if event.targets:
                self._hand_over(event.targets[0], seat, cards)
            case "take" | "keep":
                self._gain(seat, cards)
            case "draw":
                self._draw(event)
            case "look":
                self.top = [] if HIDDEN in cards else [*cards, *self.top[len(cards) :]]
                self.placed = 0
            case "order" if cards[0] in self.top[self.placed :]:
                self.top.insert(self.placed, self.top.pop(self.top.index(cards[0], self.placed)))
                self.placed += 1
            case "swap":
                trade = {seat: event.targets[0], event.targets[0]: seat}
                for sighting in self.sightings:
                    sighting.holders = {trade.get(holder, holder) for holder in sighting.holders}
            case "redeal":
                for sighting in self.sightings:
                    sighting.holders = set(range(self.players))
            case "peek" if HIDDEN not in cards:
                self.see_hand(event.targets[0], cards)
            case "reveal" | "hand" if HIDDEN not in cards:
                self.see_hand(seat, cards)

    def return_attack(self) -> None:
        if self.attack:
            self._gain(self.attack.seat, self.attack.cards)
            self.attack = None

    def see_hand(self, seat: int, cards: tuple[str, ...]) -> None:
        self._lose(seat, cards)
        for sighting in self.sightings:
            sighting.holders.discard(seat)
        self.sightings = [sighting for sighting in self.sightings if sighting.holders]
        self._gain(seat, cards)

    def _draw(self, event: Event[str]) -> None:
        cards = event.cards
        if event.amount != PICKED:
            known, self.top = self.top[: len(cards)], self.top[len(cards) :]
            self._gain(event.seat, known if HIDDEN in cards else cards)
            return
        self._gain(event.seat, cards)
        for card in cards:
            if card in self.top:
                self.top.remove(card)

    def _hand_over(self, giver: int, receiver: int, cards: tuple[str, ...]) -> None:
        if HIDDEN not in cards:
            self._lose(giver, cards)
            self._gain(receiver, cards)
            return
        for sighting in self.sightings:
            if giver in sighting.holders:
                sighting.holders.add(receiver)

    def _gain(self, seat: int, cards: Iterable[str]) -> None:
        self.sightings += [Sighting(card, {seat}) for card in cards if card not in (QI, HIDDEN)]

    def _lose(self, seat: int, cards: Iterable[str]) -> None:
        for card in cards:
            alike = [found for found in self.sightings if found.card == card and seat in found.holders]
            if alike:
                gone = min(alike, key=lambda found: len(found.holders))
                self.sightings.remove(gone)
                # It may have been any of the copies, so the others could be wherever this one could.
                for found in alike:
                    found.holders |= gone.holders


def recall(view: CyclementalView) -> Memory:
    """The memory of a seat, from its view with all events so far. Its own hand is left out."""
    assert view.seat is not None
    memory = Memory(view.players)
    for event in view.events:
        memory.note(event)
    if not view.chain:
        memory.return_attack()
    if view.choice and view.choice.source == "shown":
        memory.see_hand(view.choice.other, view.shown)
    memory.see_hand(view.seat, view.hand)
    memory.sightings = [sighting for sighting in memory.sightings if view.seat not in sighting.holders]
    return memory
