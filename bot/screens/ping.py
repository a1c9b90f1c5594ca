"""The message that calls awaited players to the table."""

from collections.abc import Sequence

from bot.screens import lines
from bot.screens.parts import Message, beside, message
from bot.screens.scene import Scene


def ping(scene: Scene, user_ids: Sequence[int]) -> Message:
    """It names everyone who was asked, whether or not they have answered."""
    task = "your turn" if scene.view.phase == "turn" else scene.presentation.task(scene.view, scene.voice)
    words = f"{' '.join(f'<@{user_id}>' for user_id in user_ids)}: {task}{lines.countdown(scene)}"
    return message(
        beside(words, lines.hand_button(scene)), accent=scene.presentation.accent, pinged=tuple(user_ids)
    )
