"""Between stored values and rows. What comes out of a database is checked, since it may be damaged."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2b

from pydantic import TypeAdapter

from data.naming import table_name
from data.store.drivers.base import Row
from data.store.errors import Corrupt
from data.store.rows import StoredGame, StoredMove, StoredTable

_FIELDS = (
    *("id", "version", "guild_id", "channel_id", "game", "status"),
    *("rules", "seed", "players", "sheet", "wake_at", "updated_at", "private"),
)
TABLE_COLUMNS = ", ".join(_FIELDS).replace("rules", "(SELECT rules FROM rule_sets WHERE id = rules_id)")
GAME_COLUMNS = f"{TABLE_COLUMNS}, posts, packed_moves"

_TABLE = TypeAdapter(StoredTable)
_MOVES = TypeAdapter(tuple[StoredMove, ...])
_TEXT = TypeAdapter(str)


def pack(text: str) -> bytes:
    return zlib.compress(text.encode())


def pack_moves(moves: Sequence[StoredMove]) -> bytes:
    short = [move if move.automatic else move[:2] for move in moves]
    return pack(json.dumps(short, separators=(",", ":")))


def storable(name: str) -> str:
    """PostgreSQL takes no NUL, and neither database half a surrogate pair."""
    return name.replace("\0", "").encode(errors="replace").decode()


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def fingerprint(table: StoredTable) -> str:
    """A hash of everything that a move leaves alone."""
    place = (table.guild_id, table.channel_id, table.game, table.status)
    return digest(ascii((place, table.seed, table.players, table.people)) + table.rules)


@contextmanager
def _decoding(table_id: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, zlib.error):
        # Not chained: the cause would quote the seed or a move into a log.
        raise Corrupt(
            f"The stored game of table {table_name(table_id)} is damaged and cannot be read."
        ) from None


def table_from(row: Row, people: Sequence[Row]) -> StoredTable:
    with _decoding(row[0]):
        fields = dict(zip(_FIELDS, row, strict=False))
        return _TABLE.validate_python(fields | {"rules": zlib.decompress(fields["rules"]), "people": people})


def moves_from(table_id: int, packed: bytes | None, loose: Sequence[Row]) -> tuple[StoredMove, ...]:
    with _decoding(table_id):
        earlier = () if packed is None else _MOVES.validate_json(zlib.decompress(packed))
        return earlier + _MOVES.validate_python([tuple(move) for move in loose])


def game_from(row: Row, people: Sequence[Row], loose_moves: Sequence[Row]) -> StoredGame:
    *_, posts, packed = row
    with _decoding(row[0]):
        posts = _TEXT.validate_python(posts)
    return StoredGame(table_from(row, people), moves_from(row[0], packed, loose_moves), posts)
