"""Coming, going and ending, at any stage of a table. Each function changes a draft, or refuses."""

from data.store import Person
from engine.table import lobby
from engine.table.draft import Draft
from engine.table.info import Guest, Seat, TableInfo, TableRefusal
from engine.table.paces import LONE_PAUSE


def join(draft: Draft, guest: Guest) -> None:
    info = draft.info
    if info.seat_of(guest.id) is not None:
        return
    if info.status == "lobby":
        lobby.sit(draft, guest)
        return
    if info.knows(guest.id):
        raise TableRefusal("You have left this game, so you cannot sit down again. You can still watch.")
    free = computer_seats(info, tuple(draft.out))
    if not free:
        raise TableRefusal("No computer has a seat to give up. You can watch, or open a table in a thread.")
    if len(info.humans) == 1:
        # It was on by default because nobody could learn from it.
        info.mark(info.humans[0], auto_pass=False)
    info.put(free[0], Seat("present", guest.name, guest.id))
    draft.seat(guest)


def computer_seats(info: TableInfo, out: tuple[int, ...]) -> list[int]:
    return [index for index, seat in enumerate(info.seats) if seat.holder == "computer" and index not in out]


def leave(draft: Draft, guest: Guest, even_if_dealt: bool = True) -> None:
    info = draft.info
    if info.status != "lobby" and not even_if_dealt and info.seat_of(guest.id) is not None:
        raise TableRefusal(
            "The game has just begun, so leaving now is a loss. To do it, use Options on your hand."
        )
    kept = [
        index
        for index, seat in enumerate(info.seats)
        if seat.holder == "reserved" and seat.user_id == guest.id
    ]
    vacate(draft, kept[0] if kept else draft.seat(guest))


def remove(draft: Draft, guest: Guest, index: int, who: str) -> None:
    """`who` is the seat's `identity` as the host saw it, since a lobby's seats shift."""
    info = draft.info
    if info.status == "lobby":
        lobby.require_host(draft, guest)
    elif guest.id != info.host_id:
        raise TableRefusal("Only the host can remove a player.")
    if index >= len(info.seats) or identity(info.seats[index]) != who:
        raise TableRefusal("The seats have changed meanwhile. Look again.")
    if info.status != "lobby" and info.seats[index].holder != "away":
        raise TableRefusal("After the deal, only a player who is away can be removed.")
    vacate(draft, index)


def identity(seat: Seat) -> str:
    return str(seat.user_id or seat.name)


def vacate(draft: Draft, index: int) -> None:
    info = draft.info
    seat = info.seats[index]
    if info.status == "lobby":
        info.seats = info.seats[:index] + info.seats[index + 1 :]
    elif index in draft.out:
        info.mark(index, holder="retired")
    else:
        info.leavers += (Person(index, seat.user_id, seat.name, "left"),)
        info.put(index, lobby.computer_seat(info))


def come_back(draft: Draft, guest: Guest) -> None:
    draft.info.mark(draft.seat(guest), holder="present", lapses=0)


def set_auto_pass(draft: Draft, guest: Guest, on: bool) -> None:
    draft.info.mark(draft.seat(guest), auto_pass=on)


def resume(draft: Draft, guest: Guest) -> None:
    """Lift a pause that a fault caused. If the fault is still there, the table will pause again."""
    draft.seat(guest)
    if draft.info.paused != "away":
        draft.info.paused = None


def is_stalled(info: TableInfo, out: tuple[int, ...], now: float) -> bool:
    """Whether the table is paused, or counts as paused, so that anyone may end it."""
    lone = info.status == "playing" and sum(seat not in out for seat in info.humans) == 1
    return bool(info.paused) or (lone and now >= info.touched_at + LONE_PAUSE)


def voters(info: TableInfo, out: tuple[int, ...]) -> list[int]:
    """Those who must agree to end the table."""
    present = [index for index, seat in enumerate(info.seats) if seat.holder == "present"]
    return [index for index in present if index not in out] or present


def ask_to_end(draft: Draft, guest: Guest) -> None:
    info = draft.info
    if is_stalled(info, tuple(draft.out), draft.now):
        draft.close("paused")
    elif guest.moderator:
        draft.close("moderator")
    else:
        agree_to_end(draft, guest)


def agree_to_end(draft: Draft, guest: Guest) -> None:
    info = draft.info
    if info.seat_of(guest.id) is None:
        raise TableRefusal("Only its players or a moderator can end this table, unless it is paused.")
    if info.status == "lobby" and (guest.id == info.host_id or lobby.host_is_idle(info, draft.now)):
        draft.close("agreed")
        return
    index = draft.seat(guest)
    if index not in voters(info, tuple(draft.out)):
        raise TableRefusal("Only those who are still playing decide that. You are free to leave.")
    info.mark(index, wants_end=True)


def play_on(draft: Draft, guest: Guest) -> None:
    if draft.seat(guest) not in voters(draft.info, tuple(draft.out)):
        raise TableRefusal("Only those who are still playing decide that.")
    for index in draft.info.humans:
        draft.info.mark(index, wants_end=False)
