"""What each language adds to the CPU time of drawing a click's screens, and what its catalogue takes to load.

A click here is a panel and a board, at each move of a four-player game between normal computers. No rules,
database or Discord are in it, so a whole click grows by a smaller share. The quickest round counts.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from benchmarks.summary import show
from bot.screens.play.board import board
from bot.screens.play.panel import panel
from bot.screens.scene import RECENT_EVENTS, Scene
from engine.computers import choose
from engine.core.game import Game
from engine.games import GAMES
from engine.language import ENGLISH, catalogue, languages, speaking
from engine.rules.resolved import standard_rules
from engine.table.info import Seat, TableInfo

_PLAYERS = 4


def _clicks(game: Game) -> Iterator[tuple[Scene, Scene]]:
    rng, rules = Random(0), standard_rules(game.name)
    state, opening = game.deal(rules, _PLAYERS, 0)
    seats, events = tuple(Seat("present", f"P{n}") for n in range(_PLAYERS)), list(opening)
    info = TableInfo(1, 1, 1, rules, "live", status="playing", seats=seats)
    while state.result() is None:
        seat, recent = state.awaited()[0], events[-RECENT_EVENTS:]
        yield Scene(info, seat, state.view(seat, recent)), Scene(info, None, state.view(None, recent))
        events += state.apply(choose(state.view(seat), "normal", rng))


def _draw(clicks: Sequence[tuple[Scene, Scene]], language: str) -> float:
    with speaking(language):
        began = time.process_time()
        for private, public in clicks:
            # Copies, since a scene remembers its words.
            panel(replace(private))
            board(replace(public))
        return (time.process_time() - began) / len(clicks)


def run(rounds: int) -> dict[str, float]:
    clicks = [click for game in GAMES.values() for click in _clicks(game)]
    figures: dict[str, float] = {"clicks": len(clicks)}
    for language in languages()[1:]:
        began = time.process_time()
        catalogue(language)
        figures[f"{language}_load_ms"] = round(1000 * (time.process_time() - began))
    timed = [{language: _draw(clicks, language) for language in languages()} for _ in range(rounds)]
    best = {language: min(each[language] for each in timed) for language in languages()}
    for language, seconds in best.items():
        figures[f"{language}_click_us"] = round(1e6 * seconds)
        if language != ENGLISH:
            figures[f"{language}_added_percent"] = round(100 * (seconds / best[ENGLISH] - 1), 1)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="how often to draw each language (default 20)")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")
    show(run(args.rounds), args.json)


if __name__ == "__main__":
    main()
