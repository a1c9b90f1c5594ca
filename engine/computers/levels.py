"""The three levels, all built on a game's scores of its moves."""

from random import Random
from typing import Literal

from engine.computers.search import BUDGET, search
from engine.core.game import View
from engine.core.moves import Move
from engine.games import GAMES

Level = Literal["easy", "normal", "hard"]

LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")
# These levels need a view that carries every event so far.
REMEMBERS: frozenset[str] = frozenset({"hard"})

# Easy misjudges each score by up to this much, so it slips in small things and sees the large ones.
_EASY_ERROR = 2.5


def choose(view: View, level: Level | Literal["random"], rng: Random, budget: int = BUDGET) -> Move:
    """A move for an awaited seat. The budget is the work that hard may do."""
    legal = view.legal
    if len(legal) == 1:
        return legal[0]
    if level == "random":
        return rng.choice(legal)
    heuristics = GAMES[view.rules.game].heuristics
    if level == "hard":
        return search(view, heuristics, rng, budget)
    scores = heuristics.score(view)
    if level == "easy":
        scores = [score + rng.uniform(-_EASY_ERROR, _EASY_ERROR) for score in scores]
    best = max(scores)
    if scores.count(best) == 1:
        return legal[scores.index(best)]
    # Always taking the first of equals would show in playtests as an edge for a seat or an element.
    return rng.choice([move for move, score in zip(legal, scores, strict=True) if score == best])
