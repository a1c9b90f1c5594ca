"""Logging a fault without logging a secret."""

import errno
import logging
import traceback

from data.naming import table_name
from data.store import StoreError

log = logging.getLogger(__name__)

_MOST_CAUSES = 8


def log_fault(table_id: int | None, what: str, error: BaseException, kind: str = "internal") -> None:
    """`kind` is what `cyclemental status` and the metrics count it under."""
    table = f"Table {table_name(table_id)}" if table_id else "No table"
    log.error("%s: %s (%s)\n%s", table, what, _summary(error), describe(error), extra={"kind": kind})


def describe(error: BaseException) -> str:
    """A traceback with its causes. It leaves out their messages, which may quote a hand or a token."""
    lines: list[str] = []
    waiting, seen = [("", error)], set[int]()
    while waiting and len(seen) < _MOST_CAUSES:
        link, error = waiting.pop(0)
        if id(error) in seen:
            continue
        seen.add(id(error))
        if link:
            lines.append(f"{link} {_summary(error)}\n")
        lines += traceback.format_tb(error.__traceback__)
        if isinstance(error, BaseExceptionGroup):
            waiting += [("Among them:", member) for member in error.exceptions]
        if error.__cause__:
            waiting.append(("Caused by", error.__cause__))
        elif error.__context__ and not error.__suppress_context__:
            waiting.append(("While handling", error.__context__))
    return "".join(lines).rstrip()


def _summary(error: BaseException) -> str:
    """The error's type, with those details that never come from a game or a player."""
    details: list[object] = []
    if isinstance(error, StoreError):
        details.append(error)
    elif isinstance(error, OSError) and error.errno:
        details.append(errno.errorcode.get(error.errno))
    details += [getattr(error, name, None) for name in ("sqlite_errorname", "sqlstate")]
    for name in ("status", "code"):  # of an answer from Discord
        if isinstance(number := getattr(error, name, None), int):
            details.append(f"{name} {number}")
    told = ", ".join(str(detail) for detail in details if detail)
    return f"{type(error).__name__}: {told}" if told else type(error).__name__
