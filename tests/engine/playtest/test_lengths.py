import asyncio
import multiprocessing
import multiprocessing.connection
import os
import time
from functools import partial

import pytest

from engine.core.game import PLAYERS
from engine.games import GAMES
from engine.playtest import lengths
from engine.playtest.background import Background
from engine.playtest.lengths import Length, Lengths, estimate_turns
from engine.rules.resolved import resolve
from engine.rules_files import presets
from engine.table.info import Seat, TableInfo
from tests.engine.table.props import FakeClock


@pytest.mark.parametrize(
    ("game", "preset", "players"), [("cyclemental", "standard", 4), ("spellcraft", "quick", 3)]
)
def test_a_presets_stated_length_is_within_a_tenth_of_a_fresh_estimate(game, preset, players):
    """If this fails after a change to the rules or the computers, run tools/preset_lengths.py."""
    found = presets(game)[preset]
    stated = found.usual_turns[PLAYERS.index(players)]
    assert estimate_turns(found.rules, players) == pytest.approx(stated, rel=0.1)


def test_every_preset_states_its_length_at_every_size():
    assert {len(each.usual_turns) for game in GAMES for each in presets(game).values()} == {len(PLAYERS)}


def test_a_game_that_nobody_can_win_is_estimated_at_the_turn_limit_within_the_work_allowed(monkeypatch):
    monkeypatch.setattr(lengths, "_MOST_WORK", 40_000)
    assert estimate_turns(resolve("spellcraft", {"copies": {"fire": 1, "energy": 0, "water": 60}}), 2) == 1000


def test_an_estimate_stops_inside_a_game_that_takes_more_than_the_work_allowed(monkeypatch):
    decisions, choose = [], lengths.choose
    monkeypatch.setattr(lengths, "choose", lambda *args: decisions.append(1) or choose(*args))
    monkeypatch.setattr(lengths, "_MOST_WORK", 1000)
    assert estimate_turns(resolve("spellcraft", {"hit_points": 50}), 6) is None
    assert len(decisions) < 100


class NoGames:
    async def recent_like(self, *kind):
        return []


def lobby(table_id, **house):
    return TableInfo(table_id, 1, 1, resolve("cyclemental", house), "live", seats=(Seat("present"),))


async def test_presets_cost_nothing_and_other_rules_are_worked_out_once_for_whoever_still_asks(monkeypatch):
    asked, told, clock = [], [], FakeClock(time.time)
    monkeypatch.setattr(lengths, "estimate_turns", lambda rules, players: asked.append(rules) or 42)
    known = Lengths(NoGames(), clock, Background(may_spawn=False))
    assert await known.of(lobby(1), print) == Length(presets("cyclemental")["standard"].usual_turns[0])
    for table_id, hand_size in ((1, 3), (1, 4), (1, 6), (2, 6)):
        assert await known.of(lobby(table_id, hand_size=hand_size), partial(told.append, table_id)) is None
    await clock.settle()
    assert [rules.house["hand_size"] for rules in asked] == [6]
    assert told == [1, 2]
    assert await known.of(lobby(3, hand_size=6), print) == Length(42)


async def test_background_work_has_a_process_of_its_own_which_a_stop_ends():
    background, others = Background(may_spawn=True), set(multiprocessing.active_children())
    assert await background.run(os.getpid) != os.getpid()
    endless = asyncio.ensure_future(background.run(partial(time.sleep, 600)))
    await asyncio.sleep(0)
    workers = set(multiprocessing.active_children()) - others
    endless.cancel()
    await asyncio.wait([endless])
    assert workers
    for worker in workers:
        assert await asyncio.to_thread(multiprocessing.connection.wait, [worker.sentinel], 60)
