"""The list of a server's open tables."""

from collections.abc import Sequence

from bot.screens.names import escape, plain
from bot.screens.parts import Message, message, note, text
from engine.core.voice import count
from engine.table.info import TableInfo
from engine.table.lobby import capacity

_MOST_TABLES = 20


def tables(infos: Sequence[TableInfo], game: str) -> Message:
    if not infos:
        return note(f"No table is open in this server. Open one with `/{game} start`.")
    ordered = sorted(infos, key=lambda info: (info.status != "lobby", -info.touched_at))
    more = len(infos) - _MOST_TABLES
    return message(
        text(
            "### Open tables",
            *map(_table_line, ordered[:_MOST_TABLES]),
            f"-# And {more} more." if more > 0 else None,
        )
    )


def _table_line(info: TableInfo) -> str:
    cards = info.rules.card_file
    host = next((escape(plain(seat.name)) for seat in info.seats if seat.user_id == info.host_id), "nobody")
    computers = sum(seat.holder == "computer" for seat in info.seats)
    if info.status == "lobby":
        state = f"in the lobby, {count(capacity(info) - len(info.seats) + computers, 'free seat')}"
    else:
        free = f"{count(computers, 'computer')} to take over from" if computers else "no free seat"
        state = f"{'paused' if info.paused else 'playing'}, {free}"
    about = f"{host}’s table, {info.pace_name} pace, {state}"
    return f"{cards.emoji} <#{info.channel_id}> **{cards.title}**\n-# {about}"
