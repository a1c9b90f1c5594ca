"""Coming and going, at any stage of a table. Each function changes a draft, or refuses."""

from dataclasses import replace

from data.store import Person
from data.store.preferences import NO_DEFAULTS, PlayerDefaults
from engine.language import tr
from engine.table.actions import latecomers, lobby
from engine.table.draft import Draft
from engine.table.info import TableInfo, TableRefusal, Tally, User, identity
from engine.table.results.outcome import is_absent, last_player


def join(draft: Draft, user: User, defaults: PlayerDefaults = NO_DEFAULTS) -> None:
    """At a lone player's game this only asks for a seat."""
    info = draft.info
    if info.seat_of(user.id) is not None:
        return
    if info.has_removed(user.id):
        raise TableRefusal(
            tr("You were removed from this table, or turned down. You can watch, or open your own.")
        )
    if info.status == "lobby":
        lobby.sit(draft, user, defaults)
    else:
        latecomers.arrive(draft, user, defaults)


def leave(draft: Draft, user: User, even_if_dealt: bool = True) -> None:
    """A player whose rivals have all left wins by leaving too."""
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
    if info.status != "lobby" and seat.holder != "away":
        raise TableRefusal(tr("After the deal, only a player who is away can be removed."))
    if info.status != "lobby" and index not in removable(info):
        raise TableRefusal(
            tr("That player has made most of their moves in a rated game, so they keep their seat.")
        )
    if seat.is_human and seat.user_id and seat.user_id != user.id:
        info.exclude(seat.user_id)
    vacate(draft, index)


def removable(info: TableInfo) -> list[int]:
    """The away players whom a host may remove. In a rated game, only those who already count as gone."""
    away = [index for index, seat in enumerate(info.seats) if seat.holder == "away"]
    return [index for index in away if not info.rated or is_absent(info, index)]


def vacate(draft: Draft, index: int) -> None:
    info = draft.info
    seat = info.seats[index]
    draft.clear_votes()
    info.standing = {other: answers for other, answers in info.standing.items() if other != index}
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
    draft.info.mark(draft.seat(user), holder="present", timeouts=0)


def set_auto_pass(draft: Draft, user: User, on: bool) -> None:
    draft.info.mark(draft.seat(user), auto_pass=on)


def take_hint(draft: Draft, user: User) -> None:
    draft.seat(user)
    if not draft.info.is_solo:
        raise TableRefusal(tr("Hints are only for games alone against computers."))
    draft.info.hinted = True


def resume(draft: Draft, user: User) -> None:
    """Lift a pause that a fault caused. If the fault is still there, the table will pause again."""
    draft.seat(user)
    if draft.info.paused in ("error", "permission"):
        draft.info.set_pause(None)
