"""How `check --gateway` and `status` learn that the bot is online: notes in the store, kept fresh."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import NoReturn

from bot.process.metrics import Metrics
from bot.process.status import RENEW_SECONDS, STALE_SECONDS, BotStatus
from bot.settings import Settings
from data.store import Store, StoreError

log = logging.getLogger(__name__)


def _key(settings: Settings) -> str:
    return f"heartbeat:{settings.shard_count}:{settings.shard_ids[0]}"


async def keep_beating(
    store: Store, settings: Settings, metrics: Metrics, is_live: Callable[[], bool]
) -> NoReturn:
    noted: tuple[object, ...] = ()
    noted_at = 0.0
    while True:
        live = is_live()
        news = (live, metrics.recent_errors(), metrics.hard_moves())
        if news != noted or time.monotonic() - noted_at >= RENEW_SECONDS:
            try:
                await note(store, settings, BotStatus.of(metrics, connected=live))
            except StoreError as error:
                log.warning("The heartbeat was not saved: %s", error)
                await asyncio.sleep(5)
                continue
            noted, noted_at = news, time.monotonic()
        await asyncio.sleep(5 if live else 0.25)


async def note(store: Store, settings: Settings, status: BotStatus) -> None:
    await asyncio.gather(
        status.save(store, settings),
        store.set_meta(_key(settings), repr(status.noted_at) if status.connected else ""),
    )


async def is_beating(store: Store, settings: Settings) -> bool:
    try:
        return abs(time.time() - float(await store.get_meta(_key(settings)) or "")) < STALE_SECONDS
    except ValueError:
        return False
