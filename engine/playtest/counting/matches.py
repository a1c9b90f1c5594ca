"""Games between computers. A game depends only on its match and its number, so any process can play it."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from engine.computers import LEVELS, REMEMBERS, Level, choose, interjection
from engine.core.events import Event
from engine.core.game import State
from engine.core.moves import Move
from engine.core.tally import Tally
from engine.games import GAMES
from engine.playtest.counting.observer import Observer
from engine.playtest.counting.pool import Workers
from engine.rules.names import Vocabulary
from engine.rules.resolved import Rules

Strength = Level | Literal["random"]

STRENGTHS: dict[str, Strength] = {level: level for level in LEVELS} | {"random": "random"}

_BATCH = 50


def read_level(name: str) -> Strength:
    return STRENGTHS[Vocabulary("level", STRENGTHS).read(name)]


@dataclass(frozen=True)
class Match:
    """A series of games between the same computers under the same rules."""

    rules: Rules
    lineup: tuple[Strength, ...]  # each seat's level in the first game
    games: int
    seed: int

    def levels(self, number: int) -> tuple[Strength, ...]:
        """Everyone moves on one seat from game to game."""
        shift = number % len(self.lineup)
        return self.lineup[-shift:] + self.lineup[:-shift]

    @property
    def thinks(self) -> bool:
        """Whether a computer searches before it moves, which makes each game slow."""
        return any(level in REMEMBERS for level in self.lineup)


def play_matches(
    matches: Sequence[Match], workers: Workers, progress: Callable[[int], object]
) -> list[Tally]:
    """Each match's tally. `progress` is told how many games each batch had."""
    tallies = [Tally() for _ in matches]
    for place, tally in workers.run(_play_batch, _batches(matches)):
        tallies[place].add(tally)
        progress(tally.games)
    return tallies


def _batches(matches: Sequence[Match]) -> Iterator[tuple[int, Match, range]]:
    for place, match in enumerate(matches):
        size = 1 if match.thinks else _BATCH
        for first in range(0, match.games, size):
            yield place, match, range(first, min(first + size, match.games))


def _play_batch(batch: tuple[int, Match, range]) -> tuple[int, Tally]:
    place, match, numbers = batch
    tally = Tally()
    # Other rules get other deals, which makes the runs of a comparison independent.
    source = json.dumps([match.seed, match.rules.changes(), match.lineup], sort_keys=True)
    for number in numbers:
        _play(match, match.levels(number), random.Random(f"{source}:{number}"), tally)
    return place, tally


def _play(match: Match, levels: Sequence[Strength], rng: random.Random, tally: Tally) -> None:
    game, thinks = GAMES[match.rules.game], match.thinks
    state, opening = game.deal(match.rules, len(levels), rng.getrandbits(128))
    history: list[Event[Any]] = list(opening)

    def decide(seat: int) -> Move:
        level = levels[seat]
        return choose(state.view(seat, history if level in REMEMBERS else ()), level, rng)

    observer = Observer(game, state)
    for move, events in play_out(state, levels, decide, rng):
        observer.see(move, events, "computer")
        if thinks:
            history += events
    observer.close(tally, levels)


def play_out(
    state: State, levels: Sequence[Strength], decide: Callable[[int], Move], rng: random.Random
) -> Iterator[tuple[Move, Sequence[Event[str]]]]:
    """Play a game to its end, yielding each move with its events. `decide` gives an awaited seat's move."""
    while awaited := state.awaited():
        # Asking in seat order would make the low seats pay for every shared answer, and fake a seat edge.
        move = interjection(state, levels) or decide(awaited[0] if len(awaited) == 1 else rng.choice(awaited))
        yield move, state.apply(move)
