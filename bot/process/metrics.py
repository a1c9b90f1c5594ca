"""Optional Prometheus metrics. Until `serve` is called, recording one costs a single test."""

from collections.abc import Callable

from data.errors import Refusal

MISSING_EXTRA = "METRICS_PORT needs the `metrics` extra. Install it with: pip install prometheus-client"

_CLICK_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)
_LAG_BUCKETS = (0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 60, 300)


class _Exporter:
    def __init__(self, host: str, port: int, count_tables: Callable[[], int]) -> None:
        import prometheus_client as prometheus

        registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        prometheus.Gauge("cyclemental_tables", "Open tables.", registry=registry).set_function(count_tables)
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


class Metrics:
    def __init__(self) -> None:
        self._exporter: _Exporter | None = None
        self._count_tables: Callable[[], int] = lambda: 0

    def serve(self, host: str, port: int) -> None:
        self.close()
        try:
            self._exporter = _Exporter(host, port, lambda: self._count_tables())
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
        if self._exporter:
            self._exporter.errors.labels(kind).inc()

    def watch_tables(self, count: Callable[[], int]) -> None:
        """`count` is called at each scrape, on the server's thread."""
        self._count_tables = count

    def close(self) -> None:
        if self._exporter:
            self._exporter.server.shutdown()
            self._exporter.server.server_close()
            self._exporter = None
