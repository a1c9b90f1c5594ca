"""What people may do to a table before the deal. Each function changes a draft, or refuses."""

import secrets
from dataclasses import replace

from data.store.preferences import UNKNOWN, Habits
from engine.computers import Level
from engine.core.game import PLAYERS
from engine.games import GAMES
from engine.language import tr
from engine.rules.resolved import Rules
from engine.rules_files import player_counts
from engine.table.draft import Draft
from engine.table.info import Seat, TableInfo, TableRefusal, User
from engine.table.time_limits import PaceName

_COMPUTER_NAMES = ("Tiger", "Crane", "Panda", "Otter", "Monkey", "Heron")


def capacity(info: TableInfo) -> int:
    return max(player_counts(info.rules))


def computer_seat(info: TableInfo) -> Seat:
    taken = {seat.name for seat in info.seats}
    return Seat("computer", next((name for name in _COMPUTER_NAMES if name not in taken), "Computer"))


def host_is_idle(info: TableInfo, now: float) -> bool:
    return now >= info.host_seen_at + 2 * info.pace.turn


def look(draft: Draft, user: User) -> None:
    """Refuse whoever may not shape the lobby now, and take nothing from its host."""
    info = draft.info
    if info.status != "lobby":
        raise TableRefusal(tr("The cards are already dealt."))
    if info.seat_of(user.id) is None:
        raise TableRefusal(tr("Only the host can do that. Press Join to take a seat."))
    if user.id != info.host_id and not host_is_idle(info, draft.now):
        raise TableRefusal(tr("Only the host can do that, unless they stay quiet for a while."))
    draft.seat(user)


def require_host(draft: Draft, user: User) -> None:
    """Only the host shapes a lobby, but a host who has wandered off cannot hold the others up."""
    look(draft, user)
    draft.info.host_id, draft.info.host_seen_at = user.id, draft.now


def sit(draft: Draft, user: User, habits: Habits = UNKNOWN) -> None:
    """Take a seat that is kept for the user, a free one, or else a computer's."""
    info, seat = draft.info, Seat("present", user.name, user.id, habits.auto_pass, is_new=habits.is_new)
    kept = [index for index, held in enumerate(info.seats) if held.user_id == user.id]
    computers = [index for index, held in enumerate(info.seats) if held.holder == "computer"]
    if kept:
        info.put(kept[0], replace(seat, wins=info.seats[kept[0]].wins))
    elif len(info.seats) < capacity(info):
        info.seats += (seat,)
    elif computers:
        info.put(computers[-1], seat)
    else:
        raise TableRefusal(tr("Every seat is taken or reserved. You can watch, or open a table in a thread."))
    draft.seat(user)


def reserve(draft: Draft, friend: User) -> None:
    if not draft.info.knows(friend.id):
        _add(draft.info, Seat("reserved", friend.name, friend.id))


def add_computer(draft: Draft, user: User) -> None:
    require_host(draft, user)
    _add(draft.info, computer_seat(draft.info))


def _add(info: TableInfo, seat: Seat) -> None:
    check_room(info.rules, len(info.seats) + 1)
    info.seats += (seat,)


def check_room(rules: Rules, seats: int) -> None:
    if seats > PLAYERS[-1]:
        raise TableRefusal(tr("A table seats {most} at most, the host included.", most=PLAYERS[-1]))
    if seats > max(player_counts(rules)):
        GAMES[rules.game].check(rules, seats)


def set_rules(draft: Draft, user: User, rules: Rules) -> None:
    require_host(draft, user)
    check_room(rules, len(draft.info.seats))
    draft.info.rules = rules


def set_pace(draft: Draft, user: User, pace: PaceName) -> None:
    require_host(draft, user)
    draft.info.pace_name = pace


def set_level(draft: Draft, user: User, level: Level) -> None:
    require_host(draft, user)
    draft.info.level = level


def set_auto_pass(draft: Draft, user: User, on: bool) -> None:
    """For the whole table. Each player can still turn their own off."""
    require_host(draft, user)
    draft.info.auto_pass = on


def start(draft: Draft, user: User) -> None:
    require_host(draft, user)
    info = draft.info
    seats = [seat for seat in info.seats if seat.holder != "reserved"]
    if len(seats) < PLAYERS[0]:
        raise TableRefusal(tr("It takes two to play. Wait for a friend to join, or press Add computer."))
    secrets.SystemRandom().shuffle(seats)
    info.seats = tuple(seats)
    draft.deal(secrets.randbits(128))
