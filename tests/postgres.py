"""A real PostgreSQL for tests: the server at TEST_DATABASE_URL, or else a throwaway one.

Import `postgres_url` into a conftest or a test module for a fresh, empty database in each test.
"""

import asyncio
import os
import secrets
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

_SERVER_URL = pytest.StashKey[str]()


def _binaries():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb or os.name == "nt":
        pytest.skip("no PostgreSQL server: install one (apt install postgresql) or set TEST_DATABASE_URL")
    return Path(initdb).parent


class Server:
    """Listens on a Unix socket in its own private folder."""

    def __init__(self, binaries, folder):
        self._binaries = binaries
        self._folder = folder
        self._user = {}
        self._listening = "-c listen_addresses=''"
        self.url = f"postgresql://postgres@/postgres?host={folder}"
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            try:
                shutil.chown(folder, "postgres")
            except LookupError:
                pytest.skip("running as root, with no postgres user to start the server as")
            self._user = {"user": "postgres"}
        self._run(
            "initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"
        )

    def serve_tls(self, certificate, key, port):
        """From the next start, on 127.0.0.1 as well."""
        for source, name in ((certificate, "server.crt"), (key, "server.key")):
            shutil.copy(source, copy := Path(self._folder, "data", name))
            copy.chmod(0o600)
            if self._user:
                shutil.chown(copy, "postgres")
        self._listening = f"-c listen_addresses=127.0.0.1 -c port={port} -c ssl=on"

    def start(self):
        options = f"{self._listening} -c unix_socket_directories='{self._folder}' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", f"--log={self._folder}/log", "-o", options)

    def stop(self):
        if Path(self._folder, "data", "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._binaries / program, f"--pgdata={self._folder}/data", *arguments],
            cwd=self._folder,
            env={name: value for name, value in os.environ.items() if not name.startswith("PG")},
            capture_output=True,
            text=True,
            **self._user,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def throwaway_server():
    binaries = _binaries()
    with tempfile.TemporaryDirectory(prefix="cyclemental-pg-") as folder:
        server = Server(binaries, folder)
        try:
            server.start()
            yield server
        finally:
            server.stop()


def run_sql(url, sql):
    """One statement's rows. It uses a thread, so it works with or without a running event loop."""
    import asyncpg

    async def run():
        connection = await asyncpg.connect(url)
        try:
            return [tuple(row) for row in await connection.fetch(sql)]
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


def _server_url(config):
    """One server for each pytest process, however many modules import the fixture."""
    if url := os.environ.get("TEST_DATABASE_URL"):
        return url
    if _SERVER_URL not in config.stash:
        stack = ExitStack()
        config.add_cleanup(stack.close)
        config.stash[_SERVER_URL] = stack.enter_context(throwaway_server()).url
    return config.stash[_SERVER_URL]


@pytest.fixture
def postgres_url(pytestconfig):
    pytest.importorskip("asyncpg", reason="the postgres extra is not installed")
    server = _server_url(pytestconfig)
    name = f"cyclemental_test_{secrets.token_hex(6)}"
    parts = urlsplit(server)
    run_sql(server, f"CREATE DATABASE {name}")
    yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}".removesuffix("?")
    run_sql(server, f"DROP DATABASE {name} WITH (FORCE)")
