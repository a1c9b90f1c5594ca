"""Error handling for the changes that no click is waiting for: timeouts and computers' moves."""

import logging
from collections.abc import Awaitable

from data.naming import table_name
from data.store import StoreError
from engine.runtime.faults import log_fault
from engine.runtime.retry import retry_delay
from engine.table.info import TableRefusal
from engine.table.table import MOST_RETRIES, Table

log = logging.getLogger(__name__)


def wait_after(failures: int) -> float:
    return retry_delay(failures, first=2, longest=20)


async def attempt(table: Table, step: Awaitable[None]) -> bool:
    """Run one step, and return False if it hit a bug, so that the caller should retry it.

    A refusal means that the table has moved on. After a failed save, the table's timer retries.
    """
    try:
        await step
    except TableRefusal:
        pass
    except StoreError as error:
        if table.failed_saves <= MOST_RETRIES:
            log.warning("Table %s: an automatic move was not saved: %s", table_name(table.id), error)
    except Exception as error:
        log_fault(table.id, "an automatic move failed", error)
        return False
    return True
