"""Each game's presentation, by the game's name."""

from typing import Any

from bot._looks.cyclemental import CYCLEMENTAL
from bot._looks.look import Look
from bot._looks.spellcraft import SPELLCRAFT

LOOKS: dict[str, Look[Any]] = {"cyclemental": CYCLEMENTAL, "spellcraft": SPELLCRAFT}
