"""The offer of stronger computers, at the end of a game won alone."""

from bot.screens.components.builders import Button, button
from bot.screens.scene import Scene
from engine.computers import Level
from engine.language import tr


def next_level_button(scene: Scene, level: Level) -> Button:
    label = tr("Next level: hard") if level == "hard" else tr("Next level: normal")
    return button(label, scene.control("rematch", level), emoji="📈")
