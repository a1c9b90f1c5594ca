"""Coming and going, at any stage of a table. Each function changes a draft, or refuses."""

from collections.abc import Sequence
from dataclasses import replace

from data.store import Person
from data.store.preferences import UNKNOWN, Habits
from engine.language import tr
from engine.table.actions import lobby
from engine.table.draft import Draft
from engine.table.info import Seat, TableInfo, TableRefusal, Tally, User, identity
from engine.table.results.outcome import is_absent, last_player


def join(draft: Draft, user: User, habits: Habits = UNKNOWN) -> None:
    info = draft.info
    if info.seat_of(user.id) is not None:
        return
    if info.has_removed(user.id):
        raise TableRefusal(tr("The host has removed you from this table. You can watch, or open your own."))
    if info.status == "lobby":
        lobby.sit(draft, user, habits)
        return
    if info.knows(user.id):
        raise TableRefusal(tr("You have left this game, so you cannot sit down again. You can still watch."))
    free = free_seats(info, draft.out)
    if not free:
        raise TableRefusal(
            tr("No computer has a seat to give up. You can watch, or open a table in a thread.")
        )
    seat = Seat("present", user.name, user.id, info.auto_pass or habits.auto_pass)
    info.put(free[0], replace(seat, moderator=info.seats[free[0]].moderator))
    draft.seat(user)


def free_seats(info: TableInfo, out: Sequence[int]) -> list[int]:
    """The computers' seats that a latecomer may take."""
    if info.night_id is not None:
        return []
    return [index for index, seat in enumerate(info.seats) if seat.holder == "computer" and index not in out]


def leave(draft: Draft, user: User, even_if_dealt: bool = True) -> None:
    """The last player takes their win with them."""
    info = draft.info
    if info.status != "lobby" and not even_if_dealt and info.seat_of(user.id) is not None:
        raise TableRefusal(
            tr("The game has just begun, so leaving now is a loss. To do it, use Options on your hand.")
        )
    kept = [
        index
        for index, seat in enumerate(info.seats)
        if seat.holder == "reserved" and seat.user_id == user.id
    ]
    index = kept[0] if kept else draft.seat(user)
    if index == last_player(info, draft.out):
        draft.close("walkover")
    else:
        vacate(draft, index)


def remove(draft: Draft, user: User, index: int, who: str) -> None:
    """`who` is the seat's `identity` as the host saw it, since a lobby's seats shift."""
    info = draft.info
    if info.status == "lobby":
        lobby.require_host(draft, user)
    elif user.id != info.host_id:
        raise TableRefusal(tr("Only the host can remove a player."))
    if index >= len(info.seats) or identity(info.seats[index]) != who:
        raise TableRefusal(tr("The seats have changed meanwhile. Look again."))
    seat = info.seats[index]
    if info.status == "lobby":
        if seat.holder == "present" and seat.user_id != user.id:
            info.removed += (Person(index, seat.user_id, seat.name, "removed"),)
    elif seat.holder != "away":
        raise TableRefusal(tr("After the deal, only a player who is away can be removed."))
    elif index not in removable(info):
        raise TableRefusal(
            tr("That player has made most of their moves in a rated game, so they keep their seat.")
        )
    vacate(draft, index)


def removable(info: TableInfo) -> list[int]:
    """After the deal. In a rated game a host could otherwise turn a rival's win into a loss."""
    away = [index for index, seat in enumerate(info.seats) if seat.holder == "away"]
    return [index for index in away if not info.rated or is_absent(info, index)]


def vacate(draft: Draft, index: int) -> None:
    info = draft.info
    seat = info.seats[index]
    draft.clear_votes()
    if draft.public is None:
        info.seats = info.seats[:index] + info.seats[index + 1 :]
    elif index in draft.out:
        info.mark(index, holder="retired")
    else:
        made, missed = info.tallies[index]
        early = draft.public.turns < len(info.seats) or (missed and not made)
        if early and index not in info.left_seats:
            info.quit_early += (index,)
        info.leavers += (Person(index, seat.user_id, seat.name, "left"),)
        info.put(index, replace(lobby.computer_seat(info), wins=seat.wins, moderator=seat.moderator))
        info.set_tally(index, Tally())


def come_back(draft: Draft, user: User) -> None:
    draft.info.mark(draft.seat(user), holder="present", lapses=0)


def set_auto_pass(draft: Draft, user: User, on: bool) -> None:
    draft.info.mark(draft.seat(user), auto_pass=on)


def resume(draft: Draft, user: User) -> None:
    """Lift a pause that a fault caused. If the fault is still there, the table will pause again."""
    draft.seat(user)
    if draft.info.paused in ("error", "permission"):
        draft.info.set_pause(None)
