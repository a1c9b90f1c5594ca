"""The bot in the test's own process, against the loopback Discord: quick to start, with a log to read."""

import asyncio
from contextlib import asynccontextmanager

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState

from benchmarks.loopback.launcher import redirect
from bot import art
from bot.client import Settings, create_bot

PATIENCE = 30  # only a failing test waits this long
_REDIRECTED = (
    (Route, "BASE"),
    (DiscordWebSocket, "DEFAULT_GATEWAY"),
    (discord.Asset, "BASE"),
    (ConnectionState, "__init__"),
    (discord.Client, "before_identify_hook"),
)


@asynccontextmanager
async def connected(server, folder, **settings):
    with pytest.MonkeyPatch.context() as patch:
        for owner, name in _REDIRECTED:
            patch.setattr(owner, name, getattr(owner, name))
        patch.setattr(art, "warm", lambda faces: None)
        redirect(server.url)
        hurried = {"computer_delay": 0, "merge_delay": 0, "requests_per_second": 10_000, "think_workers": 0}
        async with create_bot(
            Settings(
                **hurried | {"icons": False, "double_tap_seconds": 0} | settings,
                database_path=folder / "bot.db",
            )
        ) as bot:
            await bot.login(server.config.token)
            running = asyncio.create_task(bot.connect())
            await asyncio.wait_for(bot.wait_until_ready(), PATIENCE)
            yield bot
        await running


def offering(server, channel, viewer, action):
    """The latest message with that control, and the control."""
    for message in reversed(server.messages(channel, viewer)):
        for control in message.controls:
            if control.custom_id.startswith(f"{action}:"):
                return message, control
    return None


async def press(server, channel, user, action):
    """Waits for such a control, and gives the click's answer."""
    return await server.click(
        user, *await server.until(lambda: offering(server, channel, user, action), PATIENCE)
    )


async def self_test(server, channel, user, seen="I see both", changed="It has", at_step=lambda number: None):
    """Takes it to its end. Returns each check's verdict and reason, from the report."""

    def showing(words):
        shown = lambda: [one for one in server.messages(channel, user) if words in one.text]  # noqa: E731
        return server.until(shown, PATIENCE)

    await server.slash(user, channel, "referee selftest")
    (first,) = await showing("Step 1")
    at_step(1)
    server.click(user, first, seen)
    (second,) = await showing("Step 2")
    at_step(2)
    opening = server.click(user, second, changed)
    await server.until(
        lambda: opening._ack.done() or "```" in server.messages(channel, user)[-1].text, PATIENCE
    )
    if opening._ack.done() and (form := (await opening).modal):
        at_step(3)
        server.submit_modal(form)
    (report,) = await showing("```")
    lines = [line.partition(" ") for line in report.text.splitlines()]
    return {
        rest.partition(": ")[0]: (verdict, rest.partition(": ")[2])
        for verdict, _, rest in lines
        if verdict in ("PASS", "FAIL", "SKIP")
    }
