"""What someone is shown who clicks on a table that is no longer there."""

from bot.screens import lines
from bot.screens.components.builders import SUCCESS, Message, button, note
from bot.screens.components.ids import control
from bot.screens.scene import Scene
from engine.games import GAMES
from engine.language import tr


def table_closed(scene: Scene) -> Message:
    return note(lines.halt(scene) or "", *lines.after_buttons(scene))


def table_gone(reason: str | None) -> Message:
    """Nothing says any longer which game it was, so each game is offered."""
    offers = [
        button(tr("New table: {game}", game=game.card_file.title), control("new-table", 0, name), SUCCESS)
        for name, game in GAMES.items()
    ]
    return note(reason or tr("That table was closed, and is gone."), *offers)
