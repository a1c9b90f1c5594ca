"""Refresh `usual_turns` in each preset, which the lobby shows without playing any game.

From the project's folder, after a change to the rules or the computers: python -m tools.preset_lengths
"""

import re
from pathlib import Path

from engine.core.game import PLAYERS
from engine.games import GAMES
from engine.playtest.counting.matches import Match, play_matches
from engine.playtest.counting.pool import cores, start_workers
from engine.playtest.figures.estimates import percentile
from engine.rules.resolved import Rules
from engine.rules_files import presets

FOLDER = Path(__file__).parents[1] / "data" / "presets"
GAMES_A_SIZE = 1000


def usual_turns(rules: Rules) -> list[int]:
    matches = [Match(rules, ("normal",) * players, GAMES_A_SIZE, 0) for players in PLAYERS]
    with start_workers(cores()) as workers:
        tallies = play_matches(matches, workers, lambda games: None)
    return [percentile(tally.spread("turns"), 50) for tally in tallies]


if __name__ == "__main__":
    for game in GAMES:
        for key, preset in presets(game).items():
            line = f"usual_turns = {usual_turns(preset.rules)}"
            print(game, key, line)
            path = FOLDER / game / f"{key}.toml"
            text = re.sub(r"(?m)^usual_turns = .*$", line, path.read_text(encoding="utf-8"))
            path.write_text(text, encoding="utf-8", newline="\n")
