"""The day's backup, made while the bot runs."""

import asyncio
import logging
from datetime import UTC, datetime

from bot.settings import Settings
from data.store import Backups, StoreError

log = logging.getLogger(__name__)

_LOOK_SECONDS = 3600


async def back_up_daily(settings: Settings) -> None:
    if settings.database_url or not settings.backup_keep:
        return
    backups = Backups(settings.database_path, settings.backup_dir)
    while True:
        try:
            if made := await backups.daily(settings.backup_keep, datetime.now(UTC).date()):
                log.info("Backed up the database to %s", made)
        except StoreError as error:
            log.warning(
                "The daily backup failed, and is tried again in an hour: %s", error, extra={"kind": "backup"}
            )
        await asyncio.sleep(_LOOK_SECONDS)
