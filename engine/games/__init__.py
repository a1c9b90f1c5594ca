"""The games that a table can host. Each is registered once, here."""

from importlib.resources.abc import Traversable

from data.files import CARDS
from engine.core.game import Game
from engine.games.cyclemental import CYCLEMENTAL
from engine.games.spellcraft import SPELLCRAFT
from engine.language import marked
from engine.rules.card_file import set_card_folder
from engine.rules.editions import require_edition
from engine.rules.names import Vocabulary
from engine.rules.resolved import RULES_VERSION

GAMES: dict[str, Game] = {}


def register(game: Game, folder: Traversable = CARDS) -> None:
    """Add a game before the bot starts. The folder holds its card file, NAME.toml, and its editions/."""
    require_edition(game.name, folder, RULES_VERSION)
    set_card_folder(game.name, folder)
    GAMES[game.name] = game


def find_game(name: str) -> Game:
    """The game with that name or title, however it was typed."""
    if name in GAMES:
        return GAMES[name]
    titles = {game.card_file.title: key for key, game in GAMES.items()}
    return GAMES[Vocabulary(marked("game"), GAMES, titles).read(name)]


register(CYCLEMENTAL)
register(SPELLCRAFT)
