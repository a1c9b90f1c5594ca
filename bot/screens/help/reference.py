"""What the guide, the cards and the log have in common: whose rules they show, and the way back."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.screens.components.builders import PRIMARY, Button, Part, button, rows
from bot.screens.components.ids import control
from bot.screens.scene import Scene
from engine.language import tr, trc
from engine.rules.resolved import Rules


@dataclass(frozen=True, slots=True)
class Reference:
    """The rules that the guide and the card look-up describe.

    They are a table's, as one reader sees it. With no scene they are the server's default rules.
    """

    rules: Rules
    scene: Scene | None = None

    @classmethod
    def at(cls, scene: Scene) -> "Reference":
        return cls(scene.info.rules, scene)

    @property
    def is_playing(self) -> bool:
        return bool(self.scene and self.scene.dealt and self.scene.reader is not None)

    def control(self, action: str, *detail: object) -> str:
        """For a click that redraws its own message. It names the game, since it may outlive its table."""
        detail = (self.rules.game, *detail)
        return self.scene.control(action, *detail) if self.scene else control(action, 0, *detail)

    def foot(self, controls: Sequence[Part], *buttons: Button | None) -> list[Part]:
        """A page's own controls, and then a row that starts with the way back."""
        return [*controls, *rows([way_back(self.scene), *buttons])]


def way_back(scene: Scene | None) -> Button:
    """Back turns a player's page into their panel. Anyone else has no panel, and so gets Close."""
    if scene and scene.reader is not None:
        return button(trc("to the panel", "Back"), scene.control("hand"), PRIMARY, "↩️")
    return button(tr("Close"), control("close"))
