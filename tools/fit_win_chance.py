"""Fit a game's win chance by self-play: python -m tools.fit_win_chance GAME [--scale X] [--out FILE]

Normal computers play seeded games, and the position at the start of every turn is kept. The network of
`engine.games.shared.win_model` is then trained on them by TD(λ): a position's target blends the game's result
with the network's own opinion of the positions that followed, which is far less noisy than the result alone.
The same code gives the same games, and the same weights up to the rounding of numpy's matrix products.
"""

import argparse
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.computers import choose, interjection
from engine.core.game import State
from engine.games import GAMES
from engine.games.cyclemental.ai import win_chance as cyclemental
from engine.games.shared.win_model import table_size
from engine.games.spellcraft.ai import win_chance as spellcraft
from engine.rules.resolved import Rules, resolve

FOLDER = Path(__file__).parents[1] / "data" / "win_chance"

UNITS = 16
LAMBDA = 0.7
EPOCHS = 30
BATCH = 1024
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.00001

Array = NDArray[np.float32]
FactsOf = Callable[[Any], Sequence[Sequence[float] | None]]
# The position at the start of each turn, and the winner.
PlayedGame = tuple[list[State], int | None]


class Plan(NamedTuple):
    """A game's facts, and how many games to play at each size of table. Seeds run from 0."""

    facts: FactsOf
    names: Sequence[str]
    standard: Mapping[int, int]
    # A few games under each of these teach the model what the commonest house rules change.
    house_rules: Sequence[Mapping[str, int]]
    under_each: Mapping[int, int]


PLANS = {
    "cyclemental": Plan(
        cyclemental.facts,
        cyclemental.Facts._fields,
        {2: 48_000, 3: 12_000, 4: 12_000, 5: 2000, 6: 2000},
        [{"qi_to_win": 2}, {"qi_to_win": 5}, {"attacks_per_turn": 3, "hand_size": 8}],
        {2: 1000, 4: 1000},
    ),
    "spellcraft": Plan(
        spellcraft.facts,
        spellcraft.Facts._fields,
        {2: 6000, 3: 2000, 4: 1000, 5: 1000, 6: 500},
        [{"hit_points": 6}, {"hit_points": 40}],
        {2: 500, 4: 100},
    ),
}


@dataclass
class Positions:
    """The positions of many games at one size of table, each game's in order."""

    facts: Array  # by position, seat and fact
    is_in: NDArray[np.bool_]  # by position and seat
    results: Array  # by position and seat: 1 for the game's winner
    turns_left: NDArray[np.int32]  # the positions of the same game that follow


def self_play(rules: Rules, players: int, seed: int) -> PlayedGame:
    state, _ = GAMES[rules.game].deal(rules, players, seed)
    rng, levels = Random(f"computers {seed}"), ["normal"] * players
    positions: list[State] = []
    while awaited := state.awaited():
        view = state.view(awaited[0])
        if view.phase == "turn" and not (positions and positions[-1].turns == state.turns):
            positions.append(state.clone())
        state.apply(interjection(state, levels) or choose(view, "normal", rng))
    result = state.result()
    assert result
    return positions, result.winner


def planned_games(game: str, players: int, scale: float) -> Iterator[PlayedGame]:
    plan = PLANS[game]
    samples = [({}, plan.standard), *((changes, plan.under_each) for changes in plan.house_rules)]
    for changes, games in samples:
        rules = resolve(game, changes)
        for seed in range(round(games.get(players, 0) * scale)):
            yield self_play(rules, players, seed)


def tabulate(games: Iterable[PlayedGame], plan: Plan) -> Positions:
    """Drawn games are left out."""
    blank = (0,) * len(plan.names)
    columns: list[list[Any]] = [[], [], [], []]
    for states, winner in games:
        if winner is not None:
            seats = [plan.facts(state) for state in states]
            columns[0].append(np.array([[facts or blank for facts in row] for row in seats], np.float32))
            columns[1].append([[facts is not None for facts in row] for row in seats])
            columns[2].append(np.eye(states[0].players, dtype=np.float32)[[winner] * len(states)])
            columns[3].append(np.arange(len(states), dtype=np.int32)[::-1])
    return Positions(*map(np.concatenate, columns))


@dataclass
class Network:
    """`WinModel` on arrays of standardised facts, trained by Adam."""

    weights: dict[str, Array]
    moments: dict[str, tuple[Array, Array]] = field(default_factory=dict)
    steps: int = 0

    @classmethod
    def fresh(cls, facts: int, rng: np.random.Generator) -> "Network":
        weights = {
            "direct": np.zeros(facts),
            "hidden": rng.normal(0, facts**-0.5, (facts, UNITS)),
            "biases": np.zeros(UNITS),
            "outputs": rng.normal(0, 0.1, UNITS),
        }
        return cls({name: values.astype(np.float32) for name, values in weights.items()})

    def forward(self, facts: Array, is_in: NDArray[np.bool_]) -> tuple[Array, Array]:
        """The chances by position and seat, and the hidden units' activations with a row for each seat."""
        rows, weights = facts.reshape(-1, facts.shape[-1]), self.weights
        active = np.maximum(rows @ weights["hidden"] + weights["biases"], 0)
        strengths = (rows @ weights["direct"] + active @ weights["outputs"]).reshape(is_in.shape)
        strengths[~is_in] = -np.inf
        odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), active

    def learn(self, facts: Array, is_in: NDArray[np.bool_], targets: Array, rate: float) -> None:
        """One step down the gradient of the cross-entropy."""
        chances, active = self.forward(facts, is_in)
        rows, errors = facts.reshape(-1, facts.shape[-1]), (chances - targets).ravel() / len(facts)
        unit_errors = np.outer(errors, self.weights["outputs"]) * (active > 0)
        gradients = {
            "direct": errors @ rows,
            "hidden": rows.T @ unit_errors,
            "biases": unit_errors.sum(axis=0),
            "outputs": errors @ active,
        }
        self.steps += 1
        for name, gradient in gradients.items():
            gradient = gradient + WEIGHT_DECAY * self.weights[name]
            mean, square = self.moments.get(name, (0, 0))
            mean, square = self.moments[name] = (
                0.9 * mean + 0.1 * gradient,
                0.99 * square + 0.01 * gradient**2,
            )
            spread = np.sqrt(square / (1 - 0.99**self.steps)) + 1e-8
            self.weights[name] -= rate * mean / (1 - 0.9**self.steps) / spread


def lambda_returns(network: Network, table: Positions) -> Array:
    chances, _ = network.forward(table.facts, table.is_in)
    targets = table.results.copy()
    for left in range(1, table.turns_left.max() + 1):
        rows = np.flatnonzero(table.turns_left == left)
        targets[rows] = (1 - LAMBDA) * chances[rows + 1] + LAMBDA * targets[rows + 1]
    return targets


def fit(tables: Sequence[Positions]) -> dict[str, Any]:
    """The fields of a `WinModel`. The tables' facts are standardised in place."""
    sample = np.concatenate([table.facts[::7][table.is_in[::7]] for table in tables]).astype(np.float64)
    mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.25)
    for table in tables:
        table.facts -= mean.astype(np.float32)
        table.facts /= spread.astype(np.float32)
    rng = np.random.default_rng(0)
    network = Network.fresh(len(mean), rng)
    for epoch in range(EPOCHS):
        batches = []
        for table in tables:
            # An untrained network has no opinion worth blending in.
            targets = lambda_returns(network, table) if epoch else table.results
            order = rng.permutation(len(targets))
            batches += [(table, targets, rows) for rows in np.array_split(order, len(order) // BATCH + 1)]
        for number in rng.permutation(len(batches)):
            table, targets, rows = batches[number]
            rate = LEARNING_RATE * (1 - epoch / EPOCHS) ** 2
            network.learn(table.facts[rows], table.is_in[rows], targets[rows], rate)
    weights = network.weights
    # The stored weights take the facts as they are. A shift common to all seats cancels in the softmax.
    unscaled = {
        "direct": weights["direct"] / spread,
        "hidden": weights["hidden"].T / spread,
        "biases": weights["biases"] - (mean / spread) @ weights["hidden"],
        "outputs": weights["outputs"],
    }
    return {name: values.astype(float).round(4).tolist() for name, values in unscaled.items()}


def fit_game(game: str, games_at: Callable[[int], Iterable[PlayedGame]]) -> dict[str, Any]:
    plan = PLANS[game]
    fitted: dict[str, Any] = {"facts": plan.names}
    for size in ("duel", "crowd"):
        sizes = [players for players in plan.standard if table_size(players) == size]
        fitted[size] = fit([tabulate(games_at(players), plan) for players in sizes])
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit a game's win chance by self-play.")
    parser.add_argument("game", choices=PLANS)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of games")
    parser.add_argument("--out", type=Path, metavar="FILE", help="by default, the weights that the bot uses")
    args = parser.parse_args()
    if not 0.002 <= args.scale <= 100:
        parser.error("--scale must be from 0.002 to 100")
    fitted = fit_game(args.game, lambda players: planned_games(args.game, players, args.scale))
    out = args.out or FOLDER / f"{args.game}.json"
    out.write_text(json.dumps(fitted) + "\n", encoding="utf-8")
    print(f"Wrote {out}.")


if __name__ == "__main__":
    main()
