"""Who may open a database, and what happens when it fails."""

import asyncio
import os
import random
import sqlite3
import sys
import threading
from contextlib import asynccontextmanager, closing

import pytest

from data.store import Corrupt, NoDatabase, Outdated, Person, StoredMove, StoreError, open_store
from data.store.drivers import schema
from tests.data.samples import DRAW, GUILD, Database, finish, table, win
from tests.postgres import throwaway_server

HOLDER = """
import asyncio, pathlib, sys
from tests.data.samples import DRAW
from tests.data.samples import Database
from tests.data.samples import table

async def main():
    store = await Database(pathlib.Path(sys.argv[1]), sys.argv[2] or None).open()
    await store.commit(table(), [DRAW])
    print("committed", flush=True)
    sys.stdin.read()
    await store.close()

asyncio.run(main())
"""


@pytest.fixture
def file(tmp_path):
    return Database(tmp_path / "a new folder" / "100% é#.db")


async def test_a_second_process_is_refused_until_the_first_is_killed(database, pytestconfig):
    first = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", HOLDER, database.path, database.url or ""),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=pytestconfig.rootpath,
    )
    try:
        assert (await first.stdout.readline()).strip() == b"committed"
        with pytest.raises(StoreError, match="in use by another cyclemental process"):
            await database.open()
        tool = await database.open(exclusive=False)
        assert (await tool.load(1)).moves == (DRAW,)
        await tool.close()
    finally:
        first.kill()
        await first.communicate(b"")
    second = await database.open()
    assert (await second.load(1)).moves == (DRAW,)
    await second.close()


async def test_processes_share_postgres_only_on_other_shards_of_the_same_count(tmp_path, postgres_url):
    database = Database(tmp_path / "unused.db", postgres_url)
    even, odd = await asyncio.gather(*(database.open(shard_count=2, shard_ids=[n]) for n in (0, 1)))
    with pytest.raises(StoreError, match="runs shard 1"):
        await database.open(shard_count=2, shard_ids=[1])
    with pytest.raises(StoreError, match="SHARD_COUNT=2, not 4"):
        await database.open(shard_count=4, shard_ids=[3])
    await even.commit(table())
    assert len(await even.listings()) == 1
    assert await odd.listings() == []
    await even.guild_left(GUILD, 1.0)
    assert await odd.next_purge() is None
    assert await odd.purge_guilds(2.0) == 0
    await asyncio.gather(even.close(), odd.close())
    assert not database.path.exists()


async def test_a_tool_creates_nothing(database):
    with pytest.raises(NoDatabase, match="cyclemental run"):
        await database.open(exclusive=False)
    assert list(database.path.parent.iterdir()) == []


@pytest.mark.parametrize("exclusive", [True, False])
async def test_a_database_of_a_newer_version_is_refused(store, database, exclusive):
    await store.close()
    database.sql("UPDATE cyclemental SET schema_version = 999")
    with pytest.raises(StoreError, match="newer version"):
        await database.open(exclusive=exclusive)


async def test_someone_elses_database_is_refused_and_left_alone(database):
    database.sql("CREATE TABLE invoices (id INTEGER)")
    before = database.url or database.path.read_bytes()
    with pytest.raises(StoreError, match=r"another program .*invoices"):
        await database.open()
    assert (database.url or database.path.read_bytes()) == before


async def test_the_bot_upgrades_an_older_database_whole_or_not_at_all(store, database, monkeypatch):
    await store.commit(table())
    await store.close()
    today = schema.migrations()
    step = "ALTER TABLE tables ADD COLUMN colour TEXT;"
    monkeypatch.setattr(schema, "migrations", lambda: (*today, step, "NOT SQL;"))
    with pytest.raises(Outdated):
        await database.open(exclusive=False)
    with pytest.raises(StoreError):
        await database.open()
    monkeypatch.setattr(schema, "migrations", lambda: (*today, step))
    upgraded = await database.open()
    assert (await upgraded.load(1)).table == table()
    assert database.sql("SELECT schema_version, colour FROM cyclemental, tables") == [(len(today) + 1, None)]
    await upgraded.close()


@asynccontextmanager
async def locked(database):
    if database.url:
        import asyncpg

        other = await asyncpg.connect(database.url)
        await other.execute("BEGIN; LOCK TABLE tables IN EXCLUSIVE MODE")
        yield
        await other.close()
    else:
        with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield


async def test_a_locked_database_refuses_writes_still_reads_and_recovers(store, database):
    await store.commit(table())
    async with locked(database):
        commits = [store.commit(table(version=2), [DRAW]) for _ in range(40)]
        for outcome in await asyncio.gather(*commits, return_exceptions=True):
            assert isinstance(outcome, StoreError)
            assert "locked" in str(outcome)
        assert (await store.load(1)).moves == ()
    await store.commit(table(version=2), [DRAW])


async def test_a_full_disk_refuses_only_the_commit_that_does_not_fit(file):
    store = await file.open()
    await store.commit(table(1))
    await store._driver.write(lambda db: db.fetch("PRAGMA max_page_count = 1"))
    large, small = await asyncio.gather(
        store.commit(table(2), [StoredMove("x" * 100_000, "player")]),
        store.commit(table(1, version=2), [DRAW]),
        return_exceptions=True,
    )
    assert type(large) is StoreError
    assert "disk is full" in str(large)
    assert small is None
    assert await store.load(2) is None
    assert (await store.load(1)).moves == (DRAW,)
    await store.close()


async def test_the_next_batch_does_not_wait_for_a_busy_event_loop_and_one_failure_spoils_no_other_write(file):
    store = await file.open()
    first_began, others_sent, last_began = threading.Event(), threading.Event(), threading.Event()

    async def first(db):
        first_began.set()
        others_sent.wait(30)

    async def failing(db):
        await db.execute("INSERT INTO guilds (id) VALUES (1)")
        raise ValueError

    async def last(db):
        last_began.set()
        await db.execute("INSERT INTO guilds (id) VALUES (2)")

    writes = [asyncio.create_task(store.write(first))]
    await asyncio.to_thread(first_began.wait, 30)
    writes += [asyncio.create_task(store.write(work)) for work in (failing, last)]
    for _ in range(3):
        await asyncio.sleep(0)
    others_sent.set()
    assert last_began.wait(30)  # this blocks the event loop
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), ValueError, type(None)]
    assert await store.read(lambda db: db.fetch("SELECT id FROM guilds")) == [(2,)]
    await store.close()


async def test_a_path_that_cannot_be_a_database_says_why(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database\n" * 100)
    for name, cause in [
        ("", "is a folder"),
        ("notes.txt", "not an SQLite file"),
        ("notes.txt/a.db", "cannot be"),
    ]:
        with pytest.raises(StoreError, match=cause):
            await open_store(tmp_path / name)
    assert (tmp_path / "notes.txt").read_text() == "not a database\n" * 100


@pytest.mark.parametrize(
    "damage",
    ["sheet = CAST(x'ff' AS TEXT)", "wake_at = 'soon'", "version = 'x'", "channel_id = 'x'", "status = 7"],
)
async def test_a_value_of_the_wrong_type_spoils_only_its_own_table(file, damage):
    store = await file.open()
    await store.commit(table(1))
    await store.commit(table(2))
    file.sql(f"UPDATE tables SET {damage} WHERE id = 1")
    with pytest.raises(Corrupt):
        await store.load(1)
    assert all(isinstance(listing.wake_at, float) for listing in await store.listings())
    assert await store.open_in(GUILD) == [table(2)]
    await store.set_aside(1)
    assert [listing.id for listing in await store.listings()] == [2]
    await store.close()


def bytes_on_disk(file):
    return b"".join(
        path.read_bytes() for path in file.path.parent.iterdir() if path.name[-4:] in ("#.db", "-wal")
    )


def traces(person):
    return person.name.encode(), person.user_id.to_bytes(8, "big"), str(person.user_id).encode()


async def test_a_forgotten_id_and_name_are_gone_from_the_bytes_on_disk(file):
    rng = random.Random(1)
    crowd = [
        Person(0, rng.getrandbits(60) | 1 << 59, f"<{n}{'é' * rng.randrange(25)}>", "host")
        for n in range(3000)
    ]
    store = await file.open()
    await store.commit(table(1, people=tuple(crowd)))
    await finish(store, 2, win(*crowd[:2]), people=tuple(crowd[:2]))
    file.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    # Rebalancing pages would leave stray copies, which secure_delete never sees. Visitors who go cause most.
    crowd, visitors = crowd[:2] + crowd[2::3], crowd[3::3]
    await store.commit(table(1, version=2, people=tuple(crowd)))
    await store.commit(table(3, people=tuple(visitors)))
    await store.forget(0)
    stored = bytes_on_disk(file)
    assert {stored.count(trace) for person in crowd[::7] for trace in traces(person)[:2]} == {1}
    for person in [*crowd[:2], *rng.sample(crowd[2:], 5)]:
        name, number, _ = traces(person)
        before = bytes_on_disk(file)
        assert name in before
        assert number in before
        await store.forget(person.user_id)
        assert not any(trace in bytes_on_disk(file) for trace in traces(person))
    await store.close()


async def test_a_name_that_a_long_reader_kept_on_disk_goes_at_the_next_write(file):
    store = await file.open()
    host = table().people[0]._replace(name="Anastasia")
    await store.commit(table(people=(host,)))
    with closing(sqlite3.connect(file.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM names").fetchall()
        await store.forget(host.user_id)
    await store.set_meta("any", "write")
    assert not any(trace in bytes_on_disk(file) for trace in traces(host))
    await store.close()


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")
async def test_a_link_to_the_file_is_no_way_around_the_lock(file, tmp_path):
    store = await file.open()
    assert file.sql("PRAGMA journal_mode") == [("wal",)]
    (tmp_path / "link.db").symlink_to(file.path)
    with pytest.raises(StoreError, match="in use"):
        await open_store(tmp_path / "link.db")
    await store.close()


async def test_the_store_recovers_and_takes_its_shard_back_after_postgres_restarts(tmp_path):
    pytest.importorskip("asyncpg")
    with throwaway_server() as server:
        database = Database(tmp_path, server.url)
        store = await database.open()
        await asyncio.gather(*(store.commit(table(n)) for n in range(8)))
        await asyncio.to_thread(server.stop)
        with pytest.raises(StoreError, match="cannot be reached"):
            await store.commit(table(version=2), [DRAW])
        server.start()
        await asyncio.gather(*(store.commit(table(n, version=2), [DRAW]) for n in range(8)))

        server.stop()  # the loop is blocked, so this restart goes unnoticed until the next write
        server.start()
        await store.commit(table(version=3), [DRAW])
        assert (await store.load(1)).moves == (DRAW, DRAW)
        with pytest.raises(StoreError, match="in use"):
            await database.open()
        await store.close()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://bot:hunter2@/games?host={folder}", "cannot be reached"),
        ("postgresql://bot:hunter2/x@/games?host={folder}", "percent-encoded"),
        ("postgresql://bot:x#hunter2@/games?host={folder}", "percent-encoded"),
        ("postgresql://bot:x?hunter2@/games?host={folder}", "percent-encoded"),
        ("postgresql://bot:x@hunter2@/games?host={folder}", "percent-encoded"),
        ("postgresql://bot:hunter2@[/games", "cannot be read"),
    ],
)
async def test_a_bad_url_is_explained_without_its_password(tmp_path, url, cause):
    pytest.importorskip("asyncpg")
    with pytest.raises(StoreError, match=cause) as refusal:
        await open_store(tmp_path, url.format(folder="/no-such-folder"))
    assert "hunter2" not in str(refusal.value)
    assert refusal.value.__suppress_context__


async def test_postgres_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    monkeypatch.delitem(sys.modules, "data.store.drivers.postgres", raising=False)
    with pytest.raises(StoreError, match="pip install asyncpg"):
        await open_store(tmp_path, f"postgresql:///games?host={tmp_path}")
