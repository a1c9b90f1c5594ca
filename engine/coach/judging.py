"""The measurements that a review is made of. Each is short, so that it holds a worker only briefly.

A move is measured from a view alone, so no hidden card and no later event can sway the verdict.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.coach.survey import Draw
from engine.computers.playouts import OutOfBudget, Playouts, Trials
from engine.computers.search import same_idea, varied
from engine.core.game import View
from engine.core.moves import Move
from engine.games import GAMES

_MOST_RIVALS = 6
_MOST_ALIKE = 3
_FINALISTS = 2
_FEWEST_SAMPLES = 20  # fewer say too little about their own spread


@dataclass(frozen=True)
class Gap:
    """Paired samples of a difference between two chances of winning, as running sums."""

    count: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Gap":
        return cls(len(samples), sum(samples), sum(sample * sample for sample in samples))

    def __add__(self, other: "Gap") -> "Gap":
        return Gap(self.count + other.count, self.total + other.total, self.squares + other.squares)

    @property
    def mean(self) -> float:
        return self.total / max(self.count, 1)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        if self.count < _FEWEST_SAMPLES:
            return inf
        return sqrt(max(self.squares - self.total * self.mean, 0) / (self.count - 1) / self.count)


class Rival(NamedTuple):
    """The move to compare with the one that was played, and how far it seems to be ahead of that."""

    move: Move
    lead: float


def find_rival(view: View, played: Move, left_out: Collection[Move], budget: int, seed: str) -> Rival | None:
    """The best other move. Where the played one beats them all, it is the best of another idea, if any."""
    heuristics = GAMES[view.rules.game].heuristics
    scores = dict(zip(view.legal, heuristics.reflect(view), strict=True))
    others = [move for move in view.legal if move != played and move not in left_out]
    moves = varied(sorted(others, key=scores.__getitem__, reverse=True), _MOST_RIVALS, _MOST_ALIKE)
    if not moves:
        return None
    trials = Trials(view, heuristics, heuristics.horizon(view.players - len(view.out)), budget, Random(seed))
    leads: dict[Move, list[float]] = {move: [] for move in moves}

    def try_out(tried: list[Move], until: int) -> list[Move]:
        for own, *chances in trials.run([played, *tried], until):
            for move, chance in zip(tried, chances, strict=True):
                leads[move].append(chance - own)
        return sorted(tried, key=lambda move: sum(leads[move]), reverse=True)

    ranked = try_out(moves, budget // 2)
    best, *_ = try_out(ranked[:_FINALISTS], 0)
    if not leads[best]:
        return None
    if fmean(leads[best]) <= 0:
        best = next((move for move in (best, *ranked) if not same_idea(move, played)), best)
    return Rival(best, fmean(leads[best]))


def compare(view: View, better: Move, worse: Move, budget: int, seed: str) -> Gap:
    """How far one move is ahead of another. It looks further than hard, past the seat's next turn."""
    turns = view.players - len(view.out) + 1
    trials = Trials(view, GAMES[view.rules.game].heuristics, turns, budget, Random(seed))
    return Gap.of([first - second for first, second in trials.run([better, worse])])


def luck(game: str, seat: int, draw: Draw, budget: int, seed: str) -> Gap:
    """How far the cards that were drawn are ahead of any others from the same deck."""
    playouts = Playouts(GAMES[game].heuristics, seat, draw.before.turns + 1, budget)
    rng, state, drawn, samples = Random(seed), draw.before.clone(), len(draw.cards), []
    top, rest = state.deck[-drawn:], state.deck[:-drawn]
    with suppress(OutOfBudget):
        while True:
            playouts.spend(len(rest) // 4)
            rng.shuffle(rest)
            state.deck = rest + top
            actual = playouts.chance_after(state, draw.move)
            for place in range(len(rest), len(state.deck)):
                other = rng.randrange(place + 1)
                state.deck[place], state.deck[other] = state.deck[other], state.deck[place]
            samples.append(actual - playouts.chance_after(state, draw.move))
    return Gap.of(samples)
