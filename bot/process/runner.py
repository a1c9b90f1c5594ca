"""Logs in and stays online until stopped. Each attempt gets a new bot, as a closed one cannot reopen."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from typing import Any, Protocol

import discord

from bot.process import heartbeat
from bot.process.backoff import Backoff
from bot.process.backups import back_up_daily
from bot.process.login import REJECTED_TOKEN, UNREACHABLE, invite_link, why_unreachable
from bot.process.logs import errors_counted
from bot.process.metrics import Metrics
from bot.process.status import BotStatus
from bot.settings import Settings
from data.errors import Refusal
from data.store import InUse, Store, StoreError, open_store
from engine.runtime.retry import retry_delay

log = logging.getLogger(__name__)

_STEADY_SECONDS = 600  # after a run this long, failures are counted afresh
_CLOSE_CODES = {
    4004: REJECTED_TOKEN,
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


async def serve(create_bot: Callable[[Settings], Bot], settings: Settings, stop: asyncio.Event) -> None:
    """Returns when stopped. What only the host can mend is raised as a Refusal."""
    failures, metrics = 0, Metrics()
    while not stop.is_set():
        began, bot = time.monotonic(), create_bot(settings)
        bot.metrics.follow(metrics)
        metrics, asked_wait = bot.metrics, 0.0
        try:
            with errors_counted(metrics):
                await _attempt(bot, settings, stop)
            reason = "The connection was closed"
        except UNREACHABLE as error:
            reason = why_unreachable(error)
        except discord.LoginFailure:
            raise Refusal(REJECTED_TOKEN) from None
        except discord.HTTPException as error:
            if error.status == 401:
                raise Refusal(REJECTED_TOKEN) from None
            reason = f"Discord refused a request (HTTP {error.status}, code {error.code})"
            if error.status == 429:  # discord.py waits out ordinary limits itself, so this is Cloudflare's
                reason = "Discord has banned this machine's address for a while, after too many requests"
                asked_wait = float(error.response.headers.get("Retry-After", 0))
                metrics.error("ban")
        except discord.RateLimited as error:
            reason = "Discord asks the bot to slow down"
            asked_wait = error.retry_after
        except discord.ConnectionClosed as error:
            if error.code in _CLOSE_CODES:
                raise Refusal(_CLOSE_CODES[error.code]) from None
            reason = f"Discord closed the connection (code {error.code})"
        if not stop.is_set():
            failures = 1 if time.monotonic() - began > _STEADY_SECONDS else failures + 1
            delay = max(retry_delay(failures), asked_wait)
            log.warning("%s. Trying again in %.0f s.", reason, delay)
            await _unless_stopped(asyncio.sleep(delay * random.uniform(1, 1.2)), stop)


async def _attempt(bot: Bot, settings: Settings, stop: asyncio.Event) -> None:
    record_outcome: Callable[[Store], Awaitable[None]] | None = None
    try:
        async with AsyncExitStack() as cleanup, bot:
            store = await bot.open_store()
            # The bot closes it too, but an open database would keep a failed process from exiting.
            cleanup.push_async_callback(store.close)
            if settings.metrics_port is not None:
                bot.metrics.serve(settings.metrics_host, settings.metrics_port)
                cleanup.callback(bot.metrics.close)
            backoff = await Backoff.load(store, settings)
            record_outcome = backoff.excused
            try:
                await _unless_stopped(_run(bot, settings, store, backoff), stop)
            except InUse as error:
                record_outcome = None  # the notes in the store are the other process's now
                raise Refusal(
                    f"This process lost its lock on the database, and has stopped. {error}"
                ) from None
            except Exception as error:
                bot.metrics.error("connection")
                if not isinstance(error, UNREACHABLE):
                    record_outcome = backoff.failed
                raise
    finally:
        if record_outcome is not None:
            status = BotStatus.of(bot.metrics, connected=False, stopped=stop.is_set())
            await _sign_off(settings, status, record_outcome)


async def _sign_off(
    settings: Settings, status: BotStatus, record_outcome: Callable[[Store], Awaitable[None]]
) -> None:
    """Notes how the attempt ended, once the bot's own store is closed.

    That store cannot be used, because discord.py closes it with the bot on a fatal close code. Taking the
    lock again ensures a single writer, and leaves the notes of a successor that has already started alone.
    """
    with suppress(StoreError):
        store = await open_store(
            settings.database_path,
            settings.postgres_url,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
            backup_dir=settings.backup_dir,
        )
        try:
            await heartbeat.note(store, settings, status)
            await record_outcome(store)
        finally:
            await store.close()


async def _run(bot: Bot, settings: Settings, store: Store, backoff: Backoff) -> None:
    """Stays online, with the background tasks beside it, until the connection ends or one of them fails."""
    online = asyncio.create_task(_go_online(bot, settings, store, backoff))
    background = (
        heartbeat.keep_beating(store, settings, bot.metrics, lambda: bot.gateway_live),
        store.keep_lock(),
        back_up_daily(settings),
    )
    tasks = {online, *map(asyncio.create_task, background)}
    try:
        while online in tasks:
            done, tasks = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
    finally:
        await _cancel(tasks)


async def _go_online(bot: Bot, settings: Settings, store: Store, backoff: Backoff) -> None:
    if wait := backoff.seconds_to_wait():
        log.warning("Waiting %.0f s before logging in, as the bot keeps failing or restarting.", wait)
        await asyncio.sleep(wait)
    await backoff.logging_in(store)
    await bot.login(settings.require_token())
    await backoff.logged_in(store)
    if bot.application_id is not None:
        print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
    await bot.connect()


async def _unless_stopped(work: Coroutine[Any, Any, None], stop: asyncio.Event) -> None:
    working = asyncio.create_task(work)
    stopping = asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([working, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        stopping.cancel()
        working.cancel()
        await asyncio.wait([working])
    if not working.cancelled():
        working.result()


async def _cancel(tasks: set[asyncio.Task[None]]) -> None:
    while tasks:  # discord.py swallows a cancellation while it reconnects
        for task in tasks:
            task.cancel()
        _, tasks = await asyncio.wait(tasks, timeout=1)
