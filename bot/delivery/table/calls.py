"""Which pings should stand in a table's channel. They follow from its state, so a restart loses none."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from bot.screens.components.builders import Message
from bot.screens.play import ping
from bot.screens.scene import Scene
from engine.table.info import TableInfo
from engine.table.results.outcome import living_humans
from engine.table.table import Table

DEAL = "deal"


class Call(NamedTuple):
    """A reason to ping some users. `Pings` sends one message for it, and deletes it afterwards."""

    users: Sequence[int]
    draw: Callable[[Scene, Sequence[int]], Message]
    # "absent" leaves out whoever is at the table. "question" gives those a while to answer first.
    whom: Literal["all", "absent", "question"] = "all"


def standing_calls(table: Table) -> dict[str, Call]:
    """By key, in the order in which to send them. A key is stored, and is part of its message's nonce."""
    info = table.info
    if info.private or not info.is_open:
        return {}
    return _in_the_lobby(info) if table.public is None else _in_play(table)


def _in_the_lobby(info: TableInfo) -> dict[str, Call]:
    calls, host = {}, [info.host_id] if info.host_id else []
    if info.own_thread:
        calls["thread"] = Call(host, ping.thread_opened, "absent")
    if info.invited:
        calls["invite"] = Call(info.invited, ping.invitation)
    if info.unanswered:
        calls["slow"] = Call(host, ping.unanswered)
    if info.host_called_at > info.host_seen_at:
        calls[f"j{_short(info.host_called_at)}"] = Call(host, ping.joined)
    return calls


def _in_play(table: Table) -> dict[str, Call]:
    info, public, calls = table.info, table.public, {}
    assert public
    if public.turns < len(info.seats):
        calls[DEAL] = Call(_present(info, range(len(info.seats))), ping.dealt, "absent")
    if info.applicant_until:
        calls[f"a{_short(info.applicant_until)}"] = Call(
            _users(info, living_humans(info, public.out)), ping.seat_request
        )
    # All who were asked, whether or not they have answered: naming only the silent would show who passed.
    asked = _present(info, public.asked if len(info.humans) > 1 else table.awaited())
    if asked and not info.paused:
        if info.reminded:
            calls[f"r{public.question}"] = Call(asked, ping.reminder)
        else:
            calls[f"q{public.question}"] = Call(asked, ping.question, "question")
    return calls


def _present(info: TableInfo, seats: Sequence[int]) -> list[int]:
    return _users(info, [seat for seat in seats if info.seats[seat].holder == "present"])


def _users(info: TableInfo, seats: Sequence[int]) -> list[int]:
    return [user_id for seat in seats if (user_id := info.seats[seat].user_id)]


def _short(moment: float) -> int:
    return int(moment) % 10**6
