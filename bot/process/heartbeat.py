"""How `check --gateway` learns that the bot is online: a note in the store, renewed while it is."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import NoReturn

from bot.settings import Settings
from data.store import Store, StoreError

log = logging.getLogger(__name__)

_RENEW_SECONDS = 30
_STALE_SECONDS = 3 * _RENEW_SECONDS


def _key(settings: Settings) -> str:
    return f"heartbeat:{settings.shard_count}:{settings.shard_ids[0]}"


async def keep_beating(store: Store, settings: Settings, is_live: Callable[[], bool]) -> NoReturn:
    noted_live, noted_at = False, 0.0
    while True:
        live = is_live()
        if live != noted_live or (live and time.monotonic() - noted_at >= _RENEW_SECONDS):
            try:
                await store.set_meta(_key(settings), repr(time.time()) if live else "")
            except StoreError as error:
                log.warning("The heartbeat was not saved: %s", error)
                await asyncio.sleep(5)
                continue
            noted_live, noted_at = live, time.monotonic()
        await asyncio.sleep(5 if live else 0.25)


async def clear(store: Store, settings: Settings) -> None:
    await store.set_meta(_key(settings), "")


async def is_beating(store: Store, settings: Settings) -> bool:
    try:
        return abs(time.time() - float(await store.get_meta(_key(settings)) or "")) < _STALE_SECONDS
    except ValueError:
        return False
