"""One copy of each set of rules, however many games use it. Callers hold the write lock."""

from collections.abc import Iterable

from data.store.drivers.base import Session
from data.store.queries import codec


async def share(db: Session, rules: str) -> int:
    digest, packed = codec.digest(rules), codec.pack(rules)
    if rows := await db.fetch("SELECT id, rules FROM rule_sets WHERE digest = ?", digest):
        rules_id, stored = rows[0]
        if stored != packed:  # a damaged copy would spoil every new game too
            await db.execute("UPDATE rule_sets SET rules = ? WHERE id = ?", packed, rules_id)
    else:
        ((rules_id,),) = await db.fetch("SELECT COALESCE(MAX(id), 0) + 1 FROM rule_sets")
        await db.execute(
            "INSERT INTO rule_sets (id, digest, rules) VALUES (?, ?, ?)", rules_id, digest, packed
        )
    return int(rules_id)


async def drop_unused(db: Session, rules_ids: Iterable[int]) -> None:
    await db.execute_many(
        "DELETE FROM rule_sets WHERE id = ?"
        " AND NOT EXISTS (SELECT 1 FROM tables WHERE rules_id = rule_sets.id)",
        [(rules_id,) for rules_id in rules_ids],
    )
