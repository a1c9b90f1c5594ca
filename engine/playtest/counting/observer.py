"""Counts one game, played by computers or read from a record, into a tally."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.core.events import Event
from engine.core.game import Game, State
from engine.core.moves import Move
from engine.core.tally import Tally

# Who made a move: a record's own marks, and one for records that have none.
MAKERS = {"player": "People", "computer": "Computers", "clock": "The clock", "unmarked": "Unmarked"}
TENTHS = range(1, 10)


class Observer:
    """Follows one game and adds it to a tally, with what the game's own watcher counts."""

    def __init__(self, game: Game, state: State) -> None:
        self._state = state
        self._watcher = game.watcher(state)
        self._dealt = [set(state.view(seat).hand) for seat in range(state.players)]
        self._moves = dict.fromkeys(MAKERS, 0)
        self._turns = 1  # begun, as the table and the result count them

    def see(self, move: Move, events: Sequence[Event[Any]], maker: str) -> None:
        self._moves[maker] += 1
        for event in events:
            if event.kind == "turn":
                self._turns += 1
        self._watcher.see(move, events, maker)

    def close(self, tally: Tally, levels: Sequence[str]) -> None:
        """Note the finished game. `levels` says what kind of player held each seat."""
        result = self._state.result()
        assert result
        winner = result.winner
        tally.games += 1
        tally.note_spread("turns", self._turns)
        tally.note("moves", sum(self._moves.values()))
        tally.note_shares("maker", self._moves)
        tally.note("draws", winner is None)
        for level, seats in Counter(levels).items():
            tally.note(("level", level), winner is not None and levels[winner] == level, seats)
        for seat in range(self._state.players):
            tally.note(("seat", seat), seat == winner)
        self._watcher.close(tally)
        self._note_plays(tally)
        if winner is not None:
            self._note_winners_cards(tally, winner)
        if self._watcher.standings:
            _note_lead(tally, self._watcher.standings, winner)

    def _note_plays(self, tally: Tally) -> None:
        for (row, maker), times in Counter(play[:2] for play in self._watcher.plays).items():
            tally.note(("played", row, maker), times)
        countered = Counter(self._watcher.countered)
        for play, times in Counter(self._watcher.exposed).items():
            tally.note(("countered", *play), countered.get(play, 0), times)

    def _note_winners_cards(self, tally: Tally, winner: int) -> None:
        plays = set(self._watcher.plays)
        for (row, maker), seats in Counter(play[:2] for play in plays).items():
            tally.note(("fares", row, maker), (row, maker, winner) in plays, seats)
        for card, seats in Counter(card for hand in self._dealt for card in hand).items():
            tally.note(("dealt", card), card in self._dealt[winner], seats)


def _note_lead(tally: Tally, standings: Sequence[Sequence[int]], winner: int | None) -> None:
    leaders = [_sole_leader(standing) for standing in standings]
    held = [seat for seat in leaders if seat is not None]
    tally.note("lead_changes", sum(held[turn] != held[turn - 1] for turn in range(1, len(held))))
    if winner is None:
        return
    for tenth in TENTHS:
        leader = leaders[(len(leaders) * tenth - 1) // 10]
        tally.note(("leader", tenth), leader == winner, leader is not None)
    halfway = standings[(len(standings) - 1) // 2]
    tally.note("comebacks", halfway[winner] < max(halfway))


def _sole_leader(standing: Sequence[int]) -> int | None:
    best = max(standing)
    return standing.index(best) if standing.count(best) == 1 else None
