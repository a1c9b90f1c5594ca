"""What a panel tells its player of the time since their last move."""

from bot.screens import lines
from bot.screens.components.builders import length
from bot.screens.scene import Scene
from engine.core.events import Event
from engine.language import tr
from engine.narration import sentences

# Of a message's 4,000 characters. Only someone who has been away for several rounds has more news.
_LONGEST = 1800


def news(scene: Scene) -> str | None:
    """Everything that happened to the reader, in order, and then a summary of the rest."""
    presentation, voice = scene.presentation, lines.final_voice(scene)
    own, rest = split_news(scene)
    others = presentation.summary(rest, voice) if presentation.summary else []
    told = sentences(scene.game, own, voice)
    room = _LONGEST - length(" ".join(others))
    if length(" ".join(told)) > room:
        while told and length(" ".join(told)) > room:
            del told[0]
        told.insert(0, tr("Earlier moves are in the Log."))
    meanwhile = tr("Meanwhile: {news}", news=" ".join(others)) if told and others else " ".join(others)
    return "\n".join(f"> -# {paragraph}" for paragraph in (" ".join(told), meanwhile) if paragraph) or None


def split_news(scene: Scene) -> tuple[list[Event[str]], list[Event[str]]]:
    """The events that concern the reader, and the others.

    A play that concerns them does so to its end, with every answer to it and all that it causes.
    """
    if scene.presentation.summary is None:
        return list(scene.view.events), []
    own: list[Event[str]] = []
    others: list[Event[str]] = []
    for episode in scene.presentation.episodes(scene.view):
        if any(scene.reader in (event.seat, *event.targets) for event in episode if event.kind != "turn"):
            own += episode
        else:
            for event in episode:
                (own if event.kind in scene.presentation.headlines else others).append(event)
    return own, others
