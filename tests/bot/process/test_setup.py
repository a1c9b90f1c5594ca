"""`make run` with no token: the menu, and the guided set-up against the loopback Discord."""

import os
import sys
from pathlib import Path

import pytest
from discord.http import Route

from benchmarks.loopback import Loopback
from bot.cli import setup, welcome
from bot.settings import load_settings

ENV = Path(".env")


@pytest.fixture
def started(monkeypatch):
    """The subcommands that `welcome` goes on to."""
    commands = []
    monkeypatch.setattr(welcome, "main", lambda words: commands.append(*words) or 0)
    return commands


@pytest.fixture
def terminal(monkeypatch):
    def type_in(answers=(), secrets=()):
        answers, secrets = iter(answers), iter(secrets)
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        monkeypatch.setattr("builtins.input", lambda _: next(answers))
        monkeypatch.setattr(setup, "getpass", lambda _: next(secrets))

    return type_in


@pytest.fixture
async def discord(monkeypatch):
    async with Loopback() as server:
        monkeypatch.setattr(Route, "BASE", f"{server.url}/api/v10")
        yield server


async def test_with_no_terminal_it_opens_the_demo_and_with_a_token_the_bot(command, started, monkeypatch):
    assert "Reset Token" in (await command("welcome"))[1]
    assert "needs a terminal" in (await command("setup"))[1]
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    await command("welcome")
    assert started == ["demo", "run"]


async def test_enter_alone_chooses_the_demo(command, started, terminal):
    terminal(["yes", ""])
    await command("welcome")
    assert started == ["demo"]


async def test_the_set_up_asks_until_a_token_works_saves_it_privately_and_starts_the_bot(
    command, started, terminal, discord
):
    token = discord.config.token
    discord.config.application = {"interactions_endpoint_url": "https://example.org/"}
    terminal(["2"], ["my token", "wrong.token", f" {token} "])
    _, said = await command("welcome")
    assert "That is not a token" in said
    assert "does not know that token" in said
    assert "Still to do: An Interactions Endpoint URL" in said
    assert "not registered" not in said
    assert "scope=bot+applications.commands&permissions=" in said
    assert token not in said
    assert load_settings().require_token() == token
    assert os.name == "nt" or ENV.stat().st_mode & 0o777 == 0o600  # noqa: ASYNC240
    assert started == ["run"]


@pytest.mark.parametrize("before", ["PICTURES=no", "DISCORD_TOKEN=old\r\nPICTURES=no\r\n"])
async def test_the_set_up_keeps_the_other_settings(command, terminal, discord, before):
    ENV.write_bytes(before.encode("utf-16"))  # noqa: ASYNC240
    terminal(secrets=[discord.config.token])
    await command("setup")
    assert load_settings().require_token() == discord.config.token
    assert not load_settings().pictures


async def test_giving_up_changes_nothing(command, terminal, discord, tmp_path):
    terminal(secrets=["wrong.token", ""])
    assert (await command("setup"))[0] == 2
    assert list(tmp_path.iterdir()) == []
