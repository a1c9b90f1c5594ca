"""What gives way when there is too much to send."""

import asyncio
import math
from contextlib import nullcontext
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.delivery.live_message import LiveMessage
from bot.delivery.painter import Painter
from bot.delivery.throttles.backlog import Backlog
from bot.delivery.throttles.budget import BOARD, COMMAND, DELETION, PING, Budget
from bot.members import Members
from bot.screens.components.builders import Upload, message, picture, text
from data.store.rankings import Entry
from engine.runtime.clock import Clock
from tests.engine.table.props import FakeClock


class Moment:
    now = 0.0

    def __call__(self):
        return self.now


async def passes(count):
    for _ in range(count):
        await asyncio.sleep(0)


async def test_a_few_jobs_start_without_a_pause_and_let_other_work_go_between_them():
    backlog, done = Backlog(Clock(Moment(), Moment()), 0), []
    for number in range(12):
        backlog.add(lambda number=number: done.append(number))
    await passes(3)
    assert 0 < len(done) <= 3
    await passes(50)
    assert done == list(range(12))


async def test_many_jobs_are_spaced_out_while_pictures_still_go():
    moment, done = Moment(), []
    clock = FakeClock(moment)
    backlog = Backlog(clock, 0)
    for number in range(50):
        backlog.add(lambda number=number: done.append(number))
    await passes(5)
    while clock.next_due < 0.99:
        moment.now = clock.next_due
        clock.ring()
        await passes(5)
    assert done == list(range(20))
    assert not backlog.is_behind


async def test_while_the_loop_runs_late_waiting_jobs_are_spaced_out_merged_and_go_without_pictures():
    moment, done = Moment(), []
    clock = FakeClock(moment)
    backlog = Backlog(clock, 0)
    painter = Painter(True, lambda: backlog.is_behind)
    upload = Upload("hand.png", "A hand", lambda: b"picture")
    panel = message(text("Your hand"), picture(upload), upload=upload)
    jobs = [lambda number=number: done.append(number) for number in range(50)]
    for job in jobs:
        backlog.add(job)
    assert not backlog.is_behind
    moment.now += 0.5
    await passes(50)
    assert done == [0]
    assert (await painter.pack(panel, 30, allowed=True)).message == message(text("Your hand"))
    for job in jobs[1:]:
        backlog.add(job)
    while clock.next_due < math.inf:
        moment.now = clock.next_due
        clock.ring()
        await passes(50)
    assert done == list(range(50))
    assert (await painter.pack(panel, 30, allowed=True)).content == b"picture"
    painter.close()


async def test_pings_go_first_but_starve_no_board_and_one_that_is_outdated_spends_nothing():
    moment, sent = Moment(), []
    budget = Budget(Clock(moment, moment), per_second=1000)

    async def ask(name, rank, wanted=True):
        if await budget.turn(rank, lambda: wanted):
            sent.append(name)

    for _ in range(125):  # all that a burst may take
        await budget.turn(BOARD)
    waiting = [asyncio.create_task(ask("old board", BOARD - 120))]
    for request in (("deletion", DELETION), ("board", BOARD), ("outdated", PING, False), ("ping", PING)):
        waiting.append(asyncio.create_task(ask(*request)))
    await passes(1)
    moment.now += 0.0045  # room for four
    await asyncio.wait_for(asyncio.gather(*waiting), 30)
    assert sent == ["old board", "ping", "board", "deletion"]


@pytest.mark.parametrize(("rank", "once_late"), [(PING, 8), (COMMAND, 8), (BOARD, 2), (DELETION, 2)])
async def test_boards_and_deletions_that_are_already_waiting_give_way_when_the_loop_runs_late(
    rank, once_late
):
    moment = Moment()
    clock = FakeClock(moment)
    backlog = Backlog(clock, 0)
    budget = Budget(clock, per_second=8, slowdown=lambda: backlog.slowdown)
    turns = [asyncio.create_task(budget.turn(rank)) for _ in range(40)]

    async def sent_in_a_second():
        before, until = sum(turn.done() for turn in turns), moment.now + 1
        while clock.next_due <= until:
            moment.now = clock.next_due
            clock.ring()
            await passes(5)
        return sum(turn.done() for turn in turns) - before

    await passes(5)
    assert await sent_in_a_second() == 8
    for number in range(50):
        backlog.add(lambda number=number: None)
    moment.now += 2  # the backlog's timer fires this late
    clock.ring()
    await passes(5)
    assert await sent_in_a_second() == once_late


async def test_a_board_that_turns_out_unchanged_leaves_its_turn_to_the_next():
    moment, board = Moment(), message(text("The board"))
    clock = Clock(moment, moment)
    budget, api = Budget(clock, per_second=1), SimpleNamespace(edit=AsyncMock())
    delivery = SimpleNamespace(clock=clock, budget=budget, api=api)
    channel = SimpleNamespace(delivery=delivery, speaking=nullcontext)
    live = LiveMessage(channel, SimpleNamespace(id=1, serial=0), "b", is_new=False)
    live.shown = board

    assert await live.show(lambda: board)

    api.edit.assert_not_called()
    next_turn = asyncio.create_task(budget.turn(BOARD))
    await passes(1)
    assert next_turn.done()


async def test_a_reader_of_the_leaderboard_does_not_wait_behind_the_boards():
    moment = Moment()
    clock = Clock(moment, moment)
    budget, api = Budget(clock, per_second=1000), SimpleNamespace(member_name=AsyncMock(return_value="Ann"))
    members = Members(SimpleNamespace(clock=clock, budget=budget, api=api))
    boards = [asyncio.create_task(budget.turn(BOARD)) for _ in range(200)]
    await passes(1)
    ranking = [Entry._make([1, "Old name", *[0] * (len(Entry._fields) - 2)])]
    reading = asyncio.create_task(members.current(1, ranking, slice(10)))
    await passes(5)

    moment.now += 0.0015  # room for one
    (entry,) = await asyncio.wait_for(reading, 2)

    assert entry.name == "Ann"
    assert not boards[-1].done()
    for board in boards:
        board.cancel()


async def test_a_ranking_is_shown_as_far_as_it_is_checked_when_discord_holds_the_look_ups_back(monkeypatch):
    monkeypatch.setattr("bot.members._PATIENCE", 0.2)

    async def member_name(guild_id, user_id):
        if user_id > 2:
            await asyncio.Event().wait()
        return "Ann" if user_id == 1 else None

    clock = Clock(Moment(), Moment())
    api = SimpleNamespace(member_name=member_name)
    members = Members(SimpleNamespace(clock=clock, budget=Budget(clock, per_second=1000), api=api))
    ranking = [Entry._make([user_id, "Stored", *[0] * (len(Entry._fields) - 2)]) for user_id in (1, 2, 3)]

    shown = await asyncio.wait_for(members.current(1, ranking, slice(10)), 10)

    assert [(entry.user_id, entry.name) for entry in shown] == [(1, "Ann"), (3, "Stored")]
