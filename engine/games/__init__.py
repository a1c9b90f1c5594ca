"""The games that the table can host."""

from engine.core.game import Game
from engine.core.names import Vocabulary
from engine.games.cyclemental import CYCLEMENTAL
from engine.games.spellcraft import SPELLCRAFT

GAMES = {game.name: game for game in (CYCLEMENTAL, SPELLCRAFT)}

_NAMES = Vocabulary("game", GAMES, {game.card_file.title: name for name, game in GAMES.items()})


def find_game(name: str) -> Game:
    return GAMES[_NAMES.read(name)]
