"""The whole game so far, as one reader saw it."""

from bot.screens.parts import Message, button, clip, message, rows, text
from bot.screens.scene import Scene
from engine.narration import by_turn, sentences

_LOG_PAGE = 3000


def log(scene: Scene, page: int | None) -> Message:
    """The whole game as this reader saw it. With no page, the latest."""
    pages = [""]
    for turn in by_turn(scene.view.events):
        told = [clip(sentence, 1000) for sentence in sentences(scene.game, turn, scene.voice)]
        for line in [f"**Turn {turn[0].amount}: {scene.voice.who(turn[0].seat)}**", *told] if told else ():
            if len(pages[-1]) + len(line) > _LOG_PAGE or (
                line.startswith("**Turn") and pages[-1].count("\n") > 18
            ):
                pages.append("")
            pages[-1] += f"{line}\n"
    last = len(pages) - 1
    page = last if page is None else max(0, min(page, last))
    turning = [
        button("Earlier", scene.control("log", page - 1), emoji="◀️", disabled=page == 0),
        button("Later", scene.control("log", page + 1), emoji="▶️", disabled=page == last),
    ]
    return message(
        text(f"### Log of {scene.table_name}", pages[page].strip() or "Nothing has been played yet."),
        *rows(turning if last else ()),
        accent=scene.presentation.accent,
    )
