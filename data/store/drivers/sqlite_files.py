"""Finding and locking an SQLite file, and explaining to the host why one cannot be used."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout

from data.store.errors import InUse, NoDatabase, StoreError

_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_EXPLANATIONS = {
    **dict.fromkeys(_LOCKED, "is locked by another program. Close that program, then try again"),
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space, then try again",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that the disk is sound and not full",
    sqlite3.SQLITE_READONLY: "is read-only. Let this user write to the file and to its folder",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Let this user write to the file and to its folder",
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a backup",
    sqlite3.SQLITE_NOTADB: "is not an SQLite file, or is damaged. Check the path, or restore a backup",
}
# The lock of a process that was just killed takes a moment to go.
_LOCK_WAIT_SECONDS = 0.5


def _primary_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_locked(error: BaseException) -> bool:
    return _primary_code(error) in _LOCKED


@contextmanager
def explained(label: str) -> Iterator[None]:
    """Turns errors of SQLite and the file system into StoreErrors that begin with `label`."""
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"{label} {_EXPLANATIONS.get(_primary_code(error), f'failed: {error}')}.") from error
    except OSError as error:
        raise StoreError(
            f"{label} cannot be used: {error.strerror or error} ({error.filename}). "
            "Choose a file in a folder that this user can write to."
        ) from error


@contextmanager
def only_process(path: Path, label: str) -> Iterator[None]:
    """Keeps other cyclemental processes off a database. The lock ends with the process, even on a kill."""
    lock = FileLock(path.with_name(f"{path.name}-lock"), timeout=_LOCK_WAIT_SECONDS, thread_local=False)
    try:
        held = lock.acquire()
    except Timeout:
        raise InUse(
            f"{label} is in use by another cyclemental process. Stop that one first: "
            "only PostgreSQL can serve several."
        ) from None
    with held:
        yield


def locate(path: Path, label: str, *, create: bool) -> Path:
    """The database's real path, so that a link to it shares its lock."""
    path = path.resolve()
    if path.is_dir():
        raise StoreError(f"{label} is a folder. Name a file, such as {path / 'cyclemental.db'}.")
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        raise NoDatabase(f"{label} does not exist yet. `cyclemental run` creates it at its first start.")
    return path


def uri(path: Path, mode: str) -> str:
    # Path.as_uri() would turn a Windows share into a host name, which SQLite refuses.
    return f"file://{'/' * (path.drive[1:] == ':')}{quote(os.fsencode(path.as_posix()))}?mode={mode}"
