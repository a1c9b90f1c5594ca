"""Who is still in a dealt game, who has left it, and who has won."""

from collections.abc import Sequence

from engine.table.info import TableInfo


def living_humans(info: TableInfo, out: Sequence[int]) -> list[int]:
    return [seat for seat in info.humans if seat not in out]


def contenders(info: TableInfo, out: Sequence[int]) -> list[int]:
    """The seats that are neither out nor left by whoever was dealt in."""
    left = info.left_seats
    return [seat for seat in range(len(info.seats)) if seat not in out and seat not in left]


def last_player(info: TableInfo, out: Sequence[int]) -> int | None:
    """The seat of a player whose every rival is out or has left, and who may therefore take the win."""
    if not info.leavers or info.with_computers:
        return None
    remaining = contenders(info, out)
    return remaining[0] if len(remaining) == 1 else None


def is_absent(info: TableInfo, seat: int) -> bool:
    """Whether its player has made under half of their moves, and so counts as having left."""
    if info.is_walkover and info.winner == seat:
        return False  # there was nobody left to play against
    return bool(info.tallies) and info.tallies[seat].is_under_half


def has_forgotten_moderator(info: TableInfo) -> bool:
    """Whether a moderator who played in this rated game, and did not win it, has used `forget`."""
    left = {gone.seat for gone in info.leavers if gone.user_id is None}
    stayed = {
        index for index, seat in enumerate(info.seats) if seat.holder != "computer" and not seat.user_id
    }
    return info.rated and any(info.seats[seat].moderator for seat in left | (stayed - {info.winner}))


def quitters(info: TableInfo) -> set[int]:
    """The seats whose first player left, or counts as having left."""
    return info.left_seats | {seat for seat in range(len(info.seats)) if is_absent(info, seat)}
