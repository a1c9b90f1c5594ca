"""A finished game, turn by turn, and its record as a file."""

import re
from collections.abc import Sequence

from bot.screens import lines, pictures
from bot.screens.ids import control
from bot.screens.parts import (
    Message,
    Option,
    Upload,
    button,
    clip,
    file,
    message,
    note,
    rows,
    select,
    text,
)
from bot.screens.scene import Scene, seat_names
from engine.core.voice import listed
from engine.narration import sentences
from engine.review import TurnReview
from engine.table.info import TableInfo


def replay_list(infos: Sequence[TableInfo], now: float, game: str) -> Message:
    if not infos:
        return note(f"No game has been finished in this server yet. Play one with `/{game} start`.")
    options = [
        (
            str(info.id),
            Option(listed(seat_names(info)[0]), f"{lines.duration(max(now - info.touched_at, 0))} ago"),
        )
        for info in infos
    ]
    return message(
        text("### Replay a game"), select(control("replays"), "Pick a game, newest first", options)
    )


def replay(scene: Scene, turn: TurnReview) -> Message:
    voice, rules = scene.voice, scene.info.rules
    heading = (
        f"Turn {turn.number} of {turn.last}: {voice.who(turn.events[0].seat)}" if turn.events else "The deal"
    )
    hands = [
        f"**{voice.who(seat)}** · {scene.presentation.seat(view, seat)}\n-# "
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
        accent=scene.presentation.accent,
    )


def record_file(scene: Scene, record: str) -> Message:
    name = re.sub(r"\W+", "-", f"{scene.game.name} {scene.table_name}".lower()) + ".json"
    upload = Upload(name, "The game's record", record.encode)
    return message(
        text(f"`cyclemental replay {name}` tells this game in words."), file(upload), upload=upload
    )
