"""Each game's presentation, by the game's name."""

from typing import Any

from bot.screens.games.cyclemental import CYCLEMENTAL
from bot.screens.games.spellcraft import SPELLCRAFT
from bot.screens.presentation import Presentation
from engine.core.game import Game, V
from engine.games import register_game

PRESENTATIONS: dict[str, Presentation[Any]] = {"cyclemental": CYCLEMENTAL, "spellcraft": SPELLCRAFT}


def add_game(game: Game[V], card_file: str, presentation: Presentation[V]) -> None:
    """Host a game from outside this package, given its card file's TOML. Call it before the bot starts."""
    register_game(game, card_file)
    PRESENTATIONS[game.name] = presentation
