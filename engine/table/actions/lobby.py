"""What people may do to a table before the deal. Each function changes a draft, or refuses."""

from collections.abc import Mapping
from dataclasses import replace

from data.store.preferences import NO_DEFAULTS, PlayerDefaults
from engine.computers import Level
from engine.core.game import PLAYERS
from engine.games import GAMES
from engine.language import tr
from engine.rules.resolved import Rules
from engine.rules_files import check_cost, player_counts
from engine.table.actions import dealing
from engine.table.draft import Draft
from engine.table.info import Invitation, Seat, TableInfo, TableRefusal, User
from engine.table.time_limits import HOST_QUIET, INVITATION_WAIT, PaceName

COMPUTER_NAMES = ("Tiger", "Crane", "Panda", "Otter", "Monkey", "Heron")


def capacity(info: TableInfo) -> int:
    return max(player_counts(info.rules))


def computer_seat(info: TableInfo) -> Seat:
    taken = {seat.name for seat in info.seats}
    return Seat("computer", next((name for name in COMPUTER_NAMES if name not in taken), "Computer"))


def host_is_idle(info: TableInfo, now: float) -> bool:
    return now >= info.host_seen_at + info.pace.host_idle


def look(draft: Draft, user: User) -> None:
    """Refuse whoever may not change the lobby now. Unlike `require_host`, it makes nobody the host."""
    info = draft.info
    if info.status != "lobby":
        raise TableRefusal(tr("The cards are already dealt."))
    if info.seat_of(user.id) is None:
        raise TableRefusal(tr("Only the host can do that. Press Join to take a seat."))
    if user.id != info.host_id and not host_is_idle(info, draft.now):
        raise TableRefusal(tr("Only the host can do that, unless they stay quiet for a while."))
    draft.seat(user)


def require_host(draft: Draft, user: User) -> None:
    """Only the host changes a lobby. Once the host is idle, any seated player takes over by doing so."""
    look(draft, user)
    draft.info.host_id, draft.info.host_seen_at = user.id, draft.now


def sit(draft: Draft, user: User, defaults: PlayerDefaults = NO_DEFAULTS) -> None:
    """Take a seat that is kept for the user, a free one, or else a computer's."""
    info, seat = draft.info, Seat("present", user.name, user.id, defaults.auto_pass, is_new=defaults.is_new)
    kept = [index for index, held in enumerate(info.seats) if held.user_id == user.id]
    computers = [index for index, held in enumerate(info.seats) if held.holder == "computer"]
    if kept:
        held = info.seats[kept[0]]
        info.put(kept[0], replace(seat, wins=held.wins, invitation=held.invitation, starts=held.starts))
    elif len(info.seats) < capacity(info):
        info.seats += (seat,)
    elif computers:
        info.put(computers[-1], seat)
    else:
        raise TableRefusal(tr("Every seat is taken or reserved. You can watch, or open a table in a thread."))
    draft.seat(user)
    _call_quiet_host(draft)


def _call_quiet_host(draft: Draft) -> None:
    """Until the host acts again, calls are spaced out, so that joining and leaving cannot flood them."""
    info = draft.info
    is_quiet = info.host_id is not None and draft.now >= info.host_seen_at + HOST_QUIET
    was_called = info.host_called_at > max(info.host_seen_at, draft.now - info.pace.closing / 3)
    if is_quiet and not was_called:
        info.host_called_at = draft.now


def invite(draft: Draft, friend: User, invitation: Invitation = "pinged") -> None:
    if not draft.info.knows(friend.id):
        _add(draft.info, Seat("reserved", friend.name, friend.id, invitation=invitation))
        draft.info.answer_by = draft.now + INVITATION_WAIT


def decline(draft: Draft, user: User) -> None:
    info = draft.info
    if not any(seat.user_id == user.id for seat in info.reserved):
        raise TableRefusal(tr("You have no open invitation to this table."))
    info.seats = tuple(seat for seat in info.seats if seat.user_id != user.id)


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


def set_deal_size(draft: Draft, user: User, players: int | None) -> None:
    """See `TableInfo.deal_size`."""
    require_host(draft, user)
    draft.info.deal_size = players


def keep_refused_form(draft: Draft, user: User, form: str, typed: Mapping[str, str]) -> None:
    """Keep what was typed into a form, so that it can be corrected. With nothing typed, drop it."""
    look(draft, user)
    forms = {**draft.info.refused_forms, form: dict(typed)}
    draft.info.refused_forms = {name: fields for name, fields in forms.items() if fields}


def start(draft: Draft, user: User) -> None:
    require_host(draft, user)
    if draft.info.player_count < PLAYERS[0]:
        raise TableRefusal(tr("It takes two to play. Wait for a friend to join, or press Add computer."))
    check_cost(draft.info.rules)  # a lobby may have been opened before today's limits
    dealing.deal(draft)
