"""The long benchmarks still run, and count what they should. Their timings are not judged."""

import asyncio

from benchmarks import load, memory, startup


async def test_the_load_memory_and_start_up_benchmarks_run_at_a_small_size():
    busy, flat, idle = await asyncio.gather(
        load.measure(load.Load(tables=2, seconds=2, pace=0.2)), memory.measure(4), startup.measure(6, 20, 0)
    )
    assert busy["moves"] > 0
    assert busy["lost_moves"] == busy["global_rate_limited"] == busy["errors_logged"] == 0
    assert {"ack_p99_ms", "rate_limited", "invalid_requests", "rss_mb", "click_cost_ratio"} <= busy.keys()
    assert flat["games"] >= 4
    assert not flat["breaches"]
    assert idle["idle_requests"] == 0
