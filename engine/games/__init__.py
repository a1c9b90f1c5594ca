"""The games that the table can host."""

from engine.core.game import Game
from engine.games.cyclemental import CYCLEMENTAL
from engine.games.spellcraft import SPELLCRAFT
from engine.language import marked
from engine.rules.card_file import register_card_file
from engine.rules.names import Vocabulary

GAMES: dict[str, Game] = {CYCLEMENTAL.name: CYCLEMENTAL, SPELLCRAFT.name: SPELLCRAFT}


def register_game(game: Game, card_file: str) -> None:
    """Add a game from outside this package, with the TOML of its card file, before the bot starts."""
    register_card_file(game.name, card_file)
    GAMES[game.name] = game


def find_game(name: str) -> Game:
    if name in GAMES:
        return GAMES[name]
    titles = {game.card_file.title: key for key, game in GAMES.items()}
    return GAMES[Vocabulary(marked("game"), GAMES, titles).read(name)]
