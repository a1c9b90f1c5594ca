"""After the game: the result, and the replay."""

import re
from collections.abc import Sequence

from bot._looks import lines, pictures
from bot._looks.ids import control
from bot._looks.names import escape, plain
from bot._looks.panel import after_buttons
from bot._looks.parts import (
    Message,
    Option,
    Upload,
    button,
    clip,
    file,
    message,
    note,
    picture,
    rows,
    select,
    text,
)
from bot._looks.scene import Scene, seat_names
from data._store import RatingChange
from engine._core.voice import count, listed
from engine._narration import sentences
from engine._review import TurnReview
from engine._table.ratings import points
from engine._table.sheet import Sheet


def result(scene: Scene, changes: Sequence[RatingChange]) -> Message:
    """The scene is a spectator's, with all the game's events."""
    view, sheet = scene.view, scene.sheet
    assert view.result
    turns = count(sum(event.kind == "turn" for event in view.events), "turn")
    standings = [(name, scene.look.score(view, seat)) for seat, name in enumerate(scene.label_voice.names)]
    banner = pictures.result(sheet.rules, view.result.winner, standings, turns)
    story = [f"- {clip(line, 400)}" for line in scene.game.story(view, scene.voice)]
    return message(
        text(f"## {lines.headline(scene).replace('**', '')}"),
        picture(banner),
        text(f"**{scene.title}, in {turns}**", *story),
        text(*_ratings(scene, changes)),
        *rows(after_buttons(scene)),
        accent=scene.look.accent,
        upload=banner,
    )


def _ratings(scene: Scene, changes: Sequence[RatingChange]) -> list[str]:
    sheet = scene.sheet
    if not changes:
        return ["-# Unrated: only standard-rules games that begin without computers are rated."]
    seats = {seat.user_id: index for index, seat in enumerate(sheet.seats)}
    seats |= {leaver.user_id: leaver.seat for leaver in sheet.leavers}
    left = {leaver.user_id: escape(plain(leaver.name)) + " (left)" for leaver in sheet.leavers}
    rated = ["**Ratings**"]
    for change in sorted(changes, key=lambda change: points(change.before) - points(change.after)):
        if change.user_id in seats:
            name = left.get(change.user_id) or scene.voice.names[seats[change.user_id]]
            gain = points(change.after) - points(change.before)
            rated.append(f"{name}: {points(change.after)} ({'+' if gain >= 0 else '−'}{abs(gain)})")
    return rated


def replay_list(sheets: Sequence[Sheet], now: float, game: str) -> Message:
    if not sheets:
        return note(f"No game has been finished in this server yet. Play one with `/{game} start`.")
    options = [
        (
            str(sheet.id),
            Option(listed(seat_names(sheet)[0]), f"{lines.duration(max(now - sheet.touched_at, 0))} ago"),
        )
        for sheet in sheets
    ]
    return message(
        text("### Replay a game"), select(control("replays"), "Pick a game, newest first", options)
    )


def replay(scene: Scene, turn: TurnReview) -> Message:
    voice, rules = scene.voice, scene.sheet.rules
    heading = (
        f"Turn {turn.number} of {turn.last}: {voice.who(turn.events[0].seat)}" if turn.events else "The deal"
    )
    hands = [
        f"**{voice.who(seat)}** · {scene.look.seat(view, seat)}\n-# "
        + clip(voice.cards(card for card, n in pictures.grouped(rules, view.held) for _ in range(n)), 1000)
        for seat, view in enumerate(turn.views)
    ]
    jumps = {"First": 0, "Back": turn.number - 1, "Next": turn.number + 1, "Last": turn.last}
    turning = [
        button(
            label, scene.control("replay", to, label), disabled=to == turn.number or not 0 <= to <= turn.last
        )
        for label, to in jumps.items()
    ]
    return message(
        text(f"### {heading}", f"-# Replay of {scene.title} · {scene.table_name}"),
        text(*(f"> {sentence}" for sentence in sentences(scene.game, turn.events, voice))),
        text(*hands),
        *rows(turning),
        *rows([button("Download the record", scene.control("record"))]),
        accent=scene.look.accent,
    )


def record_file(scene: Scene, record: str) -> Message:
    name = re.sub(r"\W+", "-", f"{scene.game.name} {scene.table_name}".lower()) + ".json"
    upload = Upload(name, "The game's record", record.encode)
    return message(
        text(f"`cyclemental replay {name}` tells this game in words."), file(upload), upload=upload
    )
