"""Logs and metrics."""

import logging
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from bot.process.logs import Redactor, errors_counted
from bot.process.metrics import Metrics
from bot.settings import Settings
from data.errors import Refusal
from data.store import StoreError
from engine.runtime.faults import log_fault
from tests.ports import spare_port


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Bot made-up.token", "Bot [hidden]"),
        ("PATCH /webhooks/42/secret/messages/@original", "PATCH /webhooks/42/[hidden]/messages/@original"),
        ("POST /interactions/42/secret/callback", "POST /interactions/42/[hidden]/callback"),
        ("token='aW50ZXJhY3Rpb246c2VjcmV0'", "token='[hidden]'"),
        ("postgres://bot:pw@db/games", "postgres://bot:[hidden]@db/games"),
        ("postgres://db/games?password=pw&a=1", "postgres://db/games?password=[hidden]&a=1"),
        ("long@password", "[hidden]"),
    ],
)
def test_secrets_are_hidden_in_messages_and_tracebacks(text, shown):
    settings = Settings(discord_token="made-up.token", database_url="postgres://bot:long%40password@db/games")
    failure = (OSError, OSError(text), None)
    line = Redactor(settings).format(logging.LogRecord("bot", logging.ERROR, "", 0, "%s", (text,), failure))
    assert line.endswith(f"bot: {shown}\nOSError: {shown}")


def test_metrics_count_from_when_they_are_served():
    pytest.importorskip("prometheus_client")
    port = spare_port()
    with closing(Metrics()) as metrics:
        metrics.watch_tables(lambda: 7)
        metrics.watch_hard_moves(lambda: (10, 9))
        metrics.error("store")
        metrics.serve("127.0.0.1", port)
        metrics.error("store")
        metrics.click_answered(0.2)
        metrics.delivered("board", 1.5)
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("GET", "/metrics")
            lines = connection.getresponse().read().decode().splitlines()
        with pytest.raises(Refusal, match="METRICS_PORT"):
            Metrics().serve("127.0.0.1", port)
    assert {
        "cyclemental_tables 7.0",
        "cyclemental_hard_moves_total 10.0",
        "cyclemental_hard_moves_searched_total 9.0",
        'cyclemental_errors_total{kind="store"} 1.0',
        'cyclemental_click_seconds_bucket{le="0.25"} 1.0',
        'cyclemental_delivery_lag_seconds_sum{kind="board"} 1.5',
    } <= set(lines)


def test_metrics_without_their_extra_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "prometheus_client", None)
    with pytest.raises(Refusal, match="pip install prometheus-client"):
        Metrics().serve("127.0.0.1", spare_port())


def test_errors_are_counted_by_kind_for_a_day():
    now = 0
    metrics = Metrics(lambda: now)
    with errors_counted(metrics):
        log_fault(1, "a click failed", ValueError(), "click")
        now = 5 * 3600
        for _ in range(2):
            logging.getLogger("engine").warning("Not saved: %s", StoreError("The database is locked."))
        logging.getLogger("engine").warning("Nothing to count")
    assert metrics.recent_errors() == {"database": 2, "click": 1}
    now = 25 * 3600
    assert metrics.recent_errors() == {"database": 2}
