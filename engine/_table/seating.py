"""Coming, going and ending, at any stage of a table. Each function changes a draft, or refuses."""

from data._store import Person
from engine._table import lobby
from engine._table.draft import Draft
from engine._table.paces import LONE_PAUSE
from engine._table.sheet import Guest, Seat, Sheet, TableRefusal


def join(draft: Draft, guest: Guest) -> None:
    sheet = draft.sheet
    if sheet.seat_of(guest.id) is not None:
        return
    if sheet.status == "lobby":
        lobby.sit(draft, guest)
        return
    if sheet.knows(guest.id):
        raise TableRefusal("You have left this game, so you cannot sit down again. You can still watch.")
    free = computer_seats(sheet, tuple(draft.out))
    if not free:
        raise TableRefusal("No computer has a seat to give up. You can watch, or open a table in a thread.")
    if len(sheet.humans) == 1:
        # It was on by default because nobody could learn from it.
        sheet.mark(sheet.humans[0], auto_pass=False)
    sheet.put(free[0], Seat("present", guest.name, guest.id))
    draft.seat(guest)


def computer_seats(sheet: Sheet, out: tuple[int, ...]) -> list[int]:
    return [index for index, seat in enumerate(sheet.seats) if seat.holder == "computer" and index not in out]


def leave(draft: Draft, guest: Guest, even_if_dealt: bool = True) -> None:
    sheet = draft.sheet
    if sheet.status != "lobby" and not even_if_dealt and sheet.seat_of(guest.id) is not None:
        raise TableRefusal(
            "The game has just begun, so leaving now is a loss. To do it, use Options on your hand."
        )
    kept = [
        index
        for index, seat in enumerate(sheet.seats)
        if seat.holder == "reserved" and seat.user_id == guest.id
    ]
    vacate(draft, kept[0] if kept else draft.seat(guest))


def remove(draft: Draft, guest: Guest, index: int, who: str) -> None:
    """`who` is the seat's `identity` as the host saw it, since a lobby's seats shift."""
    sheet = draft.sheet
    if sheet.status == "lobby":
        lobby.require_host(draft, guest)
    elif guest.id != sheet.host_id:
        raise TableRefusal("Only the host can remove a player.")
    if index >= len(sheet.seats) or identity(sheet.seats[index]) != who:
        raise TableRefusal("The seats have changed meanwhile. Look again.")
    if sheet.status != "lobby" and sheet.seats[index].holder != "away":
        raise TableRefusal("After the deal, only a player who is away can be removed.")
    vacate(draft, index)


def identity(seat: Seat) -> str:
    return str(seat.user_id or seat.name)


def vacate(draft: Draft, index: int) -> None:
    sheet = draft.sheet
    seat = sheet.seats[index]
    if sheet.status == "lobby":
        sheet.seats = sheet.seats[:index] + sheet.seats[index + 1 :]
    elif index in draft.out:
        sheet.mark(index, holder="retired")
    else:
        sheet.leavers += (Person(index, seat.user_id, seat.name, "left"),)
        sheet.put(index, lobby.computer_seat(sheet))


def come_back(draft: Draft, guest: Guest) -> None:
    draft.sheet.mark(draft.seat(guest), holder="present", lapses=0)


def set_auto_pass(draft: Draft, guest: Guest, on: bool) -> None:
    draft.sheet.mark(draft.seat(guest), auto_pass=on)


def resume(draft: Draft, guest: Guest) -> None:
    """Lift a pause that a fault caused. If the fault is still there, the table will pause again."""
    draft.seat(guest)
    if draft.sheet.paused != "away":
        draft.sheet.paused = None


def is_stalled(sheet: Sheet, out: tuple[int, ...], now: float) -> bool:
    """Whether the table is paused, or counts as paused, so that anyone may end it."""
    lone = sheet.status == "playing" and sum(seat not in out for seat in sheet.humans) == 1
    return bool(sheet.paused) or (lone and now >= sheet.touched_at + LONE_PAUSE)


def voters(sheet: Sheet, out: tuple[int, ...]) -> list[int]:
    """Those who must agree to end the table."""
    present = [index for index, seat in enumerate(sheet.seats) if seat.holder == "present"]
    return [index for index in present if index not in out] or present


def ask_to_end(draft: Draft, guest: Guest) -> None:
    sheet = draft.sheet
    if is_stalled(sheet, tuple(draft.out), draft.now):
        draft.close("paused")
    elif guest.moderator:
        draft.close("moderator")
    else:
        agree_to_end(draft, guest)


def agree_to_end(draft: Draft, guest: Guest) -> None:
    sheet = draft.sheet
    if sheet.seat_of(guest.id) is None:
        raise TableRefusal("Only its players or a moderator can end this table, unless it is paused.")
    if sheet.status == "lobby" and (guest.id == sheet.host_id or lobby.host_is_idle(sheet, draft.now)):
        draft.close("agreed")
        return
    index = draft.seat(guest)
    if index not in voters(sheet, tuple(draft.out)):
        raise TableRefusal("Only those who are still playing decide that. You are free to leave.")
    sheet.mark(index, wants_end=True)


def play_on(draft: Draft, guest: Guest) -> None:
    if draft.seat(guest) not in voters(draft.sheet, tuple(draft.out)):
        raise TableRefusal("Only those who are still playing decide that.")
    for index in draft.sheet.humans:
        draft.sheet.mark(index, wants_end=False)
