"""Each game's presentation, by the game's name."""

from pathlib import Path
from typing import Any

from bot.screens.games.cyclemental import CYCLEMENTAL
from bot.screens.games.spellcraft import SPELLCRAFT
from bot.screens.presentation import Presentation
from engine.core.game import Game, V
from engine.games import register

PRESENTATIONS: dict[str, Presentation[Any]] = {"cyclemental": CYCLEMENTAL, "spellcraft": SPELLCRAFT}


def add_game(game: Game[V], folder: Path, presentation: Presentation[V]) -> None:
    """Host a game from outside this package. Call it before the bot starts.

    The folder holds its card file, `NAME.toml`, and the frozen edition, `editions/NAME-1.json`.
    """
    register(game, folder)
    PRESENTATIONS[game.name] = presentation
