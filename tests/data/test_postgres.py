"""Hosted services' URLs, and the lock on a shard."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from data.store import InUse, StoreError, open_store
from tests.certificates import self_signed
from tests.data.samples import Database, table
from tests.ports import spare_port
from tests.postgres import postgres_url, run_sql, throwaway_server  # noqa: F401

asyncpg = pytest.importorskip("asyncpg")

GUARD = "SELECT pid FROM pg_locks JOIN pg_database ON oid = database WHERE locktype = 'advisory'"
GUARD += " AND datname = current_database() GROUP BY pid"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """A server that speaks TLS: its URL, and its certificate."""
    certificate, key = self_signed(tmp_path_factory.mktemp("tls"))
    with throwaway_server() as server:
        server.stop()
        server.serve_tls(certificate, key, port := spare_port())
        server.start()
        yield f"postgresql://postgres@127.0.0.1:{port}/postgres", certificate


@pytest.mark.parametrize(
    "query",
    [
        "sslmode=require&application_name=bot&options=-c%20timezone%3DUTC",
        "sslmode=verify-full&sslrootcert={certificate}",
        "sslmode=verify-full&sslrootcert=system",
        "search_path=public",
    ],
)
async def test_a_hosted_url_connects_over_tls(hosted, query, tmp_path, monkeypatch):
    url, certificate = hosted
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    store = await Database(tmp_path, f"{url}?{query.format(certificate=certificate)}").open()
    ((encrypted,),) = await store.read(
        lambda db: db.fetch("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    )
    await store.close()
    assert encrypted


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("sslmode=verify-full", "no root certificate"),
        ("sslmode=requird", "sslmode.* must be"),
        ("sslmode=no-verify", "sslmode.* must be"),
        ("sslmode=require&sslrootcert=missing.crt", "cannot be opened.* sslrootcert"),
        ("sslrootcert=system", "certificate that is not trusted"),
        ("sslmode=require&channel_binding=require", "channel_binding.* Remove it"),
        ("gssencmode=require", "gssencmode.* Remove it"),
        ("pgbouncer=true", "pgbouncer.* Remove it"),
        ("connect_timeout=10", "connect_timeout.* Remove it"),
        ("ssl=true", "ssl.* Remove it"),
        ("schema=public", "schema.* Remove it"),
    ],
)
async def test_what_cannot_be_honoured_is_named(hosted, query, cause, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(StoreError, match=cause):
        await Database(tmp_path, f"{hosted[0]}?{query}").open()


async def test_a_pooler_that_lends_two_clients_one_session_is_refused(tmp_path, postgres_url, monkeypatch):  # noqa: F811
    session = await asyncpg.connect(postgres_url)

    async def lend(*_, **__):
        return session

    monkeypatch.setattr(asyncpg, "connect", lend)
    with pytest.raises(StoreError, match="pooler in transaction mode"):
        await Database(tmp_path, postgres_url).open()


async def test_an_idle_store_takes_its_shard_again_when_its_lock_is_cut(tmp_path, postgres_url):  # noqa: F811
    database = Database(tmp_path, postgres_url)
    await database.open()
    ((guard,),) = run_sql(postgres_url, GUARD)
    run_sql(postgres_url, f"SELECT pg_terminate_backend({guard}, 5000)")
    async with asyncio.timeout(30):
        while not await asyncio.to_thread(run_sql, postgres_url, GUARD):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    with pytest.raises(InUse):
        await database.open()


async def test_a_store_whose_shard_was_taken_meanwhile_never_writes_again(tmp_path, postgres_url):  # noqa: F811
    database = Database(tmp_path, postgres_url)
    first = await database.open()
    ((guard,),) = run_sql(postgres_url, GUARD)
    # This loop is blocked meanwhile, so the rival, on a loop of its own, gets the lock first.
    run_sql(postgres_url, f"SELECT pg_terminate_backend({guard}, 5000)")
    with ThreadPoolExecutor(1) as thread, closing(asyncio.new_event_loop()) as loop:
        rival = thread.submit(loop.run_until_complete, open_store(tmp_path, postgres_url)).result()
        try:
            with pytest.raises(InUse, match="runs shard 0"):
                await asyncio.wait_for(first.keep_lock(), 30)
        finally:
            thread.submit(loop.run_until_complete, rival.close()).result()
    with pytest.raises(InUse):
        await first.commit(table())
