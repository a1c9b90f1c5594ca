"""A rush of clicks, on a clock that each answer moves."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.delivery.throttles.admission import Admission, waited
from bot.process.metrics import Metrics
from engine.runtime.clock import Clock

COST = 0.01  # seconds of the event loop that an answer takes


class Rush:
    def __init__(self):
        self.now, self.waits, self.metrics = 100.0, [], Metrics()
        self.admission = Admission(Clock(lambda: self.now, lambda: self.now), self.metrics)

    async def click(self):
        interaction = SimpleNamespace(extras={})
        if admitted := await self.admission.admit(interaction):
            self.waits.append(waited(interaction))
            await asyncio.sleep(0)
            self.now += COST
        return admitted

    async def of(self, clicks):
        return await asyncio.gather(*(self.click() for _ in range(clicks)))


@pytest.fixture
def rush():
    return Rush()


async def test_a_few_clicks_at_once_do_not_wait(rush):
    assert await rush.of(4) == [True] * 4
    assert rush.waits == [0] * 4
    assert not rush.admission.is_overloaded


async def test_those_that_can_be_answered_in_time_are_and_the_rest_cost_nothing(rush):
    admitted = await rush.of(1000)
    answered = admitted.count(True)
    assert admitted == [True] * answered + [False] * (1000 - answered)
    assert 1.5 < answered * COST < 2.2
    assert max(rush.waits) <= 1.8 + 4 * COST  # and the pass in which it is let in
    assert rush.metrics.recent_errors() == {"overload": 1000 - answered}
    assert await rush.of(1) == [True]


async def test_a_standing_queue_is_overload_until_it_has_gone_but_one_burst_is_not(rush):
    await rush.of(30)
    assert not rush.admission.is_overloaded
    await rush.of(150)
    assert rush.admission.is_overloaded
    rush.now += 3
    assert not rush.admission.is_overloaded


async def test_a_click_that_is_cancelled_in_the_queue_holds_up_nobody(rush):
    clicks = [asyncio.create_task(rush.click()) for _ in range(20)]
    await asyncio.sleep(0)
    for click in clicks[8:16]:
        click.cancel()
    assert await asyncio.gather(*clicks[16:]) == [True] * 4


async def test_closing_turns_away_those_that_wait_too_and_is_no_overload(rush):
    clicks = [asyncio.create_task(rush.click()) for _ in range(20)]
    await asyncio.sleep(0)
    rush.admission.close()
    assert await asyncio.gather(*clicks) == [True] * 4 + [False] * 16
    assert await rush.of(1) == [False]
    assert rush.metrics.recent_errors() == {}
