"""Writing a table. A move takes two statements; any other change rewrites the table's rows."""

from collections.abc import Sequence

from data.naming import table_name
from data.store.drivers.base import Row, Session
from data.store.errors import ChannelTaken, Conflict
from data.store.queries import codec, names, privacy, results, rule_sets
from data.store.queries.games import HOLDS_CHANNEL, OPEN, loose_moves
from data.store.rows import FinalResults, Status, StoredMove, StoredTable

_INSERT_MOVE = "INSERT INTO moves (table_id, version, step, text, maker, automatic) VALUES (?, ?, ?, ?, ?, ?)"


async def add_moves(db: Session, table: StoredTable, moves: Sequence[StoredMove]) -> None:
    """Raises `Unmatched` if the stored version is not the one before, or differs in more than moves."""
    changes = table.version, table.sheet, table.wake_at, table.updated_at
    await db.change_each(
        "UPDATE tables SET version = ?, sheet = ?, wake_at = ?, updated_at = ?"
        " WHERE id = ? AND version = ? AND fingerprint = ?",
        [(*changes, table.id, table.version - 1, codec.fingerprint(table))],
    )
    await db.change_each(_INSERT_MOVE, _move_rows(table, moves))


async def rewrite(
    db: Session, table: StoredTable, moves: Sequence[StoredMove], final_results: FinalResults | None
) -> None:
    await _write_table(db, table, codec.fingerprint(table) if table.status in OPEN else "")
    await db.execute_many(_INSERT_MOVE, _move_rows(table, moves))
    if table.status not in OPEN:
        await _pack_moves(db, table.id)
    if final_results and await db.execute(
        "UPDATE tables SET reckoned = 1 WHERE id = ? AND reckoned = 0", table.id
    ):
        await results.save(db, table, final_results)


def _move_rows(table: StoredTable, moves: Sequence[StoredMove]) -> list[Row]:
    return [(table.id, table.version, step, *move) for step, move in enumerate(moves)]


async def _write_table(db: Session, table: StoredTable, fingerprint: str) -> None:
    await db.take_turn()
    stored = await db.fetch(
        "SELECT version, status, fingerprint, rules_id FROM tables WHERE id = ?", table.id
    )
    version, status, last_fingerprint, last_rules_id = stored[0] if stored else (0, None, "", 0)
    conflict = Conflict(f"Table {table_name(table.id)} has changed since it was read. Try again.")
    if version != table.version - 1 or status == "set-aside":
        raise conflict
    rivals = f"SELECT 1 FROM tables WHERE channel_id = ? AND id <> ? AND {HOLDS_CHANNEL}"
    if table.status in OPEN and not table.private and await db.fetch(rivals, table.channel_id, table.id):
        raise ChannelTaken("Another table is already open in this channel.")

    # `forget` does not raise an ended table's version, so a copy in memory may still hold the name.
    forgotten = last_fingerprint is None and status not in OPEN
    values = {
        "version": table.version,
        "guild_id": table.guild_id,
        "channel_id": table.channel_id,
        "game": table.game,
        "status": table.status,
        "rules_id": await rule_sets.share(db, table.rules),
        "seed": None if table.seed is None else str(table.seed),
        "players": table.players,
        "sheet": table.sheet,
        "wake_at": table.wake_at,
        "updated_at": table.updated_at,
        "private": int(table.private),
        "fingerprint": None if forgotten else fingerprint,
    }
    if not stored:
        await privacy.note_guild(db, table.guild_id)
        insert = f"INSERT INTO tables (id, {', '.join(values)}) VALUES (?{', ?' * len(values)})"
        await db.execute(insert, table.id, *values.values())
    else:
        # A plain move does not wait for the write lock, so on PostgreSQL one may have come in meanwhile.
        update = f"UPDATE tables SET {' = ?, '.join(values)} = ? WHERE id = ? AND version = ?"
        if not await db.execute(update, *values.values(), table.id, version):
            raise conflict
        if last_rules_id != values["rules_id"]:
            await rule_sets.drop_unused(db, [last_rules_id])
    if not forgotten:
        await _seat_people(db, table)


async def _seat_people(db: Session, table: StoredTable) -> None:
    rows = await db.fetch(
        "SELECT user_id, name, name_id FROM people JOIN names ON names.id = name_id WHERE table_id = ?",
        table.id,
    )
    before = {(user_id, name): name_id for user_id, name, name_id in rows}
    name_ids = [
        None
        if person.user_id is None
        else before.get((person.user_id, person.name))
        or await names.name_id(db, table.guild_id, person.user_id, person.name)
        for person in table.people
    ]
    await db.execute("DELETE FROM people WHERE table_id = ?", table.id)
    await db.execute_many(
        "INSERT INTO people (table_id, place, seat, role, name_id) VALUES (?, ?, ?, ?, ?)",
        [
            (table.id, place, person.seat, person.role, name_ids[place])
            for place, person in enumerate(table.people)
        ],
    )
    await names.drop_unused_names(db, {*before.values()} - {*name_ids})


async def _pack_moves(db: Session, table_id: int) -> None:
    if loose := await loose_moves(db, table_id):
        ((packed,),) = await db.fetch("SELECT packed_moves FROM tables WHERE id = ?", table_id)
        moves = codec.moves_from(table_id, packed, loose)
        await db.execute("UPDATE tables SET packed_moves = ? WHERE id = ?", codec.pack_moves(moves), table_id)
        await db.execute("DELETE FROM moves WHERE table_id = ?", table_id)


async def set_aside(db: Session, table_id: int) -> None:
    await db.take_turn()
    await db.execute("UPDATE tables SET status = 'set-aside', fingerprint = NULL WHERE id = ?", table_id)


async def restore(db: Session, table_id: int, status: Status) -> bool:
    """Undo `set_aside`, unless that would put two open tables in one channel. An open one is shown afresh."""
    await db.take_turn()
    if status in OPEN and await db.fetch(
        f"SELECT 1 FROM tables WHERE {HOLDS_CHANNEL}"
        " AND channel_id = (SELECT channel_id FROM tables WHERE id = ? AND private = 0)",
        table_id,
    ):
        return False
    await db.execute(
        "UPDATE tables SET status = ?, shown = shown * ? WHERE id = ? AND status = 'set-aside'",
        *(status, int(status not in OPEN), table_id),
    )
    return True


async def save_posts(db: Session, table_id: int, posts: str, shown: int | None) -> None:
    await db.change_each(
        "UPDATE tables SET posts = ?, shown = CASE WHEN shown < ? THEN ? ELSE shown END WHERE id = ?",
        [(posts, shown, shown, table_id)],
    )
