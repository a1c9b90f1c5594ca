"""What the process counts: a little for `cyclemental status`, and more once Prometheus is served."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from data.errors import Refusal

if TYPE_CHECKING:
    from prometheus_client.metrics_core import Metric

MISSING_EXTRA = "METRICS_PORT needs the `metrics` extra. Install it with: pip install prometheus-client"

RECENT_HOURS = 24
_CLICK_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)
_LAG_BUCKETS = (0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300)


class HardMoves(NamedTuple):
    """Those with a choice to make, since the start."""

    made: int
    searched: int


class _Exporter:
    """The Prometheus endpoint, which exists only if METRICS_PORT is set."""

    def __init__(self, host: str, port: int, metrics: "Metrics") -> None:
        import prometheus_client as prometheus

        self._metrics = metrics
        registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        registry.register(self)
        self.clicks = prometheus.Histogram(
            "cyclemental_click_seconds",
            "Time taken to answer a click.",
            buckets=_CLICK_BUCKETS,
            registry=registry,
        )
        self.lags = prometheus.Histogram(
            "cyclemental_delivery_lag_seconds",
            "Time from a change to its board, panel or ping.",
            ["kind"],
            buckets=_LAG_BUCKETS,
            registry=registry,
        )
        self.errors = prometheus.Counter("cyclemental_errors", "Errors.", ["kind"], registry=registry)
        self.server, _ = prometheus.start_http_server(port, host, registry)

    def collect(self) -> Iterator["Metric"]:
        """Called at each scrape, on the server's thread."""
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

        yield GaugeMetricFamily("cyclemental_tables", "Open tables.", self._metrics.count_tables())
        hard = self._metrics.hard_moves()
        yield CounterMetricFamily("cyclemental_hard_moves", "Choices put to hard computers.", hard.made)
        yield CounterMetricFamily(
            "cyclemental_hard_moves_searched", "Those that a search decided.", hard.searched
        )


class Metrics:
    """The bot's counters. Delivery reports to it, and `status` and Prometheus read from it."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.started_at = time.time()
        self._now = now
        self._exporter: _Exporter | None = None
        self._errors_by_hour: dict[int, Counter[str]] = {}
        self.count_tables: Callable[[], int] = lambda: 0
        self.hard_moves: Callable[[], HardMoves] = lambda: HardMoves(0, 0)

    def follow(self, earlier: "Metrics") -> None:
        """Each attempt to log in has its own bot, but they are one run to the host."""
        self.started_at, self._errors_by_hour = earlier.started_at, earlier._errors_by_hour

    def serve(self, host: str, port: int) -> None:
        self.close()
        try:
            self._exporter = _Exporter(host, port, self)
        except ModuleNotFoundError as missing:
            raise Refusal(MISSING_EXTRA) from missing
        except (OSError, UnicodeError) as error:
            raise Refusal(
                f"Metrics cannot be served on {host}:{port} ({error}). Change METRICS_HOST or METRICS_PORT."
            ) from error

    def click_answered(self, seconds: float) -> None:
        if self._exporter:
            self._exporter.clicks.observe(seconds)

    def delivered(self, kind: str, lag_seconds: float) -> None:
        """`kind` is board, panel or ping."""
        if self._exporter:
            self._exporter.lags.labels(kind).observe(lag_seconds)

    def error(self, kind: str) -> None:
        """`kind` is one of a few fixed words, since each becomes a series."""
        hour = self._forget_old_errors()
        self._errors_by_hour.setdefault(hour, Counter())[kind] += 1
        if self._exporter:
            self._exporter.errors.labels(kind).inc()

    def recent_errors(self) -> dict[str, int]:
        """By kind, over the last `RECENT_HOURS`, to the hour."""
        self._forget_old_errors()
        return dict(sum(self._errors_by_hour.values(), Counter[str]()).most_common())

    def watch_tables(self, count: Callable[[], int]) -> None:
        self.count_tables = count

    def watch_hard_moves(self, count: Callable[[], tuple[int, int]]) -> None:
        """`count` gives the choices put to hard computers, and how many of them a search decided."""
        self.hard_moves = lambda: HardMoves(*count())

    def close(self) -> None:
        if self._exporter:
            self._exporter.server.shutdown()
            self._exporter.server.server_close()
            self._exporter = None

    def _forget_old_errors(self) -> int:
        """Returns the present hour."""
        hour = int(self._now() // 3600)
        self._errors_by_hour = {
            then: counts for then, counts in self._errors_by_hour.items() if then > hour - RECENT_HOURS
        }
        return hour
