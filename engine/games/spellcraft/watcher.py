"""What a playtest counts in a game of Spellcraft."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import add
from typing import Any, ClassVar

from engine.core.events import Event
from engine.core.moves import Move
from engine.core.tally import Tally
from engine.core.watcher import Breakdown, Figure, Row, Topic, Watcher
from engine.games.spellcraft.rules.state import SpellcraftState
from engine.rules.resolved import Rules


def _ultimate(card: str) -> str:
    return f"{card}-ultimate"


def _elements(rules: Rules) -> dict[str, str]:
    """The names of the element cards in the deck, by key."""
    cards = rules.card_file.cards
    return {key: card.name for key, card in cards.items() if card.kind == "element" and rules.copies[key]}


@lru_cache(maxsize=64)
def _damage_sources(rules: Rules) -> dict[str, str]:
    """The names of the cards, Ultimates and events that deal damage, by key."""
    cards, rows = rules.card_file.cards, _rows(rules)
    harmful = [
        key for key in cards if rules.copies[key] and any(s.name == "damage" for s in rules.effect(key))
    ]
    ultimates = {key: rows[key].name for key in map(_ultimate, harmful) if key in rows}
    return {key: cards[key].name for key in harmful} | ultimates


def _rows(rules: Rules) -> dict[str, Row]:
    names = _elements(rules)
    return {card: Row(name, "Single cards") for card, name in names.items()} | {
        _ultimate(card): Row(f"{name} Ultimate", "Ultimates")
        for card, name in names.items()
        if card != "energy" or rules.house["energy_ultimate"]
    }


class SpellcraftWatcher(Watcher):
    """Counts damage, shields, events and knockouts for the playtest report."""

    lead = "hit points plus shields"
    trial_copies = 2  # one card hardly shows in so long a game, and three would make an Ultimate
    figures = (
        Figure("first_out", "Turn on which the first player goes out"),
        Figure("first_out_waits", "Turns that the first one out must watch"),
        Figure("soaked", "Damage soaked by shields", "fraction"),
        Figure("healed", "Hit points healed a game"),
        Figure("discards", "Turns spent on a discard", "fraction"),
        Figure("events", "Cosmic events a game"),
        Figure("event_turns", "Turns under an event", "fraction"),
    )
    topics = (
        Topic(
            "The first player goes out around turn {first_out.value:.0f}.",
            ("The average is turn {first_out}.", "The others then play on for {first_out_waits} turns."),
        ),
        Topic(
            "Shields soak {soaked.value:.0%} of all damage.",
            (),
            "damage_sources",
            ("soaked", "Shields soaked no damage."),
        ),
        Topic(
            "A game sees {events.value:.1f} cosmic events.",
            ("They cover {event_turns} of its turns.",),
            if_none=("events", "No cosmic event came up."),
        ),
    )
    glossary: ClassVar[Mapping[str, str]] = {
        "Played": "Times a game, by all seats together. A discard is not a play.",
        "Countered": "The share of its hits that shields soaked in full.",
        "Dies in hand": "Of the copies dealt or drawn, the share still held when their player went out or "
        "the game ended. For an Ultimate, the share of those last hands that held one.",
    }

    def __init__(self, state: object) -> None:
        super().__init__(state)
        assert isinstance(state, SpellcraftState)
        self._state = state
        self._entered = [card for hand in state.hands for card in hand]
        self._last_hands: list[Sequence[str]] = []
        self._damage = dict.fromkeys(_damage_sources(state.rules), 0)
        self._knockouts = dict.fromkeys(_damage_sources(state.rules), 0)
        self._first_out = self._soaked = self._healed = self._discards = self._events = self._event_turns = 0

    @staticmethod
    def card_played(move: Move) -> str:
        return move.cards[0] if move.verb == "play" else move.verb

    @staticmethod
    def rows(rules: Rules) -> dict[str, Row]:
        return _rows(rules)

    @staticmethod
    def breakdowns(rules: Rules) -> list[Breakdown]:
        parts = _damage_sources(rules)
        return [
            Breakdown("damage_sources", "Where damage comes from", "all hit points lost", parts),
            Breakdown("knockouts", "What knocks players out", "all knockouts", parts),
        ]

    @staticmethod
    def rulings(rules: Rules) -> list[str]:
        house = rules.house
        return [
            f"Healing stops at {house['hit_points']} hit points."
            if house["heal_cap"]
            else "Healing can go past the starting hit points, without limit.",
            f"Energy has {'an' if house['energy_ultimate'] else 'no'} Ultimate.",
            f"An event turns once {house['cosmic_threshold']} cards have reached the pile, "
            "and lasts one round of the players still in.",
            "A Solar Flare boosts each card of a Fire Ultimate.",
            "A shield cracked during a Tectonic Shift is whole again afterwards.",
            "During a Black Hole, Water can still be discarded.",
            "The hand of a player who goes out joins the pile.",
        ]

    def see(self, move: Move, events: Sequence[Event[Any]], maker: str) -> None:
        row = source = ""  # what the move plays, and what dealt the latest damage
        if move.verb == "play":
            row = move.cards[0] if len(move.cards) == 1 else _ultimate(move.cards[0])
            self.plays.append((row, maker, move.seat))
        for event in events:
            kind = event.kind
            if kind == "draw":
                self._entered += event.cards
            elif kind == "turn":
                self._event_turns += self._state.event is not None
            elif kind == "hit":
                source = row
                self._damage[source] += event.amount
                self.exposed.append((row, maker))
                if not event.amount:
                    self.countered.append((row, maker))
            elif kind == "hurt":  # by an event, a lasting step or the player's own card
                source = event.cards[0] if len(event.cards) == 1 else _ultimate(event.cards[0])
                self._damage[source] += event.amount
            elif kind == "soak":
                self._soaked += event.amount
            elif kind == "heal":
                self._healed += event.amount
            elif kind == "discard":
                self._discards += 1
            elif kind == "event":
                self._events += 1
            elif kind == "out":
                self._knockouts[source] += 1
                self._last_hands.append(event.cards)
                self._first_out = self._first_out or event.amount
        self.standings.append(tuple(map(add, self._state.hp, self._state.shields)))

    def close(self, tally: Tally) -> None:
        state = self._state
        if self._first_out:
            tally.note_spread("first_out", self._first_out)
            tally.note("first_out_waits", state.turns - self._first_out, state.players > 2)
        tally.note_shares("damage_sources", self._damage)
        tally.note_shares("knockouts", self._knockouts)
        tally.note("soaked", self._soaked, self._soaked + sum(self._damage.values()))
        tally.note("healed", self._healed)
        tally.note("discards", self._discards, state.turns)
        tally.note("events", self._events)
        tally.note("event_turns", self._event_turns, state.turns)
        hands, price = [*self._last_hands, *state.hands], state.rules.prices["ultimate"]
        entered = Counter(self._entered)
        for card in _elements(state.rules):
            held = [hand.count(card) for hand in hands]
            tally.note(("dies", card), sum(held), entered[card])
            tally.note(("dies", _ultimate(card)), sum(copies >= price for copies in held), state.players)
