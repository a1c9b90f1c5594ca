"""The Hint: its button on the panel, and the line that it puts there."""

from bot.screens.components.builders import Button, button
from bot.screens.scene import Scene
from engine.coach.words import move_name, reason
from engine.core.moves import Move
from engine.language import tr


def offers_hint(scene: Scene) -> bool:
    """Only to someone who plays alone against computers, and has a choice to make."""
    info, view = scene.info, scene.dealt
    has_choice = view is not None and view.awaited and len(view.legal) > 1
    return has_choice and info.is_solo and info.is_open and not info.is_held and not scene.lesson


def hint_button(scene: Scene) -> Button | None:
    return button(tr("Hint"), scene.control("hint"), emoji="💡") if offers_hint(scene) else None


def hint(scene: Scene, move: Move) -> str:
    voice = scene.voice
    advice = tr("**Hint: {move}.**", move=move_name(move, voice))
    return f"💡 {advice} {reason(scene.view, move, None, voice)}".strip()
