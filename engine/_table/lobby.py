"""What people may do to a table before the deal. Each function changes a draft, or refuses."""

import secrets

from engine._computers import Level
from engine._core.game import PLAYERS
from engine._core.rules import Rules
from engine._games import GAMES
from engine._rulesfile import player_counts
from engine._table.draft import Draft
from engine._table.paces import PaceName
from engine._table.sheet import Guest, Seat, Sheet, TableRefusal

_COMPUTER_NAMES = ("Tiger", "Crane", "Panda", "Otter", "Monkey", "Heron")


def capacity(sheet: Sheet) -> int:
    return max(player_counts(sheet.rules))


def computer_seat(sheet: Sheet) -> Seat:
    taken = {seat.name for seat in sheet.seats}
    return Seat("computer", next((name for name in _COMPUTER_NAMES if name not in taken), "Computer"))


def host_is_idle(sheet: Sheet, now: float) -> bool:
    return now >= sheet.host_seen_at + 2 * sheet.pace.turn


def require_host(draft: Draft, guest: Guest) -> None:
    """Only the host shapes a lobby, but a host who has wandered off cannot hold the others up."""
    sheet = draft.sheet
    if sheet.status != "lobby":
        raise TableRefusal("The cards are already dealt.")
    if sheet.seat_of(guest.id) is None:
        raise TableRefusal("Only the host can do that. Press Join to take a seat.")
    if guest.id != sheet.host_id:
        if not host_is_idle(sheet, draft.now):
            raise TableRefusal("Only the host can do that, unless they stay quiet for a while.")
        sheet.host_id = guest.id
    draft.seat(guest)


def sit(draft: Draft, guest: Guest) -> None:
    """Take a seat that is kept for the guest, a free one, or else a computer's."""
    sheet, seat = draft.sheet, Seat("present", guest.name, guest.id)
    kept = [index for index, held in enumerate(sheet.seats) if held.user_id == guest.id]
    computers = [index for index, held in enumerate(sheet.seats) if held.holder == "computer"]
    if kept:
        sheet.put(kept[0], seat)
    elif len(sheet.seats) < capacity(sheet):
        sheet.seats += (seat,)
    elif computers:
        sheet.put(computers[-1], seat)
    else:
        raise TableRefusal("Every seat is taken or reserved. You can watch, or open a table in a thread.")
    draft.seat(guest)


def reserve(draft: Draft, friend: Guest) -> None:
    if not draft.sheet.knows(friend.id):
        _add(draft.sheet, Seat("reserved", friend.name, friend.id))


def add_computer(draft: Draft, guest: Guest) -> None:
    require_host(draft, guest)
    _add(draft.sheet, computer_seat(draft.sheet))


def _add(sheet: Sheet, seat: Seat) -> None:
    check_room(sheet.rules, len(sheet.seats) + 1)
    sheet.seats += (seat,)


def check_room(rules: Rules, seats: int) -> None:
    if seats > PLAYERS[-1]:
        raise TableRefusal(f"A table seats {PLAYERS[-1]} at most, the host included.")
    if seats > max(player_counts(rules)):
        GAMES[rules.game].check(rules, seats)


def set_rules(draft: Draft, guest: Guest, rules: Rules) -> None:
    require_host(draft, guest)
    check_room(rules, len(draft.sheet.seats))
    draft.sheet.rules = rules


def set_pace(draft: Draft, guest: Guest, pace: PaceName) -> None:
    require_host(draft, guest)
    draft.sheet.pace_name = pace


def set_level(draft: Draft, guest: Guest, level: Level) -> None:
    require_host(draft, guest)
    draft.sheet.level = level


def start(draft: Draft, guest: Guest) -> None:
    require_host(draft, guest)
    sheet = draft.sheet
    seats = [seat for seat in sheet.seats if seat.holder != "reserved"]
    if len(seats) < PLAYERS[0]:
        raise TableRefusal("It takes two to play. Wait for a friend to join, or press Add computer.")
    secrets.SystemRandom().shuffle(seats)
    sheet.seats = tuple(seats)
    humans = sheet.humans
    for index in humans:
        sheet.mark(index, auto_pass=len(humans) == 1, wants_end=False)
    sheet.rated = sheet.rules.is_standard and len(humans) == len(seats)
    draft.deal(secrets.randbits(128))
