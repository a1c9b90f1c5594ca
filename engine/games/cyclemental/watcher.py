"""What a playtest counts in a game of Cyclémental."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from engine.core.events import Event
from engine.core.moves import Move
from engine.core.tally import Tally
from engine.core.watcher import Breakdown, Figure, Row, Topic, Watcher
from engine.games.cyclemental.rules.payments import affordable
from engine.games.cyclemental.rules.pieces import QI
from engine.games.cyclemental.rules.state import CyclementalState
from engine.rules.resolved import Rules

_DRAWING, _TAKING = {"draw", "pick"}, {"give", "give_percent", "give_qi"}  # the steps that can bring Qi
_LONG_STREAK = 3


@lru_cache(maxsize=64)
def _qi_sources(rules: Rules) -> dict[tuple[str, str], tuple[str, str]]:
    """By an event's kind and verb: the key and the label of its part in the breakdown."""
    sources = {
        ("draw", "end"): ("end", "drawn at a turn’s end"),
        ("give", "attack"): ("attack", "taken with an attack"),
    }
    for key, entry in rules.card_file.entries.items():
        steps = {step.name for step in rules.effect(key)}
        # What a Striker takes at once counts as the attack's. A lasting step acts under the card's own name.
        later = {step.name for step in rules.effect(key) if step.turns}
        draws, takes = steps & _DRAWING, (later if entry.kind == "striker" else steps) & _TAKING
        if entry.kind == "striker" and "pick" in steps:
            sources["draw", "attack"] = "attack:drawn", "drawn with an attack"
        if draws:
            sources["draw", key] = key + ":drawn" * bool(takes), f"drawn with {entry.name}"
        if takes:
            sources["give", key] = key + ":taken" * bool(draws), f"taken with {entry.name}"
    return sources


class CyclementalWatcher(Watcher):
    """Counts attacks, responses, Freezes and where Qi comes from, for the playtest report."""

    lead = "Qi"
    figures = (
        Figure("qi_taken", "Qi gained by taking it", "fraction"),
        Figure("attacks", "Attacks a game"),
        Figure("attacks_countered", "Attacks countered", "fraction"),
        Figure("responses", "Responses a game, such as Nullify"),
        Figure("longest_chain", "Longest chain of plays"),
        Figure("last_calls", "Last calls a game"),
        Figure("first_call_wins", "First player to a last call wins", "fraction"),
        Figure("turns_frozen", "Turns lost to Freeze a game"),
        Figure("freeze_streak", "Longest Freeze streak, in turns"),
        Figure("long_freezes", f"Games with a Freeze streak of {_LONG_STREAK} or more", "fraction"),
        Figure("stripped", "Games where a player loses every Qi", "fraction"),
        Figure("first_stripped", "Turn on which the first player loses every Qi"),
    )
    topics = (
        Topic(
            "{qi_taken.value:.0%} of the Qi gained is taken, not drawn.",
            (),
            "qi_sources",
            ("qi_taken", "No Qi was taken: all of it was drawn."),
        ),
        Topic(
            "Someone runs out of Qi in {stripped.value:.0%} of games.",
            (
                "Nobody goes out in this game; the nearest thing is to lose every Qi.",
                "Where that happens, it is first on turn {first_stripped} on average.",
            ),
            if_none=("stripped", "Nobody ran out of Qi."),
        ),
        Topic(
            "Freeze costs {turns_frozen.value:.1f} turns a game.",
            (
                f"In {{long_freezes}} of games someone loses {_LONG_STREAK} or more turns in a row.",
                "The first player to reach a last call wins {first_call_wins} of games.",
            ),
            if_none=("turns_frozen", "Nobody lost a turn to Freeze."),
        ),
    )
    glossary: ClassVar[Mapping[str, str]] = {
        "Played": "Times a game, by all seats together. A creature is played when it attacks or counters, "
        "not when it pays for a combo.",
        "Countered": "The share of its plays that were cancelled, deflected or sunk in Quicksand. "
        "For a creature, the share of its attacks.",
        "Dies in hand": "Of the copies dealt, drawn or taken from the pile, the share still in a hand at the "
        "end. For a combo, the share of last hands that could have paid for it.",
    }

    def __init__(self, state: object) -> None:
        super().__init__(state)
        assert isinstance(state, CyclementalState)
        self._state = state
        self._entered = [card for hand in state.hands for card in hand]
        self._chain: list[tuple[str, str] | None] = []  # None once a play has counted as countered
        self._qi = Counter[tuple[str, str]]()  # by the kind and the verb of the event that brought it
        self._last_calls: list[int] = []
        self._streaks = [0] * state.players
        self._longest_streak = self._turns_frozen = self._longest_chain = self._first_stripped = 0

    @staticmethod
    def card_played(move: Move) -> str:
        return move.cards[0] if move.verb in ("attack", "counter") else move.verb

    @staticmethod
    def rows(rules: Rules) -> dict[str, Row]:
        file = rules.card_file
        cards = {key: card for key, card in file.cards.items() if rules.copies[key] and key != QI}
        return (
            {key: Row(card.name, "Spells") for key, card in cards.items() if not card.element}
            | {key: Row(combo.name, "Combos") for key, combo in file.combos.items()}
            | {key: Row(card.name, "Creatures") for key, card in cards.items() if card.element}
        )

    @staticmethod
    def breakdowns(rules: Rules) -> list[Breakdown]:
        parts = dict(_qi_sources(rules).values())
        return [Breakdown("qi_sources", "Where Qi comes from", "all Qi gained", parts)]

    @staticmethod
    def rulings(rules: Rules) -> list[str]:
        house, attacks = rules.house, rules.house["attacks_per_turn"]
        return [
            f"A turn allows {attacks} attack{'s' * (attacks != 1)} and one combo.",
            "Any player may Nullify or Petrify any play."
            if house["nullify_anything"]
            else "Only a play’s targets may answer it, so a play without a target always goes through.",
            "Stopping an attack with Nullify or Petrify lets you keep either that defence or the attacker."
            if house["keep_spell_defence"]
            else "A Nullify or Petrify that stops an attack is spent, and its player takes the attacker.",
            f"Inferno and Gravity {'count' if house['qi_counts_in_hand'] else 'ignore'} the Qi in a hand.",
            "Everyone starts with one Qi, and the others are shuffled into the deck.",
            "A giver picks what to give, and parts with Qi only when their other cards run out.",
            f"Before a turn that would win with {house['qi_to_win']} Qi, rivals get a last call to Freeze. "
            "A frozen player cannot win on the turn they lose.",
            "A combo takes its exact price, and Petrify does not use up the turn’s combo.",
            "In one turn, a spell is cast at most as often as the deck has copies of it.",
            "The pile refills an empty deck.",
        ]

    def see(self, move: Move, events: Sequence[Event[Any]], maker: str) -> None:
        for event in events:
            kind = event.kind
            if kind == "play":
                self._played(event, maker)
            elif kind == "turn":
                self.standings.append(self._state.qi[:])
            elif kind == "draw":
                self._entered += event.cards
                self._qi[kind, event.verb] += event.cards.count(QI)
                if event.verb == "end":
                    self._streaks[event.seat] = 0
            elif kind == "give":
                if QI in event.cards:
                    self._qi[kind, event.verb] += event.cards.count(QI)
                    if not self._first_stripped and not self._state.qi[event.seat]:
                        self._first_stripped = self._state.turns + 1
            elif kind == "cancel":
                self._counter(-2)
                del self._chain[-2:]
            elif kind in ("deflect", "swallow"):
                self._counter(0)
                del self._chain[1:]
            elif kind == "take" and not event.targets:
                self._entered += event.cards
            elif kind == "skip":
                self._turns_frozen += 1
                self._streaks[event.seat] += 1
                self._longest_streak = max(self._longest_streak, self._streaks[event.seat])
            elif kind == "last-call":
                self._last_calls.append(event.seat)

    def _played(self, event: Event[Any], maker: str) -> None:
        row = event.cards[0] if event.verb in ("attack", "counter") else event.verb
        self.plays.append((row, maker, event.seat))
        if event.verb != "counter":
            self.exposed.append((row, maker))
        self._chain[event.amount - 1 :] = [(row, maker)]
        if event.amount > self._longest_chain:
            self._longest_chain = event.amount

    def _counter(self, depth: int) -> None:
        if play := self._chain[depth]:
            self.countered.append(play)
            self._chain[depth] = None

    def close(self, tally: Tally) -> None:
        state, creatures = self._state, self._state.ruleset.element
        sources = _qi_sources(state.ruleset.rules)
        tally.note_shares("qi_sources", {part: self._qi[source] for source, (part, _) in sources.items()})
        tally.note(
            "qi_taken", sum(qi for (kind, _), qi in self._qi.items() if kind == "give"), self._qi.total()
        )
        attacks = sum(row in creatures for row, _ in self.exposed)
        tally.note("attacks", attacks)
        tally.note("attacks_countered", sum(row in creatures for row, _ in self.countered), attacks)
        tally.note("responses", sum(row in state.ruleset.responses for row, _ in self.exposed))
        tally.note("longest_chain", self._longest_chain)
        tally.note("last_calls", len(self._last_calls))
        if self._last_calls and state.outcome:
            tally.note("first_call_wins", self._last_calls[0] == state.outcome.winner)
        tally.note("turns_frozen", self._turns_frozen)
        tally.note_spread("freeze_streak", self._longest_streak)
        tally.note("long_freezes", self._longest_streak >= _LONG_STREAK)
        tally.note("stripped", bool(self._first_stripped))
        tally.note("first_stripped", self._first_stripped, bool(self._first_stripped))
        left = Counter(card for hand in state.hands for card in hand)
        for card, copies in Counter(self._entered).items():
            tally.note(("dies", card), left.get(card, 0), copies)
        payable = Counter(combo for hand in state.hands for combo in affordable(state.ruleset, hand))
        for combo in state.ruleset.prices:
            tally.note(("dies", combo), payable.get(combo, 0), state.players)
