"""The installed command, in a host's own folder and on a host's own machine."""

import asyncio
import os
import re
import shutil
import ssl
import subprocess
import sys
import sysconfig

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.process.login import UNREACHABLE, why_unreachable
from tests.certificates import self_signed

INTERRUPTED = """
import signal, sys

def interrupt(event, arguments):
    if event == "import" and arguments[0] == sys.argv[1]:
        signal.raise_signal(signal.SIGINT)

sys.addaudithook(interrupt)
from bot.cli import main
sys.exit(main(sys.argv[2:]))
"""


def run(*words):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(words, capture_output=True, text=True, env=env, timeout=120)


def installed():
    return shutil.which("cyclemental", path=sysconfig.get_path("scripts")) or pytest.skip("not installed")


@pytest.mark.parametrize(
    ("module", "words"), [("importlib.metadata", "check"), ("pydantic_core", "check"), ("asyncio", "run")]
)
def test_ctrl_c_during_the_imports_exits_130_in_silence(module, words):
    installed()
    done = run(sys.executable, "-c", INTERRUPTED, module, words)
    assert done.returncode == 130
    assert done.stdout + done.stderr == ""


@pytest.mark.parametrize("as_module", [False, True])
def test_a_folder_with_its_own_bot_cogs_data_and_engine_breaks_neither_the_command_nor_its_workers(
    tmp_path, as_module
):
    start = (sys.executable, "-m", "bot") if installed() and as_module else (installed(),)
    # `python -m bot` beside a bot.py is that file, before any code of ours can run.
    for name in [
        "cogs/__init__.py",
        "data/__init__.py",
        "engine/__init__.py",
        *([] if as_module else ["bot.py"]),
    ]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("raise SystemExit('the wrong code ran')")
    done = run(*start, "playtest", "spellcraft", "--games", "20", "--levels", "easy", "--jobs", "2", "--json")
    assert done.returncode == 0, done.stderr
    assert "wrong code" not in done.stderr, done.stderr


async def test_a_certificate_that_cannot_be_verified_comes_with_its_remedy(tmp_path):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*await asyncio.to_thread(self_signed, tmp_path))
    server = TestServer(web.Application(), host="127.0.0.1")
    await server.start_server(ssl=context)
    async with aiohttp.ClientSession() as session:
        with pytest.raises(UNREACHABLE) as failure:
            await session.get(server.make_url("/"))
    await server.close()
    said = why_unreachable(failure.value)
    assert all(words in said for words in ("signed", "Install Certificates.command", "SSL_CERT_FILE"))


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_the_systemd_unit_is_sound(tmp_path, pytestconfig):
    unit = (pytestconfig.rootpath / "cyclemental.service").read_text("utf-8")
    (tmp_path / "cyclemental.service").write_text(
        unit.replace("/opt/cyclemental/bin/cyclemental", installed()), "utf-8"
    )
    done = run("systemd-analyze", "verify", "./cyclemental.service")
    assert done.returncode == 0, done.stderr
    assert "cyclemental" not in done.stderr, done.stderr


def test_the_health_check_fails_with_1_because_docker_reserves_2(pytestconfig):
    check = re.search(r"HEALTHCHECK .* CMD (.*)", (pytestconfig.rootpath / "Dockerfile").read_text("utf-8"))[
        1
    ]
    done = run(shutil.which("sh") or pytest.skip("needs sh"), "-c", check.replace("cyclemental", installed()))
    assert "not running" in done.stderr
    assert done.returncode == 1
