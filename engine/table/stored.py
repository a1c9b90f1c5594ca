"""Converts a `TableInfo` to and from its stored form. Ids and names go only in `people`, for `forget`."""

from pydantic import BaseModel, ConfigDict, Field

from data.store import Person, StoredTable
from engine.computers import Level
from engine.rules.resolved import stored_rules
from engine.table.info import (
    FORGOTTEN,
    Ending,
    Holder,
    Invitation,
    Motion,
    Pause,
    Seat,
    StandingAnswers,
    TableInfo,
    Tally,
)
from engine.table.time_limits import PaceName


class _StoredSeat(BaseModel):
    model_config = ConfigDict(populate_by_name=True)

    holder: Holder
    computer_name: str = ""
    auto_pass: bool | None = None
    timeouts: int = Field(0, alias="lapses")
    vote: Motion | None = None
    extensions: int = 0
    wins: int = 0
    is_new: bool = False
    invitation: Invitation | None = None
    starts: bool = False
    moderator: bool = False


class _StoredInfo(BaseModel):
    """The JSON of the `sheet` column. A new field needs a default, so that older databases still open."""

    model_config = ConfigDict(populate_by_name=True)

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

    auto_pass: bool = False
    night_id: int | None = None
    own_thread: bool = False
    hinted: bool = False
    rematch_of: int | None = None
    earlier_games: int = 0
    with_computers: bool = False
    tallies: tuple[Tally, ...] = ()
    quit_early: tuple[int, ...] = ()
    last_timeout: int | None = Field(None, alias="last_lapse")
    resumes_at: float | None = None
    vote_until: float | None = None
    dealt_at: float | None = None
    winner: int | None = None
    turns: int = 0
    played_for: float | None = None
    excluded: tuple[str, ...] = ()
    applicant_until: float | None = None
    deal_size: int | None = None
    deals_at: float | None = None
    answer_by: float | None = None
    unanswered: bool = False
    host_called_at: float = 0
    refused_forms: dict[str, dict[str, str]] = {}
    standing: dict[int, StandingAnswers] = {}
    reminded: bool = False
    time_kept: float | None = None


_TABLE_FIELDS = tuple(name for name in _StoredInfo.model_fields if name != "seats")
_SEAT_FIELDS = tuple(name for name in _StoredSeat.model_fields if name != "computer_name")
_SEATED = ("host", "seated", "reserved")


def to_stored(info: TableInfo, wake_at: float | None, now: float) -> StoredTable:
    sheet = _StoredInfo.model_validate(info, from_attributes=True)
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
        people=(*info.leavers, *people, *([info.applicant] if info.applicant else [])),
        sheet=sheet.model_dump_json(exclude_defaults=True, by_alias=True),
        wake_at=wake_at,
        updated_at=now,
        private=info.private,
    )


def _person(info: TableInfo, index: int, seat: Seat) -> Person:
    if seat.holder == "reserved":
        return Person(index, seat.user_id, seat.name, "reserved")
    is_host = seat.user_id is not None and seat.user_id == info.host_id
    return Person(index, seat.user_id, seat.name, "host" if is_host else "seated")


def from_stored(table: StoredTable) -> TableInfo:
    sheet = _StoredInfo.model_validate_json(table.sheet)
    if len(sheet.seats) != table.players or len(sheet.tallies) not in (0, table.players):
        raise ValueError("The seats do not match the number of players.")
    people = {person.seat: person for person in table.people if person.role in _SEATED}
    seats = []
    for index, seat in enumerate(sheet.seats):
        user_id = None if seat.holder == "computer" else people[index].user_id
        name = seat.computer_name if seat.holder == "computer" else people[index].name or FORGOTTEN
        seats.append(Seat(name=name, user_id=user_id, **{key: getattr(seat, key) for key in _SEAT_FIELDS}))
    info = TableInfo(
        id=table.id,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        rules=stored_rules(table.game, table.rules),
        status=table.status,
        version=table.version,
        seed=table.seed,
        seats=tuple(seats),
        leavers=tuple(person for person in table.people if person.role == "left"),
        private=table.private,
        applicant=next((person for person in table.people if person.role == "asking"), None),
        host_id=next((person.user_id for person in table.people if person.role == "host"), None),
        **{key: getattr(sheet, key) for key in _TABLE_FIELDS},
    )
    for person in table.people:
        if person.role == "removed" and person.user_id:  # as schema 2 stored an exclusion
            info.exclude(person.user_id)
    if info.seed is not None and not info.tallies:
        _fill_in(info)
    return info


def _fill_in(info: TableInfo) -> None:
    """What the first release did not store of a dealt game. Its tallies are counted when it is replayed."""
    computers = {index for index, seat in enumerate(info.seats) if seat.holder == "computer"}
    info.with_computers = bool(computers - info.left_seats)
    for index in info.humans:
        on = bool(info.seats[index].auto_pass)
        info.mark(index, auto_pass=None if on and len(info.humans) == 1 and not info.leavers else on)
