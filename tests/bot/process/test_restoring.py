"""What a restore must not undo: requests to be forgotten, and bars."""

import shutil
from pathlib import Path

import pytest

from data.store.referee import Member, RefereeStore, Ruling
from tests.data.samples import ANA, BEN, GUILD, Database, finish, table

FILE = Database(Path("cyclemental.db"))
MODERATOR = Member(99, "Mod")
LEAVER = ANA._replace(user_id=0x1234_5678_9ABC_DEF, name="Anastasia")


def users():
    return {user_id for (user_id,) in FILE.sql("SELECT user_id FROM names WHERE user_id IS NOT NULL")}


def ruling(kind, user_id, made_at=1.0):
    return Ruling(GUILD, made_at, kind, MODERATOR, Member(user_id, "Someone"))


async def barred():
    store = await FILE.open()
    found = [user_id for user_id in (7, 8) if await RefereeStore(store).is_barred(GUILD, user_id)]
    await store.close()
    return found


@pytest.fixture
async def store(command):
    """Its backup, saved.db, has LEAVER in a finished game and at an open table, and user 7 barred."""
    opened = await FILE.open()
    await opened.commit(table(1, people=(LEAVER, BEN)))
    await finish(opened, 2, people=(LEAVER, BEN))
    await RefereeStore(opened).bar(ruling("bar", 7))
    await command("backup", "saved.db")
    return opened


async def test_whoever_asked_to_be_forgotten_stays_forgotten_through_every_restore(store, command):
    await store.forget(LEAVER.user_id)
    await store.close()
    for _ in range(2):
        shutil.rmtree("backups", ignore_errors=True)
        status, said = await command("restore", "saved.db")
        assert status == 0
        assert "erased again: 1." in said
        assert "Warning" not in said
        assert BEN.user_id in users()
        assert LEAVER.name.encode() not in FILE.path.read_bytes()
        assert LEAVER.user_id.to_bytes(8, "big") not in FILE.path.read_bytes()


async def test_someone_who_came_back_before_the_backup_keeps_their_new_games(store, command):
    await store.forget(LEAVER.user_id)
    await finish(store, 3, people=(LEAVER, BEN))
    await command("backup", "later.db")
    await store.close()
    await command("restore", "later.db")
    assert LEAVER.user_id in users()


async def test_bars_are_as_the_moderators_last_left_them(store, command):
    await RefereeStore(store).unbar(ruling("unbar", 7))
    await RefereeStore(store).bar(ruling("bar", 8))
    await store.close()
    await command("restore", "saved.db")
    assert await barred() == [8]


async def test_a_database_started_afresh_lifts_no_bar_of_the_backups(store, command):
    await store.close()
    FILE.path.unlink()
    fresh = await FILE.open()
    await RefereeStore(fresh).bar(ruling("bar", 8, made_at=2.0))
    await fresh.close()
    await command("restore", "saved.db")
    assert await barred() == [7, 8]


async def test_with_the_database_ruined_the_newest_automatic_backup_stands_in(store, command):
    await store.forget(LEAVER.user_id)
    await RefereeStore(store).bar(ruling("bar", 8))
    await command("backup", "backups/cyclemental-2030-01-07.db")
    await store.close()
    FILE.path.write_bytes(b"ruined" * 1000)
    _, said = await command("restore", "saved.db")
    assert "cyclemental-2030-01-07.db is lost" in said
    assert LEAVER.user_id not in users()
    assert await barred() == [7, 8]


@pytest.mark.parametrize("version", [1, 2])
async def test_a_released_schema_is_erased_too_and_the_last_one_can_be_gone_back_to(
    command, pytestconfig, version
):
    for name in (FILE.path, "released.db"):
        shutil.copy(pytestconfig.rootpath / f"tests/e2e/version-{version}.sqlite", name)
    staying, *leaving = sorted(users())
    store = await FILE.open()
    for user_id in leaving:
        await store.forget(user_id)
    await store.close()
    status, said = await command("restore", "released.db")
    assert status == 0, said
    assert users() == {staying}
    if version == 2:
        assert FILE.sql("SELECT schema_version FROM cyclemental") == [(2,)]
        schema = "SELECT sql FROM sqlite_master ORDER BY name"
        assert FILE.sql(schema) == Database("released.db").sql(schema)
    await (await FILE.open()).close()
