"""The public message that tells how a game ended."""

from collections.abc import Sequence

from bot.screens import lines, pictures
from bot.screens.names import escape, plain
from bot.screens.panel import after_buttons
from bot.screens.parts import (
    Message,
    clip,
    message,
    picture,
    rows,
    text,
)
from bot.screens.scene import Scene
from data.store import RatingChange
from engine.core.voice import count
from engine.table.ratings import points


def result(scene: Scene, changes: Sequence[RatingChange]) -> Message:
    """The scene is a spectator's, with all the game's events."""
    view, info = scene.view, scene.info
    assert view.result
    turns = count(sum(event.kind == "turn" for event in view.events), "turn")
    standings = [
        (name, scene.presentation.score(view, seat)) for seat, name in enumerate(scene.label_voice.names)
    ]
    banner = pictures.result(info.rules, view.result.winner, standings, turns)
    story = [f"- {clip(line, 400)}" for line in scene.game.story(view, scene.voice)]
    return message(
        text(f"## {lines.headline(scene).replace('**', '')}"),
        picture(banner),
        text(f"**{scene.title}, in {turns}**", *story),
        text(*_ratings(scene, changes)),
        *rows(after_buttons(scene)),
        accent=scene.presentation.accent,
        upload=banner,
    )


def _ratings(scene: Scene, changes: Sequence[RatingChange]) -> list[str]:
    info = scene.info
    if not changes:
        return ["-# Unrated: only standard-rules games that begin without computers are rated."]
    seats = {seat.user_id: index for index, seat in enumerate(info.seats)}
    seats |= {leaver.user_id: leaver.seat for leaver in info.leavers}
    left = {leaver.user_id: escape(plain(leaver.name)) + " (left)" for leaver in info.leavers}
    rated = ["**Ratings**"]
    for change in sorted(changes, key=lambda change: points(change.before) - points(change.after)):
        if change.user_id in seats:
            name = left.get(change.user_id) or scene.voice.names[seats[change.user_id]]
            gain = points(change.after) - points(change.before)
            rated.append(f"{name}: {points(change.after)} ({'+' if gain >= 0 else '−'}{abs(gain)})")
    return rated
