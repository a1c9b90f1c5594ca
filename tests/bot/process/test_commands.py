"""`check`, `backup` and `copy`, as a host types them."""

import asyncio
import time
from collections import Counter
from pathlib import Path

import pytest

from data.store import NoDatabase
from tests.data.samples import ANA, DRAW, GUILD, Database, after, finish, table

FILE = Database(Path("cyclemental.db"))


@pytest.fixture
async def store(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    opened = await FILE.open()
    await opened.commit(table(1), [DRAW])
    await finish(opened, 2)
    await opened.save_posts(1, "{}", shown=1)
    await opened.save_default_rules(GUILD, "spellcraft", "{}")
    await opened.set_meta("commands", "abc")
    yield opened
    await opened.close()


async def contents(store):
    return (
        [await store.load(number) for number in (1, 2)],
        sorted(await store.listings()),
        await store.standing(GUILD, "cyclemental", ANA.user_id),
        await store.rating_changes(2),
        await store.default_rules(GUILD, "spellcraft"),
        await store.get_meta("commands"),
        await store.guild_ids(),
    )


async def test_checking_the_token_looks_at_nothing_else(command, monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "many")
    status, said = await command("check", "--token")
    assert status == 2
    assert "Reset Token" in said
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    assert await command("check", "--token") == (0, "")
    assert (await command("check"))[0] == 2


async def test_a_database_that_can_be_created_passes_and_is_not_created(command, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_PATH", "new/folder/bot.db")
    assert (await command("check"))[0] == 2
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    assert (await command("check"))[0] == 0
    assert (await command("check", "--gateway"))[0] == 2
    assert not (tmp_path / "new").exists()
    (tmp_path / "new").touch()
    status, said = await command("check")
    assert status == 2
    assert "not a folder" in said


async def test_check_works_beside_the_bot_and_wants_a_fresh_heartbeat(command, store):
    status, said = await command("check")
    assert status == 0
    assert "1 open table." in said
    for age, expected in [(1000, 2), (0, 0)]:
        await store.set_meta("heartbeat:1:0", str(time.time() - age))
        assert (await command("check", "--gateway"))[0] == expected


async def test_a_backup_taken_during_play_restores_to_one_moment(command, store, tmp_path):
    expected = await contents(store)
    current = table(3)
    await store.commit(current, [DRAW])
    backing_up = asyncio.create_task(command("backup", "backups/first.db"))
    while not backing_up.done():
        current = after(current)
        await store.commit(current, [DRAW])
    assert backing_up.result()[0] == 0
    await store.set_meta("commands", "changed since")
    await store.close()

    assert [path.name for path in (tmp_path / "backups").iterdir()] == ["first.db"]
    assert (await command("restore", "backups/first.db"))[0] == 0
    restored = await FILE.open()
    game = await restored.load(3)
    assert len(game.moves) == game.table.version
    await restored.commit(after(game.table), [DRAW])
    await restored.set_aside(3)
    assert await contents(restored) == expected
    await restored.close()


async def test_a_backup_overwrites_nothing(command, store, tmp_path):
    (tmp_path / "kept.db").write_text("precious")
    for name in ("kept.db", "cyclemental.db", "."):
        status, said = await command("backup", name)
        assert status == 2
        assert "already exists" in said
    assert (tmp_path / "kept.db").read_text() == "precious"


async def test_backup_and_copy_say_what_they_lack(command, monkeypatch, tmp_path):
    assert "does not exist" in (await command("backup", "a.db"))[1]
    assert "DATABASE_URL is not set" in (await command("copy"))[1]
    monkeypatch.setenv("DATABASE_URL", f"postgresql:///games?host={tmp_path}")
    assert "pg_dump" in (await command("backup", "a.db"))[1]
    assert "other.db does not exist" in (await command("copy", "other.db"))[1]


async def test_a_copy_to_postgres_is_whole_and_happens_once(command, store, postgres_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    expected = await contents(store)
    assert "in use by another" in (await command("copy"))[1]
    await store.close()
    status, said = await command("copy")
    assert status == 0
    assert "Copied 2 games" in said
    status, said = await command("copy")
    assert status == 2
    assert "already holds" in said

    copied = await Database(FILE.path, postgres_url).open()
    assert await contents(copied) == expected
    await copied.commit(table(1, version=2), [DRAW])
    await finish(copied, 3, people=(ANA._replace(name="New"),))
    await copied.close()


async def test_a_copy_carries_every_row_of_every_table_in_the_schema(
    command, store, postgres_url, monkeypatch
):
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    await store.close()
    tables = [name for (name,) in FILE.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    samples = {"INTEGER": "4611686018427387904", "REAL": "0.1", "TEXT": "'é'", "BLOB": "x'00ff'"}
    for name in tables:
        if not FILE.sql(f"SELECT 1 FROM {name}"):
            kinds = [column[2] for column in FILE.sql(f"PRAGMA table_info({name})")]
            FILE.sql(f"INSERT INTO {name} VALUES ({', '.join(samples[kind] for kind in kinds)})")
    assert (await command("copy"))[0] == 0
    for name in tables:
        rows = f"SELECT * FROM {name}"
        assert Counter(Database(FILE.path, postgres_url).sql(rows)) == Counter(FILE.sql(rows)), name


async def test_a_copy_that_fails_half_way_leaves_nothing(command, store, postgres_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", postgres_url)
    await store.close()
    FILE.sql("UPDATE tables SET wake_at = 'soon' WHERE id = 2")
    status, said = await command("copy")
    assert status == 2
    assert "does not fit its column" in said
    with pytest.raises(NoDatabase):
        await Database(FILE.path, postgres_url).open(exclusive=False)
