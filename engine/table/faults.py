"""Logging a fault without logging a secret."""

import logging
import traceback

log = logging.getLogger(__name__)


def log_fault(table_id: int | None, what: str, error: BaseException) -> None:
    """An error's own message may quote a move, a hand or a token, so only its kind and place are kept."""
    place = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("Table %s: %s (%s)\n%s", table_id or "unknown", what, type(error).__name__, place)
