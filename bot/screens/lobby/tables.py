"""The list of a server's open tables, with the reader's own games first, and their choice of pings."""

from collections.abc import Sequence
from typing import Literal

from bot.screens import lines
from bot.screens.components.builders import (
    PRIMARY,
    SECONDARY,
    SUCCESS,
    Message,
    beside,
    button,
    message,
    note,
    rule,
    text,
)
from bot.screens.components.ids import control
from bot.screens.components.names import escape, plain
from bot.screens.components.shapes import Section
from bot.screens.scene import Scene
from data.store.ping_choices import ALERTS_A_DAY, Choices
from engine.language import listed, tr, trn
from engine.table.actions.latecomers import free_seats, needs_consent
from engine.table.actions.lobby import capacity
from engine.table.info import TableInfo

MOST_OWN = 7  # with two private games beside them, they fill a message's 40 components

_MOST_OTHERS = 15


def tables(own: Sequence[Scene], others: Sequence[TableInfo], choices: Choices, game: str) -> Message:
    ordered = sorted(others, key=lambda info: (info.status != "lobby", -info.touched_at))
    more = len(others) - _MOST_OTHERS
    return message(
        text(f"### {tr('Your games')}") if own else None,
        *map(_own_game, sorted(own, key=lambda scene: (not _waits_for_reader(scene), scene.deadline or 0))),
        text(
            f"### {tr('Open tables')}" if others else None,
            *map(_table_line, ordered[:_MOST_OTHERS]),
            f"-# {tr('And {number} more.', number=more)}" if more > 0 else None,
            None
            if own or others
            else tr("No table is open in this server. Open one with `/{game} start`.", game=game),
        ),
        rule(),
        _choice("alerts", choices.alerts, game),
        _choice("invitations", choices.invitations, game),
    )


def choice_made(kind: Literal["invitations", "alerts"], on: bool) -> Message:
    return message(_choice(kind, on))


def invitation_declined() -> Message:
    return note(tr("You have declined."), button(tr("Turn invitations off"), control("invitations", 0, 0)))


def _choice(kind: Literal["invitations", "alerts"], on: bool, *game: str) -> Section:
    if kind == "alerts":
        title = tr("**Ping me when a table opens:** on") if on else tr("**Ping me when a table opens:** off")
        about = tr("In this server, {number} times a day at most.", number=ALERTS_A_DAY)
    else:
        title = tr("**Invitations:** on") if on else tr("**Invitations:** off")
        about = tr("Whether members of this server can have me invite you.")
    switch = button(tr("Turn off") if on else tr("Turn on"), control(kind, 0, int(not on), *game))
    return beside(f"{title}\n-# {about}", switch)


def _waits_for_reader(scene: Scene) -> bool:
    """Their move, or an invitation that they have not answered."""
    return scene.reader is None or bool(scene.dealt and scene.view.awaited and not scene.info.is_held)


def _own_game(scene: Scene) -> Section:
    info = scene.info
    rivals = [name for seat, name in enumerate(scene.voice.names) if seat != scene.reader]
    where = tr("private game") if info.private else f"<#{info.channel_id}>"
    about = tr("with {names}", names=listed(rivals)) if rivals and scene.reader is not None else None
    if scene.reader is None:
        status = "👉 " + tr("**{name} has invited you**", name=_host_name(info))
        way_in = button(tr("Accept"), scene.control("join"), SUCCESS)
    else:
        status = _status(scene)
        way_in = button(tr("Open"), scene.control("hand"), PRIMARY if _waits_for_reader(scene) else SECONDARY)
    return beside(f"{status}\n-# {' · '.join(filter(None, [scene.title, where, about]))}", way_in)


def _status(scene: Scene) -> str:
    if scene.dealt is None:
        return "🪑 " + tr("Waiting for players")
    if scene.info.paused:
        return f"⏸️ **{tr('Paused.')}**"
    if _waits_for_reader(scene):
        until = " · " + tr("ends {when}", when=lines.moment(scene.deadline)) if scene.deadline else ""
        return f"👉 **{tr('Your move')}**{until}"
    return "⏳ " + tr(
        "Waiting for {names}", names=listed(scene.voice.names[seat] for seat in scene.view.asked)
    )


def _host_name(info: TableInfo) -> str:
    return next((escape(plain(seat.name)) for seat in info.seats if seat.user_id == info.host_id), "")


def _table_line(info: TableInfo) -> str:
    cards = info.rules.card_file
    about = [
        *([tr("{name}’s table", name=_host_name(info))] if info.host_id else []),
        *([] if info.night_id is None else [tr("Game night")]),
        tr("{pace} pace", pace=lines.pace_name(info.pace_name)),
        *_state(info),
    ]
    return f"{cards.emoji} <#{info.channel_id}> **{cards.title}**\n-# {', '.join(about)}"


def _state(info: TableInfo) -> list[str]:
    computers = len(free_seats(info, ()))
    if info.status == "lobby":
        free = capacity(info) - len(info.seats) + computers
        return [tr("in the lobby"), trn("{n} free seat", "{n} free seats", free)]
    seats = trn("{n} computer to take over from", "{n} computers to take over from", computers)
    if needs_consent(info):
        seats = tr("you can ask to join")
    return [tr("paused") if info.paused else tr("playing"), seats if computers else tr("no free seat")]
