"""Logs in and stays online until stopped. Each attempt gets a new bot, as a closed one cannot reopen."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any, Protocol

import aiohttp
import discord

from bot.process import heartbeat
from bot.process.backoff import Backoff
from bot.process.metrics import Metrics
from bot.settings import HOW_TO_GET_A_TOKEN, Settings
from data.errors import Refusal
from data.store import Store, StoreError, open_store

log = logging.getLogger(__name__)

_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
_UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound)
_LONGEST_RETRY = 60
_REJECTED_TOKEN = f"Discord rejected DISCORD_TOKEN: it is mistyped, or has been reset. {HOW_TO_GET_A_TOKEN}"
_CLOSE_CODES = {
    4004: _REJECTED_TOKEN,
    4010: "Discord rejected this shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Set SHARD_COUNT to one for every 1000 servers.",
}


class Bot(Protocol):
    """What running needs of `bot.client`'s bot."""

    @property
    def metrics(self) -> Metrics: ...
    @property
    def gateway_live(self) -> bool: ...
    @property
    def application_id(self) -> int | None: ...
    async def open_store(self) -> Store: ...
    async def login(self, token: str) -> None: ...
    async def connect(self) -> None: ...
    async def __aenter__(self) -> object: ...
    async def __aexit__(self, kind: Any, error: Any, traceback: Any, /) -> None: ...


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=_PERMISSIONS, scopes=("bot", "applications.commands")
    )


async def serve(create_bot: Callable[[Settings], Bot], settings: Settings, stop: asyncio.Event) -> None:
    """Returns when stopped. What only the host can mend is raised as a Refusal."""
    delay = 1.0
    while not stop.is_set():
        began = time.monotonic()
        try:
            await _attempt(create_bot(settings), settings, stop)
            trouble = "The connection was closed"
        except _UNREACHABLE as error:
            trouble = f"Discord cannot be reached ({type(error).__name__})"
        except discord.LoginFailure:
            raise Refusal(_REJECTED_TOKEN) from None
        except discord.HTTPException as error:
            if error.status == 401:
                raise Refusal(_REJECTED_TOKEN) from None
            trouble = f"Discord refused a request (HTTP {error.status}, code {error.code})"
        except discord.RateLimited as error:
            trouble = "Discord asks the bot to slow down"
            delay = max(delay, error.retry_after)
        except discord.ConnectionClosed as error:
            if error.code in _CLOSE_CODES:
                raise Refusal(_CLOSE_CODES[error.code]) from None
            trouble = f"Discord closed the connection (code {error.code})"
        if not stop.is_set():
            if time.monotonic() - began > 10 * _LONGEST_RETRY:
                delay = 1.0
            log.warning("%s. Trying again in %.0f s.", trouble, delay)
            await _unless_stopped(asyncio.sleep(delay * random.uniform(1, 1.2)), stop)
            delay = min(delay * 2, _LONGEST_RETRY)


async def _attempt(bot: Bot, settings: Settings, stop: asyncio.Event) -> None:
    async with AsyncExitStack() as last, bot:
        store = await bot.open_store()
        # The bot closes it too, but an open database would keep a failed process from exiting.
        last.push_async_callback(store.close)
        if settings.metrics_port is not None:
            bot.metrics.serve(settings.metrics_host, settings.metrics_port)
            last.callback(bot.metrics.close)
        await heartbeat.clear(store, settings)
        backoff = await Backoff.load(store, settings)
        verdict = backoff.excused
        try:
            await _unless_stopped(_go_online(bot, settings, store, backoff), stop)
        except Exception as error:
            if not isinstance(error, _UNREACHABLE):
                verdict = backoff.failed
            raise
        finally:
            await _sign_off(settings, verdict)


async def _sign_off(settings: Settings, verdict: Callable[[Store], Awaitable[None]]) -> None:
    # Not through the bot's store, which discord.py closes with the bot on a fatal close code.
    with suppress(StoreError):
        store = await open_store(settings.database_path, settings.postgres_url, exclusive=False)
        try:
            await heartbeat.clear(store, settings)
            await verdict(store)
        finally:
            await store.close()


async def _go_online(bot: Bot, settings: Settings, store: Store, backoff: Backoff) -> None:
    if wait := backoff.seconds_to_wait():
        log.warning("Waiting %.0f s before logging in, as the bot keeps failing or restarting.", wait)
        await asyncio.sleep(wait)
    await backoff.logging_in(store)
    await bot.login(settings.require_token())
    await backoff.logged_in(store)
    if bot.application_id is not None:
        print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
    beating = asyncio.create_task(heartbeat.keep_beating(store, settings, lambda: bot.gateway_live))
    try:
        await bot.connect()
    finally:
        beating.cancel()
        await asyncio.wait([beating])


async def _unless_stopped(work: Coroutine[Any, Any, None], stop: asyncio.Event) -> None:
    working = asyncio.create_task(work)
    stopping = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        while not working.done():  # discord.py swallows a cancellation while it reconnects
            working.cancel()
            await asyncio.wait([working], timeout=1)
    if not working.cancelled():
        working.result()
