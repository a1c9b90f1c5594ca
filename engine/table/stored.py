"""A info as the store keeps it. Ids and names go in `people` alone, so that forgetting finds them all."""

from pydantic import BaseModel

from data.store import Person, StoredTable
from engine.computers import Level
from engine.core.rules import stored_rules
from engine.table.info import FORGOTTEN, Ending, Holder, Pause, Seat, TableInfo
from engine.table.paces import PaceName


class _StoredSeat(BaseModel):
    holder: Holder
    computer_name: str = ""
    auto_pass: bool = False
    lapses: int = 0
    wants_end: bool = False


class _StoredInfo(BaseModel):
    """A field added here needs a default, so that older databases still open."""

    seats: list[_StoredSeat]
    pace_name: PaceName
    level: Level
    rated: bool
    paused: Pause | None
    ending: Ending | None
    deadline: float | None
    turn_left: float
    closes_at: float | None
    touched_at: float
    host_seen_at: float


_AS_THEY_ARE = tuple(name for name in _StoredInfo.model_fields if name != "seats")


def to_stored(info: TableInfo, wake_at: float | None, now: float) -> StoredTable:
    seats = [
        {
            "holder": seat.holder,
            "computer_name": seat.name if seat.holder == "computer" else "",
            "auto_pass": seat.auto_pass,
            "lapses": seat.lapses,
            "wants_end": seat.wants_end,
        }
        for seat in info.seats
    ]
    beside = _StoredInfo.model_validate({"seats": seats} | {key: getattr(info, key) for key in _AS_THEY_ARE})
    people = (
        _person(info, index, seat) for index, seat in enumerate(info.seats) if seat.holder != "computer"
    )
    return StoredTable(
        id=info.id,
        version=info.version,
        guild_id=info.guild_id,
        channel_id=info.channel_id,
        game=info.rules.game,
        status=info.status,
        rules=info.rules.text,
        seed=info.seed,
        players=len(info.seats),
        people=(*info.leavers, *people),
        sheet=beside.model_dump_json(exclude_defaults=True),
        wake_at=wake_at,
        updated_at=now,
    )


def _person(info: TableInfo, index: int, seat: Seat) -> Person:
    if seat.holder == "reserved":
        return Person(index, seat.user_id, seat.name, "reserved")
    is_host = seat.user_id is not None and seat.user_id == info.host_id
    return Person(index, seat.user_id, seat.name, "host" if is_host else "seated")


def from_stored(table: StoredTable) -> TableInfo:
    beside = _StoredInfo.model_validate_json(table.sheet)
    if len(beside.seats) != table.players:
        raise ValueError("The seats do not match the number of players.")
    people = {person.seat: person for person in table.people if person.role != "left"}
    seats = []
    for index, seat in enumerate(beside.seats):
        user_id = None if seat.holder == "computer" else people[index].user_id
        name = seat.computer_name if seat.holder == "computer" else people[index].name or FORGOTTEN
        seats.append(Seat(seat.holder, name, user_id, seat.auto_pass, seat.lapses, seat.wants_end))
    return TableInfo(
        id=table.id,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        rules=stored_rules(table.game, table.rules),
        status=table.status,
        version=table.version,
        seed=table.seed,
        seats=tuple(seats),
        leavers=tuple(person for person in table.people if person.role == "left"),
        host_id=next((person.user_id for person in table.people if person.role == "host"), None),
        **{key: getattr(beside, key) for key in _AS_THEY_ARE},
    )
