"""Games written straight into a database, for a bot that has been in use for a while."""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.loopback import Channel, User
from data.store import Store, open_store
from engine.computers import Level, choose
from engine.core.game import View
from engine.core.moves import Move
from engine.rules.resolved import standard_rules
from engine.table.actions import lobby
from engine.table.after_change import settle
from engine.table.draft import Draft
from engine.table.info import Seat, TableInfo
from engine.table.results.ratings import final_results_of
from engine.table.stored import to_stored
from engine.table.time_limits import PaceName

_BATCH = 500

Player = Callable[[View, Random], Move]


def sensibly(view: View, dice: Random) -> Move:
    return choose(view, "normal", dice)


def at_random(view: View, dice: Random) -> Move:
    """Much as the simulated people play: any action, and then any way of taking it."""
    verb = dice.choice(sorted({move.verb for move in view.legal}))
    return dice.choice([move for move in view.legal if move.verb == verb])


class Lineup(NamedTuple):
    game: str
    people: int
    computers: int = 0
    level: Level = "normal"
    pace: PaceName = "live"


def played(lineup: Lineup, seed: int, player: Player = sensibly, moves: int | None = None) -> Draft:
    """To its end, or to the first turn after that many moves. The same seed gives the same game."""
    info = TableInfo(0, 0, 0, standard_rules(lineup.game), lineup.pace, lineup.level, version=1, host_id=1)
    info.seats = tuple(Seat("present", "", number + 1) for number in range(lineup.people))
    for _ in range(lineup.computers):
        info.seats += (lobby.computer_seat(info),)
    draft, dice = Draft(info, time.time(), None, None), Random(seed)
    draft.deal(dice.getrandbits(128))
    while draft.state and draft.public and (awaited := draft.state.awaited()):
        if moves is not None and len(draft.moves) >= moves and draft.public.phase == "turn":
            break
        view = draft.state.view(awaited[0])
        if awaited[0] < lineup.people:
            draft.apply(player(view, dice), "player")
        else:
            draft.apply(sensibly(view, dice), "computer")
    settle(draft)
    info.turns = sum(event.kind == "turn" for event in draft.events)
    return draft


def under_way(lineup: Lineup, dice: Random, player: Player) -> Draft:
    """Stopped at a random point, so that some such games are always about to end."""
    while True:
        seed = dice.getrandbits(64)
        length = len(played(lineup, seed, player).moves)
        if (draft := played(lineup, seed, player, dice.randrange(length))).info.is_open:
            return draft


class Sitting(NamedTuple):
    """A copy of a game, for these people in this channel."""

    table_id: int
    draft: Draft
    channel: Channel
    people: Sequence[User]
    wakes_in: float = 3600  # seconds, if it is open


async def stock(path: Path, sittings: Iterable[Sitting]) -> None:
    """Each is stored as already shown, so the bot loads none until it is wanted."""
    store, waiting = await open_store(path), iter(sittings)
    try:
        while batch := list(islice(waiting, _BATCH)):
            await asyncio.gather(*(_save(store, *sitting) for sitting in batch))
    finally:
        await store.close()


async def _save(
    store: Store, table_id: int, draft: Draft, channel: Channel, people: Sequence[User], wakes_in: float
) -> None:
    wake_at = draft.now + wakes_in if draft.info.is_open else None
    seats = draft.info.seats
    taken = (replace(seat, name=one.name, user_id=one.id) for seat, one in zip(seats, people, strict=False))
    info = replace(
        draft.info,
        id=table_id,
        guild_id=channel.guild.id,
        channel_id=channel.id,
        seats=(*taken, *seats[len(people) :]),
        host_id=people[0].id,
        deadline=draft.info.deadline and wake_at,
    )
    final_results = (
        final_results_of(info, draft.public.result, draft.out) if draft.public and not info.is_open else None
    )
    await store.commit(to_stored(info, wake_at, draft.now), draft.moves, final_results)
    await store.save_posts(table_id, "", shown=info.version)
