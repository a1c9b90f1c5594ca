"""The whole game so far, as one reader saw it."""

from collections.abc import Iterable

from bot.screens.components.builders import Message, button, message, rows, text
from bot.screens.help.reference import way_back
from bot.screens.scene import Scene
from engine.core.events import Event
from engine.core.voice import merged
from engine.language import tr
from engine.narration import by_turn, sentences

_EVENTS_A_PAGE = 20  # past this, the next turn starts a new page
# A page is measured before it is worded, by generous guesses at a sentence's and a card's characters.
_LONGEST_PAGE, _SENTENCE, _CARD = 3600, 100, 35


def log(scene: Scene, page: int | None) -> Message:
    """With no page, the latest. Only the page that is shown is put into words."""
    pages = _pages(scene.view.events)
    last = len(pages) - 1
    page = last if page is None else max(0, min(page, last))
    lines = []
    for turn in by_turn(pages[page]):
        if told := sentences(scene.game, turn, scene.voice):
            heading = tr("Turn {number}: {who}", number=turn[0].amount, who=scene.voice.who(turn[0].seat))
            lines += [f"**{heading}**", *told]
    turning = [
        button(tr("Earlier"), scene.control("log", page - 1), emoji="◀️", disabled=page == 0),
        button(tr("Later"), scene.control("log", page + 1), emoji="▶️", disabled=page == last),
    ]
    return message(
        text(
            f"### {tr('Log of {table}', table=scene.table_name)}",
            *(lines or [tr("Nothing has been played yet.")]),
        ),
        *rows(turning if last else ()),
        *rows([way_back(scene)]),
        accent=scene.presentation.accent,
    )


def _pages(events: Iterable[Event[str]]) -> list[list[Event[str]]]:
    """Each begins with a "turn" event, repeated where one turn runs over several pages."""
    pages: list[list[Event[str]]] = [[]]
    size = 0
    for heading, *happenings in by_turn(merged(events)):
        for place, event in enumerate(happenings):
            needed = _SENTENCE + _CARD * len(set(event.cards))
            turn_begins = place == 0
            if size + needed > _LONGEST_PAGE or (turn_begins and len(pages[-1]) >= _EVENTS_A_PAGE):
                pages.append([])
                size = 0
            if turn_begins or not pages[-1]:
                pages[-1].append(heading)
                size += _SENTENCE
            pages[-1].append(event)
            size += needed
    return pages
