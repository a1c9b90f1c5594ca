"""The demo's imitation server: its people, their language, and a first table."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client import Bot, create_bot
from bot.demo.icons import supply_icons
from bot.demo.page import live_page
from bot.settings import Settings, load_settings
from data.errors import Refusal
from engine.language import ENGLISH, nearest_language, speaking, tr
from engine.rules.resolved import Rules

_SLOWEST_START = 60  # seconds
_LOOKS_FOR_BOARD = 600  # ten a second


@dataclass(frozen=True, slots=True)
class Party:
    """Who sits at the demo's first table, and what they play."""

    rules: Rules
    people: int = 1
    computers: int = 2
    language: str = ENGLISH


@asynccontextmanager
async def demo(party: Party, port: int | None, computer_delay: float) -> AsyncIterator[simcord.Preview]:
    """Serve a page that shows a lobby with everyone seated."""
    with tempfile.TemporaryDirectory(prefix="cyclemental-demo-", ignore_cleanup_errors=True) as folder:
        settings = Settings(
            database_path=Path(folder, "demo.db"),
            merge_delay=0.2,
            computer_delay=computer_delay,
            double_tap_seconds=load_settings().double_tap_seconds,
        )
        bot = create_bot(settings)
        async with _imitation(bot) as env:
            _localise(env, party.language)
            with speaking(party.language):
                names, topic = _names(party.people), tr("Type / for commands")
            users = [env.create_user(f"player{n}", global_name=name) for n, name in enumerate(names, 1)]
            guild = env.create_guild("Demo", owner=users[0])
            channel = guild.create_text_channel("games", topic=topic)
            people = [guild.add_member(user) for user in users]
            await bot.app.store.save_default_rules(guild.id, party.rules.game, party.rules.text)
            async with live_page(env, channel, people, party.language, port) as page:
                await _seat(party, people, channel, page.lock)
                yield page.preview


@asynccontextmanager
async def _imitation(bot: Bot) -> AsyncIterator[simcord.Env]:
    """Run the bot on simcord, and stop both whatever they are in the middle of."""
    env = simcord.Env(bot, check_errors=False, settle_timeout=_SLOWEST_START)
    env.backend.clock._epoch = datetime.now(UTC)  # its own is a fixed day, and so would the puzzle be
    env.backend.bot_user.name = "Cyclémental"
    supply_icons(env)
    try:
        await env.start()
        with env.time_context():
            yield env
    finally:
        # simcord would wait for pictures and searches that are under way, and raise if they took long.
        env.settle_timeout = 0
        with suppress(TimeoutError):
            await env.shutdown()
        await bot.close()


async def _seat(
    party: Party, people: list[simcord.MemberActor], channel: simcord.ChannelHandle, lock: asyncio.Lock
) -> None:
    host, *guests = people
    # One person who plays several seats needs time to change between them.
    pace = "relaxed" if guests else "live"
    async with lock:
        await host.slash(channel, f"{party.rules.game} start", computers=party.computers, pace=pace)
    for _ in range(_LOOKS_FOR_BOARD):
        if channel.history():
            break
        await asyncio.sleep(0.1)
    else:
        raise Refusal("The demo's table did not open.")
    with speaking(party.language):
        join = tr("Join")
    for user in guests:
        async with lock:
            await user.click(channel.history()[0], label=join)


def _names(people: int) -> list[str]:
    return [tr("Player {number}", number=n) for n in range(1, people + 1)] if people > 1 else [tr("Player")]


def _localise(env: simcord.Env, language: str) -> None:
    """simcord's people and servers all speak English, and its list of commands does too."""
    if language == ENGLISH:
        return
    locale = next((one.value for one in discord.Locale if nearest_language(one.value) == language), language)
    backend: Any = env.backend
    emit = backend.emit

    def emit_in_locale(event: str, payload: dict[str, object], *rest: object, **options: object) -> object:
        if event == "INTERACTION_CREATE":
            payload["locale"] = payload["guild_locale"] = locale
        return emit(event, payload, *rest, **options)

    backend.emit = emit_in_locale
    for part in _parts(list(backend.commands[None].values())):
        for field in ("name", "description"):
            if words := (part.get(f"{field}_localizations") or {}).get(locale):
                # The bot knows a command by its English name.
                part["shown_name" if field == "name" and "id" in part else field] = words


def _parts(parts: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Commands, with their options and choices."""
    for part in parts:
        yield part
        yield from _parts([*(part.get("options") or ()), *(part.get("choices") or ())])
