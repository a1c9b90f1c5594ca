"""The list of a server's open tables."""

from collections.abc import Sequence

from bot.screens.components.builders import Message, message, note, text
from bot.screens.components.names import escape, plain
from bot.screens.lines import pace_name
from engine.language import tr, trn
from engine.table.actions.lobby import capacity
from engine.table.actions.seating import free_seats
from engine.table.info import TableInfo

_MOST_TABLES = 20


def tables(infos: Sequence[TableInfo], game: str) -> Message:
    if not infos:
        return note(tr("No table is open in this server. Open one with `/{game} start`.", game=game))
    ordered = sorted(infos, key=lambda info: (info.status != "lobby", -info.touched_at))
    more = len(infos) - _MOST_TABLES
    return message(
        text(
            f"### {tr('Open tables')}",
            *map(_table_line, ordered[:_MOST_TABLES]),
            f"-# {tr('And {number} more.', number=more)}" if more > 0 else None,
        )
    )


def _table_line(info: TableInfo) -> str:
    cards = info.rules.card_file
    hosts = [seat.name for seat in info.seats if seat.user_id and seat.user_id == info.host_id]
    about = [
        *(tr("{name}’s table", name=escape(plain(name))) for name in hosts),
        *([] if info.night_id is None else [tr("Game night")]),
        tr("{pace} pace", pace=pace_name(info.pace_name)),
        *_state(info),
    ]
    return f"{cards.emoji} <#{info.channel_id}> **{cards.title}**\n-# {', '.join(about)}"


def _state(info: TableInfo) -> list[str]:
    computers = len(free_seats(info, ()))
    if info.status == "lobby":
        free = capacity(info) - len(info.seats) + computers
        return [tr("in the lobby"), trn("{n} free seat", "{n} free seats", free)]
    seats = trn("{n} computer to take over from", "{n} computers to take over from", computers)
    return [tr("paused") if info.paused else tr("playing"), seats if computers else tr("no free seat")]
