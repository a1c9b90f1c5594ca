"""Whose database this is, and the numbered migrations that bring it up to date."""

import re
from functools import cache
from importlib.resources import files

from data.store.drivers.base import Session
from data.store.errors import NoDatabase, Outdated, StoreError


@cache
def migrations() -> tuple[str, ...]:
    """The scripts in order: the nth leads to schema version n."""
    scripts = [file for file in (files("data.store") / "migrations").iterdir() if file.name.endswith(".sql")]
    return tuple(file.read_text("utf-8") for file in sorted(scripts, key=lambda file: file.name))


async def stored_version(db: Session, label: str) -> int:
    """0 for an empty database. One that this version must not touch is refused."""
    tables = await db.table_names()
    if not tables:
        return 0
    if "cyclemental" not in tables:
        raise StoreError(
            f"{label} belongs to another program (it has a table named {min(tables)!r}). "
            "Give the bot a database of its own."
        )
    rows = await db.fetch("SELECT schema_version FROM cyclemental")
    version = rows[0][0] if len(rows) == 1 else None
    if not isinstance(version, int) or version < 1:
        raise StoreError(f"{label} is damaged: it has no schema version. Restore a backup.")
    if version > len(migrations()):
        raise StoreError(
            f"{label} was written by a newer version of the bot (schema {version}; this one knows "
            f"{len(migrations())}). Upgrade the bot, or restore a backup from before the upgrade."
        )
    return version


async def require_current(db: Session, label: str) -> None:
    version = await stored_version(db, label)
    if version == 0:
        raise NoDatabase(f"{label} is empty. `cyclemental run` sets it up at its first start.")
    if version < len(migrations()):
        raise Outdated(
            f"{label} is from an earlier version. `cyclemental run` upgrades it at its next start."
        )


async def migrate(db: Session, label: str) -> None:
    await db.take_turn()
    pending = migrations()[await stored_version(db, label) :]
    for script in pending:
        for statement in re.sub(r"--.*", "", script).split(";"):
            if statement.strip():
                await db.define(statement)
    if pending:
        await db.execute("UPDATE cyclemental SET schema_version = ?", len(migrations()))
