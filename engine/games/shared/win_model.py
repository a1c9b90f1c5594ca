"""The fitted model that turns facts about each seat into chances of winning.

Each game lists its facts in its own `ai/win_chance.py`. `tools/fit_win_chance.py` fits the weights by
self-play and writes them to `data/win_chance/`.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import exp
from operator import mul
from typing import Literal

TableSize = Literal["duel", "crowd"]


@dataclass(frozen=True, slots=True)
class WinModel:
    """A small neural network that gives one seat a strength. A softmax makes the strengths into chances."""

    direct: list[float]  # a weight for each fact
    hidden: list[list[float]]  # for each ReLU unit, a weight for each fact
    biases: list[float]
    outputs: list[float]

    def strength(self, facts: Sequence[float]) -> float:
        total: float = sum(map(mul, self.direct, facts))
        for weights, bias, output in zip(self.hidden, self.biases, self.outputs, strict=True):
            if (activation := sum(map(mul, weights, facts), bias)) > 0:
                total += output * activation
        return total

    def chance(self, seats: Sequence[Sequence[float] | None], seat: int) -> float:
        """`seats` holds each seat's facts, or None for one that is out."""
        strengths = {index: self.strength(facts) for index, facts in enumerate(seats) if facts}
        if seat not in strengths:
            return 0.0
        best = max(strengths.values())
        return exp(strengths[seat] - best) / sum(exp(strength - best) for strength in strengths.values())


def table_size(players: int) -> TableSize:
    """Duels have weights of their own."""
    return "duel" if players == 2 else "crowd"


@cache
def win_model(game: str, size: TableSize) -> WinModel:
    fitted = json.loads((files("data") / "win_chance" / f"{game}.json").read_text("utf-8"))
    return WinModel(**fitted[size])
