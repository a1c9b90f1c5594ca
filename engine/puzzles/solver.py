"""An exhaustive search of one turn of Cyclémental, in which seat 0 tries to reach the Qi that win."""

from collections.abc import Hashable, Iterator
from math import inf

from engine.core.moves import Move
from engine.games.cyclemental.rules.state import CyclementalState
from engine.lesson import LEARNER

# Events whose cards nobody can know beforehand.
_CHANCE = frozenset({"draw", "look", "redeal", "reshuffle"})


class TooLarge(Exception):
    """The turn has more positions than the solver was allowed to search."""


def is_won(state: CyclementalState) -> bool:
    return state.qi[LEARNER] >= state.ruleset.qi_to_win


class Solver:
    """Searches every line of one puzzle, and remembers the results.

    The tool that makes puzzles uses it to prove them, and the bot uses it to play the rivals. It assumes that
    nobody can move unasked, so a puzzle must not contain a Freeze.

    With `trusts_luck` off, a line that turns up an unknown card before it has won counts as lost. A win found
    that way holds whatever the deck contains.
    """

    def __init__(self, trusts_luck: bool = True, most_positions: float = inf) -> None:
        self._trusts_luck, self._most_positions = trusts_luck, most_positions
        self._known: dict[Hashable, float] = {}

    @property
    def positions(self) -> int:
        return len(self._known)

    def plays_needed(self, state: CyclementalState) -> float:
        """The fewest attacks, combos and spells that win against the best defence, or infinity if none do."""
        if is_won(state):
            return 0
        if state.turn != LEARNER:
            return inf
        key = _key(state)
        if key not in self._known:
            if self.positions >= self._most_positions:
                raise TooLarge
            self._known[key] = self._best(state)[1]
        return self._known[key]

    def best_move(self, state: CyclementalState) -> Move:
        """The quickest way to win if seat 0 is to move, and otherwise the most stubborn defence."""
        return self._best(state)[0]

    def options(self, state: CyclementalState) -> Iterator[tuple[Move, float]]:
        """Each move of the seat that is to move, with the plays needed if it is made, itself included."""
        for move in state.legal(state.awaited()[0]):
            after = state.clone()
            by_chance = any(event.kind in _CHANCE for event in after.apply(move))
            if by_chance and not self._trusts_luck and not is_won(after):
                yield move, inf
            else:
                yield move, self.plays_needed(after) + (state.phase == "turn")

    def _best(self, state: CyclementalState) -> tuple[Move, float]:
        if state.awaited()[0] == LEARNER:
            return min(self.options(state), key=lambda option: option[1])
        defences = []
        for move, plays in self.options(state):
            if plays == inf:
                return move, plays
            defences.append((move, plays))
        return max(defences, key=lambda option: option[1])


def _key(state: CyclementalState) -> Hashable:
    """Everything that can change within a turn under the standard rules."""
    cards = (
        *map(tuple, state.hands),
        tuple(state.qi),
        tuple(state.deck),
        tuple(state.discard),
        state.shuffles,
    )
    spent = (state.attacks, state.combo_made, tuple(sorted(state.casts)), state.quicksand)
    question = (
        state.chain,
        state.pending,
        state.waiting,
        state.choice,
        tuple(state.owed.items()),
        state.looking,
    )
    return cards, spent, question, state.placed
