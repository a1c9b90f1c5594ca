"""How fast the rules run, by CPU time: `python -m benchmarks.speed [--games N] [--json]`.

The yardstick is rlcard's UNO, from the `bench` extra. The two engines take turns in short rounds, so
that a busy machine slows both alike. A move is the bare rules; a step also builds a player's view.
"""

import argparse
import copy
import json
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median

from engine.computers import choose, interjection
from engine.core.game import Game, State
from engine.games import GAMES
from engine.rules.resolved import standard_rules

PLAYERS = 4
ROUNDS = 15
MOVES_A_ROUND = 10_000


def random_moves(game: Game, rng: Random, with_view: bool) -> int:
    """Play whole games, deals included: list the legal moves, or build the view that has them; apply one."""
    rules, moves = standard_rules(game.name), 0
    while moves < MOVES_A_ROUND:
        state, _ = game.deal(rules, PLAYERS, rng.getrandbits(64))
        while awaited := state.awaited():
            state.apply(rng.choice(state.view(awaited[0]).legal if with_view else state.legal(awaited[0])))
            moves += 1
    return moves


def uno_moves(rng: Random, with_view: bool) -> int:
    """The same for UNO, whose `step` makes a move and builds the next player's view."""
    from rlcard.games.uno.game import UnoGame

    uno, moves = UnoGame(num_players=PLAYERS), 0
    uno.np_random.seed(rng.getrandbits(32))
    while moves < MOVES_A_ROUND:
        view, _ = uno.init_game()
        while not uno.is_over():
            if with_view:
                view, _ = uno.step(rng.choice(view["legal_actions"]))
            else:
                uno.round.proceed_round(uno.players, rng.choice(uno.get_legal_actions()))
            moves += 1
    return moves


def copies(copier: Callable[[State], object], states: list[State]) -> int:
    for state in states:
        copier(state)
    return len(states)


def rates(loops: dict[str, Callable[[], int]]) -> dict[str, float]:
    """Each loop's median rate a CPU second."""
    rounds: dict[str, list[float]] = {name: [] for name in loops}
    for _ in range(ROUNDS):
        for name, loop in loops.items():
            start = time.process_time()
            done = loop()
            # Windows counts CPU time in steps of 16 ms, so a short round can measure nothing.
            rounds[name].append(done / max(time.process_time() - start, 1e-6))
    return {name: median(found) for name, found in rounds.items()}


def normal_game(game: Game, seed: int, context: Callable[[State], object] | None = None) -> None:
    state, _ = game.deal(standard_rules(game.name), PLAYERS, seed)
    rng = Random(seed)
    while awaited := state.awaited():
        if context:
            context(state)
        state.apply(
            interjection(state, ["normal"] * PLAYERS) or choose(state.view(awaited[0]), "normal", rng)
        )


def clone_figures(game: Game) -> dict[str, float]:
    states: list[State] = []
    for seed in range(3):
        normal_game(game, seed, lambda state: states.append(state.clone()))
    # Rules never change, so deepcopy is told to share them as a clone does.
    shared = standard_rules(game.name)
    fixed = {id(value): value for value in (shared, getattr(states[0], "ruleset", shared))}
    found = rates(
        {
            "clone": partial(copies, type(states[0]).clone, states * 50),
            "deepcopy": partial(copies, lambda state: copy.deepcopy(state, dict(fixed)), states),
        }
    )
    return {
        "clone_us": 1e6 / found["clone"],
        "deepcopy_us": 1e6 / found["deepcopy"],
        "clone_against_deepcopy": found["clone"] / found["deepcopy"],
    }


def normal_figures(game: Game, games: int) -> dict[str, float]:
    start = time.process_time()
    for seed in range(games):
        normal_game(game, seed)
    spent = time.process_time() - start
    tracemalloc.start()
    for seed in range(games, games + games // 10):
        normal_game(game, seed)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return {
        "normal_games": games,
        "normal_cpu_s": spent,
        "normal_ms_a_game": 1000 * spent / games,
        "kib_kept_by_a_tenth_more_games": kept / 1024,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="How fast the rules run, beside rlcard's UNO.")
    parser.add_argument("--games", type=int, default=10_000, help="games at normal (default: 10000)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")
    try:
        uno_moves(Random(0), with_view=False)
    except ModuleNotFoundError as error:
        sys.exit(f'{error}. Install the yardstick with: pip install -e ".[bench]"')

    rng = Random(0)
    engines = {"uno": uno_moves} | {name: partial(random_moves, game) for name, game in GAMES.items()}
    found = rates(
        {
            f"{name} {loop}": partial(engine, rng, loop == "steps")
            for loop in ("moves", "steps")
            for name, engine in engines.items()
        }
    )
    figures = {
        name: {"moves_a_second": found[f"{name} moves"], "steps_a_second": found[f"{name} steps"]}
        for name in engines
    }
    for name, game in GAMES.items():
        figures[name] |= {
            "bare_against_uno_bare": found[f"{name} moves"] / found["uno moves"],
            "step_against_uno_step": found[f"{name} steps"] / found["uno steps"],
        }
        figures[name] |= clone_figures(game) | normal_figures(game, args.games)
    if args.json:
        print(json.dumps(figures))
        return
    for name, measured in figures.items():
        print(f"{name}, {PLAYERS} players")
        for label, value in measured.items():
            print(f"  {label.replace('_', ' '):32}{value:12,.2f}")


if __name__ == "__main__":
    main()
