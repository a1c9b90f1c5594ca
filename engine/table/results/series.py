"""The running score of a table and its rematches."""

from engine.table.info import TableInfo, identity
from engine.table.results.outcome import quitters


def games_played(info: TableInfo) -> int:
    return info.earlier_games + info.has_result


def wins(info: TableInfo) -> list[int]:
    """By seat, with this game's if it has been won."""
    winner = None if info.winner in quitters(info) else info.winner
    return [seat.wins + (index == winner) for index, seat in enumerate(info.seats)]


def carry_over(old: TableInfo, new: TableInfo) -> None:
    """Make a lobby the next game of the old table's series."""
    new.rematch_of, new.auto_pass = old.id, old.auto_pass
    if new.host_id is None or not old.knows(new.host_id):
        return  # an onlooker begins a series of their own
    left = old.left_seats
    scores = {
        identity(seat): score
        for index, (seat, score) in enumerate(zip(old.seats, wins(old), strict=True))
        if seat.holder != "computer" or index not in left
    }
    # Someone who left a game keeps the wins that their seat had.
    scores |= {str(gone.user_id): old.seats[gone.seat].wins for gone in old.leavers}
    new.earlier_games = games_played(old)
    for index, seat in enumerate(new.seats):
        new.mark(index, wins=scores.get(identity(seat), 0), starts=identity(seat) == _next_to_start(old))


def _next_to_start(old: TableInfo) -> str | None:
    """In a series of two, whoever went second. A lobby that was never dealt passes its choice on."""
    if len(old.seats) != 2:
        return None
    if old.seed is None:
        return next((identity(seat) for seat in old.seats if seat.starts), None)
    gone = [str(person.user_id) for person in old.leavers if person.seat == 1]
    return gone[0] if gone else identity(old.seats[1])
