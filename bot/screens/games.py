"""Each game's presentation, by the game's name."""

from typing import Any

from bot.screens.cyclemental import CYCLEMENTAL
from bot.screens.presentation import Presentation
from bot.screens.spellcraft import SPELLCRAFT

PRESENTATIONS: dict[str, Presentation[Any]] = {"cyclemental": CYCLEMENTAL, "spellcraft": SPELLCRAFT}
