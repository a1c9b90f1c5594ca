"""A finished game, turn by turn, and its record as a file."""

from collections.abc import Sequence

from bot.screens import lines
from bot.screens.components import pictures
from bot.screens.components.builders import (
    MOST_OPTIONS,
    Message,
    Modal,
    Option,
    Part,
    Upload,
    button,
    clip,
    file,
    message,
    modal,
    note,
    rows,
    select,
    text,
    text_field,
)
from bot.screens.components.ids import control
from bot.screens.components.names import plain
from bot.screens.history.feedback import comment_button
from bot.screens.scene import Scene, seat_names
from data.naming import table_name
from engine.language import listed, tr, trc, trn
from engine.narration import sentences
from engine.replay import ReplayTurn
from engine.rules_files import rules_title
from engine.table.info import TableInfo


def replay_list(infos: Sequence[TableInfo], now: float, game: str) -> Message:
    if not infos:
        return note(
            tr(
                "No game has been finished in this server yet. Play one with {command}.",
                command=f"`/{game} start`",
            )
        )
    options = [(str(info.id), _finished_game(info, now)) for info in infos]
    return message(
        text(f"### {tr('Replay a game')}"),
        select(control("replays"), tr("Pick a game, newest first"), options),
    )


def _finished_game(info: TableInfo, now: float) -> Option:
    """Its winner is named first. Games of the first release stored neither a winner nor a length."""
    names = seat_names(info)[0]
    players = listed(names[seat] for seat in sorted(range(len(names)), key=lambda seat: seat != info.winner))
    facts = [
        tr("{time} ago", time=lines.duration(max(now - info.touched_at, 0))),
        trn("{n} turn", "{n} turns", info.turns) if info.turns else "",
        tr("table {name}", name=table_name(info.id)),
        "" if info.rules.is_standard else plain(rules_title(info.rules)),
    ]
    return Option(players, " · ".join(filter(None, facts)), "" if info.winner is None else "🏆")


def replay(scene: Scene, turn: ReplayTurn) -> Message:
    voice, rules = scene.voice, scene.info.rules
    heading = tr("The deal")
    if turn.number:
        who = voice.who(turn.seats[turn.number - 1])
        heading = tr("Turn {number} of {last}: {who}", number=turn.number, last=turn.last, who=who)
    hands = [
        lines.seat_line(scene.presentation, view, seat, voice, f"**{voice.who(seat)}**")
        + "\n-# "
        + clip(voice.cards(card for card, n in pictures.grouped(rules, view.held) for _ in range(n)), 1000)
        for seat, view in enumerate(turn.views)
    ]
    steps = [
        ("First", trc("turn", "First"), 0),
        ("Back", trc("turn", "Back"), turn.number - 1),
        ("Next", trc("turn", "Next"), turn.number + 1),
        ("Last", trc("turn", "Last"), turn.last),
    ]
    turning = [
        button(
            label, scene.control("replay", to, key), disabled=to == turn.number or not 0 <= to <= turn.last
        )
        for key, label, to in steps
    ]
    typing = button(tr("Type a turn"), scene.control("replay", "ask")) if turn.last > MOST_OPTIONS else None
    return message(
        text(f"### {heading}", f"-# {tr('Replay of {title}', title=scene.title)} · {scene.table_name}"),
        text(*(f"> {sentence}" for sentence in sentences(scene.game, turn.events, voice))),
        text(*hands),
        _jump(scene, turn),
        *rows(turning),
        *rows(
            [
                button(tr("Review"), scene.control("review", "here")),
                typing,
                comment_button(scene, turn.number),
                button(tr("Download the record"), scene.control("record")),
            ]
        ),
        accent=scene.presentation.accent,
    )


def _jump(scene: Scene, turn: ReplayTurn) -> Part:
    """Every turn, or of a long game as many as fit, evenly spaced."""
    shown = min(turn.last, MOST_OPTIONS)
    numbers = [1 + place * (turn.last - 1) // max(shown - 1, 1) for place in range(shown)]
    names = scene.label_voice.names
    options = [
        (str(number), Option(tr("Turn {number}: {who}", number=number, who=names[turn.seats[number - 1]])))
        for number in numbers
    ]
    return select(scene.control("replay", "jump"), tr("Jump to a turn…"), options)


def turn_form(scene: Scene, last: int) -> Modal:
    hint = tr("From 0, the deal, to {last}", last=last)
    return modal(
        tr("Jump to a turn…"),
        scene.control("replay", "typed"),
        [text_field("turn", tr("Turn"), hint, "", most=10)],
    )


def record_file(scene: Scene, record: str) -> Message:
    name = f"{scene.game.name}-table-{table_name(scene.info.id).lower()}.json"
    upload = Upload(name, tr("The game's record"), record.encode)
    words = tr("{command} tells this game in words.", command=f"`cyclemental replay {name}`")
    return message(text(words), file(upload), upload=upload)
