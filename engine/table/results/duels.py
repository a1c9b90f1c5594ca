"""What evens out a game of two, in which the first seat has an advantage."""

from engine.rules.resolved import Rules
from engine.rules_files import Preset, presets

FAIR_DUEL = "fair-duel"


def fair_duel(game: str) -> Preset | None:
    """The game's preset for two players, if it has one."""
    return presets(game).get(FAIR_DUEL)


def is_rated_setting(rules: Rules, players: int) -> bool:
    """The standard rules are rated, and so is Fair duel between two."""
    if rules.is_standard:
        return True
    preset = fair_duel(rules.game)
    return players == 2 and preset is not None and rules.unnamed == preset.rules
