"""Logs that are safe to paste into a bug report."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from bot.process.metrics import Metrics
from bot.settings import Settings
from data.store import StoreError

_OWN_PACKAGES = ("bot", "cogs", "data", "engine")
_HIDDEN = "[hidden]"
_BEFORE_A_SECRET = (
    re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+"),
    re.compile(r"(postgres(?:ql)?://[^\s:/]*:)\S+(?=@)"),
    re.compile(r"([?&](?:ssl)?password=)[^&\s]+"),
    re.compile(r"()aW50ZXJhY3Rpb24[\w-]+"),  # an interaction token: "interaction" in base 64
)
# Hiding a shorter word wherever it occurs would garble the log, and so give the word away.
_SHORTEST_SECRET = 8


class Redactor(logging.Formatter):
    """Hides tokens and passwords in the finished text, since tracebacks and libraries quote URLs."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        secrets = [settings.discord_token.get_secret_value()] if settings.discord_token else []
        for pattern in _BEFORE_A_SECRET:
            if match := pattern.search(settings.postgres_url or ""):
                password = match[0].removeprefix(match[1])
                secrets += [password, unquote(password)]
        self._secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        for pattern in _BEFORE_A_SECRET:
            text = pattern.sub(rf"\1{_HIDDEN}", text)
        return text


class _ErrorCounter(logging.Handler):
    def __init__(self, metrics: Metrics) -> None:
        super().__init__(logging.WARNING)
        self._metrics = metrics

    def emit(self, record: logging.LogRecord) -> None:
        if kind := getattr(record, "kind", None):
            self._metrics.error(kind)
        elif any(isinstance(argument, StoreError) for argument in record.args or ()):
            self._metrics.error("database")


@contextmanager
def errors_counted(metrics: Metrics) -> Iterator[None]:
    """Counts the errors logged with `extra={"kind": ...}`, or about the database."""
    counter = _ErrorCounter(metrics)
    logging.getLogger().addHandler(counter)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(counter)


def set_up_logging(settings: Settings) -> None:
    level = logging.getLevelNamesMapping()[settings.log_level]
    handler = logging.StreamHandler()
    handler.setFormatter(Redactor(settings))
    # At DEBUG, discord.py and aiosqlite log whole messages and rows, and so tokens and hands.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    logging.captureWarnings(True)
    # The bot has no voice, and a first-time host would take this warning for a fault.
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
    for package in _OWN_PACKAGES:
        logging.getLogger(package).setLevel(level)
