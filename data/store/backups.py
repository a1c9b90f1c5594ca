"""Copies of an SQLite database: on request, once a day, and before an upgrade or a restore."""

import asyncio
import logging
import os
import re
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from data.store.carry_over import CarryOver
from data.store.drivers import schema
from data.store.drivers.sqlite import SqliteDriver
from data.store.drivers.sqlite_files import explained, only_process
from data.store.errors import StoreError

log = logging.getLogger(__name__)


async def back_up(path: Path, target: Path) -> None:
    """Copy a database of this or an earlier version to a new file, which appears whole or not at all."""
    async with _opened(path) as source:
        if _is_taken(target):
            raise StoreError(
                f"{target} already exists, and a backup overwrites nothing. Choose a new file name."
            )
        await _save(source, target)


class Restored(NamedTuple):
    """What a restore did, for the host."""

    kept: Path | None  # where the database that was replaced is now
    carried_from: Path | None  # the newest file whose bars and requests to be forgotten could be read
    erased: int  # users in the backup who have since asked to be forgotten


class Backups:
    """The automatic backups of one database, for the running bot, `restore` and `status`.

    Other files in their folder are never touched.
    """

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self._database = database
        self.folder = folder or database.parent / "backups"
        # An unfinished backup is a folder with a dot before its name.
        self._ours = re.compile(
            rf"\.?{re.escape(database.stem)}-(?P<day>\d{{4}}-\d\d-\d\d)(?P<occasion>-before-[a-z]+-\d+)?"
            r"\.db(?P<extra>-wal|\.draft-\w+)?"
        )

    async def daily(self, keep: int, today: date) -> Path | None:
        """Make the day's backup unless it is there, and return it if so. Then delete the oldest."""
        target = self._named(today)
        is_due = not _is_taken(target)
        if is_due:
            await back_up(self._database, target)
        await asyncio.to_thread(self._rotate, keep, today)
        return target if is_due else None

    async def before_upgrade(self, source: SqliteDriver) -> None:
        version = await _version(source)
        if not 0 < version < len(schema.migrations()):
            return
        # One name a day, so that an upgrade which keeps failing cannot fill the disk.
        target = self._named(datetime.now(UTC).date(), f"-before-upgrade-{version}")
        try:
            await _save(source, target, overwrite=True)
        except StoreError as error:
            raise StoreError(
                f"{source.label} must be backed up before it is upgraded, and is unchanged. {error} "
                "BACKUP_DIR names the folder."
            ) from error
        log.info("Backed up the database to %s before upgrading it", target)

    async def restore(self, backup: Path) -> Restored:
        """Put a backup in the database's place, with the bars and requests to be forgotten made since."""
        database, label = self._database.resolve(), f"The database {self._database}"
        with explained(label):
            _check_paths(backup, database)
            with only_process(database, label), _draft_for(database) as draft:
                async with _opened(backup) as source:
                    if list(await source.read(lambda db: db.fetch("PRAGMA integrity_check(1)"))) != [("ok",)]:
                        raise StoreError(f"{backup} is damaged. Nothing was changed; try an earlier backup.")
                    await source.snapshot(draft)
                kept = await self._keep(database) if _is_taken(database) else None
                carry_over = self._carry_over()
                erased = await _apply(carry_over, draft) if carry_over else 0
                # The log of the old database would be replayed into the new one.
                for suffix in ("-wal", "-shm", "-journal"):
                    _remove(Path(f"{database}{suffix}"))
                _publish(draft, database, overwrite=True)
        return Restored(kept, carry_over.source if carry_over else None, erased)

    def _carry_over(self) -> CarryOver | None:
        """The database may be damaged, lost or started afresh, so the automatic backups are read too."""
        paths = [self._database, *self._newest_first()]
        if not (sources := [source for path in paths if (source := CarryOver.read(path))]):
            return None
        requests = sorted((asked_at, key) for source in sources for key, asked_at in source.requests.items())
        return replace(sources[0], requests={key: asked_at for asked_at, key in requests})

    def latest(self) -> Path | None:
        return next(iter(self._newest_first()), None)

    def _newest_first(self) -> list[Path]:
        with explained(f"The backup folder {self.folder}"):
            whole = [path for path, name in self._found() if not name["extra"]]
            return sorted(whole, key=lambda path: path.stat().st_mtime, reverse=True)

    async def _keep(self, database: Path) -> Path:
        names = (self._named(datetime.now(UTC).date(), f"-before-restore-{number}") for number in count(1))
        target = next(name for name in names if not _is_taken(name))
        try:
            await back_up(database, target)
        except StoreError:  # damaged, or of a later version: then its bytes are kept as they are
            for suffix in ("", "-wal"):
                with suppress(FileNotFoundError), _draft_for(target) as draft:
                    shutil.copyfile(f"{database}{suffix}", draft)
                    _publish(draft, Path(f"{target}{suffix}"))
        return target

    def _rotate(self, keep: int, today: date) -> None:
        """By count and not by age, so that neither a long stop nor a wrong clock deletes them all."""
        with explained(f"The backup folder {self.folder}"):
            found = [(path, name) for path, name in self._found() if name["day"] <= str(today)]
            days = sorted(name["day"] for _, name in found if not (name["occasion"] or name["extra"]))
            oldest = days[-keep] if len(days) >= keep else ""
            for path, name in found:
                if name["day"] < oldest or path.name.startswith("."):
                    _remove(path)

    def _found(self) -> list[tuple[Path, re.Match[str]]]:
        paths = list(self.folder.iterdir()) if self.folder.is_dir() else []
        return [(path, name) for path in paths if (name := self._ours.fullmatch(path.name))]

    def _named(self, day: date, occasion: str = "") -> Path:
        return self.folder / f"{self._database.stem}-{day}{occasion}.db"


@asynccontextmanager
async def _opened(path: Path) -> AsyncIterator[SqliteDriver]:
    source = await SqliteDriver.open(path, create=False, lock=False)
    try:
        if not await _version(source):
            raise StoreError(f"{source.label} is empty, so there is nothing to copy.")
        yield source
    finally:
        await source.close()


async def _apply(carry_over: CarryOver, draft: Path) -> int:
    async with _opened(draft) as copy:
        return await copy.write(partial(carry_over.apply, label=copy.label))


async def _version(source: SqliteDriver) -> int:
    return await source.read(partial(schema.stored_version, label=source.label))


async def _save(source: SqliteDriver, target: Path, *, overwrite: bool = False) -> None:
    with explained(f"The backup {target}"), _draft_for(target) as draft:
        await source.snapshot(draft)
        await asyncio.to_thread(_publish, draft, target, overwrite=overwrite)


@contextmanager
def _draft_for(target: Path) -> Iterator[Path]:
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        prefix=f".{target.name}.draft-", dir=target.parent, ignore_cleanup_errors=True
    ) as folder:
        yield Path(folder, target.name)


def _publish(draft: Path, target: Path, *, overwrite: bool = False) -> None:
    draft.chmod(0o600)  # it holds names, and the seeds of games in play
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if overwrite and hasattr(os, "chown"):
        with suppress(OSError):  # root, restoring for the bot's own user
            owner = target.stat()
            os.chown(draft, owner.st_uid, owner.st_gid)
    if not overwrite:
        try:
            target.hardlink_to(draft)  # claims the name in one step, even against another backup
        except FileExistsError:
            raise
        except OSError:  # a file system without links
            target.touch(0o600, exist_ok=False)
        else:
            return
    draft.replace(target)


def _is_taken(path: Path) -> bool:
    """Even by a link that leads nowhere."""
    return os.path.lexists(path)


def _check_paths(backup: Path, database: Path) -> None:
    if not backup.is_file():
        raise StoreError(f"{backup} is not a file. `cyclemental status` names the last backup.")
    if database.exists() and backup.samefile(database):
        raise StoreError(f"{backup} is the database itself. Name a backup.")
    database.parent.mkdir(parents=True, exist_ok=True)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
