"""The long benchmarks still run, and count what they should. Their timings are not judged."""

import asyncio
from types import SimpleNamespace

import pytest

from benchmarks import load, memory, spam, startup
from benchmarks.people.evidence import Evidence
from benchmarks.people.staleness import Staleness


async def test_the_load_memory_and_start_up_benchmarks_run_at_a_small_size():
    busy, flat, idle = await asyncio.gather(
        load.measure(load.Load(tables=3, seconds=2, pace=0.2, latency=0.01, newcomers=1)),
        memory.measure(4),
        startup.measure(6, 20, 0),
    )
    assert busy["moves"] > 0
    assert busy["lost_moves"] == busy["global_rate_limited"] == busy["errors_logged"] == 0
    assert {"ack_p99_ms", "rate_limited", "invalid_requests", "rss_mb", "click_cost_ratio"} <= busy.keys()
    assert busy["requests_per_click"] >= 1
    assert busy["computer_seats"] == 4  # two at the tables, and two in the private game
    assert busy["doubled_moves"] == 0
    assert flat["games"] >= 4
    assert not flat["breaches"]
    assert idle["idle_requests"] == 0


@pytest.mark.parametrize(("has_board", "late_boards"), [(True, 1), (False, 0)])
def test_a_board_that_is_never_edited_counts_as_late_unless_the_game_is_private(has_board, late_boards):
    evidence = Evidence()
    staleness = Staleness(evidence, has_board)
    staleness.moved("Ana", at=1)
    message = SimpleNamespace(viewer="Ana", attachments=())
    staleness.panel(SimpleNamespace(message=message, awaited=True, ticket="1"), at=2)
    staleness.close()
    assert len(evidence.lags["board"]) == late_boards


async def test_the_spam_benchmark_multiplies_its_database_and_every_command_is_served(monkeypatch):
    monkeypatch.setattr(spam, "_BLOCK", 20)
    monkeypatch.setattr(spam, "_DIFFERENT_GAMES", 1)
    figures = await spam.measure(spam.Spam(games=60, tables=2, seconds=0.1, pace=0.1, latency=0))
    assert figures["stored_games"] == 63
    assert figures["lost_moves"] == 0
    assert figures["errors_logged"] == 0
    assert figures["long_game_turns"] > 500
    for name in list(spam.COMMANDS)[1:]:
        assert [figures[name][key] for key in ("sent", "refused", "unanswered")] == [1, 0, 0], name


async def test_the_spam_benchmark_does_not_count_a_refusal_as_served(monkeypatch):
    monkeypatch.setattr(spam, "_DIFFERENT_GAMES", 1)
    twice_at_once = spam.Spam(games=2, tables=1, seconds=0.002, rate=1000, latency=0, only=("report",))
    report = (await spam.measure(twice_at_once))["report"]
    assert [report[key] for key in ("sent", "refused", "unanswered")] == [2, 1, 0]
