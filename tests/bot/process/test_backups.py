"""Automatic backups, `restore` and `status`."""

import json
import shutil
import time
from datetime import date, timedelta
from pathlib import Path

import pytest

from data.store import Backups, StoreError
from tests.data.samples import DRAW, Database, finish, table

FILE = Database(Path("cyclemental.db"))
BACKUPS = Path("backups")
MONDAY = date(2030, 1, 7)


def names(folder=BACKUPS):
    return sorted(path.name for path in folder.iterdir())


def tables_in(path):
    return [number for (number,) in Database(path).sql("SELECT id FROM tables ORDER BY id")]


@pytest.fixture
async def saved(command):
    """A backup with table 1, of a database that has since gained table 2."""
    store = await FILE.open()
    await store.commit(table(1), [DRAW])
    await command("backup", "saved.db")
    await store.commit(table(2), [DRAW])
    return store


async def test_daily_backups_rotate_and_take_the_other_automatic_copies_with_them(saved, tmp_path):
    folder = tmp_path / "backups"
    (folder / ".cyclemental-2030-01-06.db.draft-x1").mkdir(parents=True)
    others = ["cyclemental-2020-01-01.db.gz", "monday.db", "other-2020-01-01.db"]
    for name in [*others, "cyclemental-2030-01-07-before-upgrade-1.db"]:
        (folder / name).touch()
    backups = Backups(FILE.path)
    for days in (0, 1, 40):
        assert tables_in(await backups.daily(3, MONDAY + timedelta(days))) == [1, 2]
    assert await backups.daily(3, MONDAY + timedelta(40)) is None
    assert len(names()) == len(others) + 4
    await backups.daily(3, MONDAY + timedelta(41))
    assert names() == sorted(
        [*others, *(f"cyclemental-2030-{day}.db" for day in ("01-08", "02-16", "02-17"))]
    )
    # With the clock set back, nothing from the future is deleted, nor the new backup.
    await backups.daily(1, date(2025, 1, 1))
    assert len(names()) == len(others) + 4


async def test_the_last_release_is_backed_up_before_it_is_upgraded_or_else_not_upgraded(
    pytestconfig, tmp_path
):
    shutil.copy(pytestconfig.rootpath / "tests/e2e/version-1.sqlite", FILE.path)
    version, tables = "SELECT schema_version FROM cyclemental", tables_in(FILE.path)
    (tmp_path / "in the way").touch()
    with pytest.raises(StoreError, match="backed up before it is upgraded"):
        await FILE.open(backup_dir=tmp_path / "in the way")
    assert FILE.sql(version) == [(1,)]
    for _ in range(2):
        await (await FILE.open()).close()
    (name,) = names()
    assert name.endswith("-before-upgrade-1.db")
    assert Database(BACKUPS / name).sql(version) == [(1,)]
    assert tables_in(BACKUPS / name) == tables
    assert FILE.sql(version) != [(1,)]


async def test_a_restore_is_refused_while_the_bot_runs_and_keeps_what_a_killed_bot_left(
    saved, command, tmp_path
):
    status, said = await command("restore", "saved.db")
    assert status == 2
    assert "in use by another" in said
    killed = {path: path.read_bytes() for path in tmp_path.glob("cyclemental.db*")}
    assert killed[tmp_path / "cyclemental.db-wal"]
    await saved.close()
    for path, content in killed.items():
        path.write_bytes(content)
    for _ in range(2):
        assert (await command("restore", "saved.db"))[0] == 0
    assert tables_in(FILE.path) == tables_in("saved.db") == [1]
    assert [tables_in(BACKUPS / name) for name in names()] == [[1, 2], [1]]


async def test_a_damaged_database_is_replaced_and_its_bytes_kept(saved, command):
    await saved.close()
    FILE.path.write_bytes(b"ruined" * 1000)
    assert (await command("restore", "saved.db"))[0] == 0
    assert tables_in(FILE.path) == [1]
    assert [(BACKUPS / name).read_bytes() for name in names()] == [b"ruined" * 1000]


async def test_a_file_that_is_no_sound_backup_changes_nothing(saved, command, tmp_path):
    await saved.close()
    whole, before = (tmp_path / "saved.db").read_bytes(), FILE.path.read_bytes()
    ((page,),) = Database("saved.db").sql("SELECT rootpage FROM sqlite_master WHERE name = 'tables_by_guild'")
    files = {
        "text.db": b"notes\n" * 100,
        "empty.db": b"",
        "cut.db": whole[: len(whole) // 2],
        "scratched.db": whole[: (page - 1) * 4096] + bytes(4096) + whole[page * 4096 :],
        "newer.db": whole,
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    Database("newer.db").sql("UPDATE cyclemental SET schema_version = 999")
    Database("foreign.db").sql("CREATE TABLE recipes (name)")
    for name, cause in [
        ("text.db", "not an SQLite file"),
        ("empty.db", "is empty"),
        ("cut.db", "damaged"),
        ("scratched.db", "damaged"),
        ("newer.db", "newer version"),
        ("foreign.db", "another program"),
        ("missing.db", "not a file"),
        ("cyclemental.db", "the database itself"),
    ]:
        status, said = await command("restore", name)
        assert status == 2, said
        assert name in said, said
        assert cause in said, said
    assert FILE.path.read_bytes() == before
    assert not [*tmp_path.glob(".*"), *tmp_path.glob("backups")]


async def test_status_counts_tables_and_todays_games_and_lists_those_set_aside(command):
    assert "never seen" in (await command("status"))[1]
    store = await FILE.open()
    for number in (1, 0x1_4E0B):
        await store.commit(table(number), [DRAW])
    await store.set_aside(0x1_4E0B)
    await finish(store, 2, updated_at=time.time())
    await finish(store, 3, updated_at=time.time() - 86_400)
    report = json.loads((await command("status", "--json"))[1])
    assert not (report["running"])
    assert report["open_tables"] == 1
    assert report["games_today"] == 1
    assert [(game["table"], game["id"]) for game in report["set_aside"]] == [("4E0B", 0x1_4E0B)]
    assert "table 4E0B: cyclemental" in (await command("status"))[1]
