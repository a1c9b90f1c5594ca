"""Game nights in the fault run: what strikes them, and what must hold afterwards."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager
from random import Random

from benchmarks.loopback import BotProcess, Channel, Permission
from benchmarks.people import Findings, reading
from benchmarks.people.gathering import Gathering
from data.store import Store
from data.store.nights import NightStore
from engine.night.state import Night
from engine.night.stored import from_stored
from engine.table import stored as stored_tables

NightMishap = Callable[[Gathering, Random, float], Awaitable[None]]


def _a_thread(gathering: Gathering, dice: Random) -> Channel | None:
    threads = [thread for thread in gathering.discord.threads(gathering.channel) if not thread.deleted]
    return dice.choice(threads) if threads else None


async def night_thread_deleted(gathering: Gathering, dice: Random, seconds: float) -> None:
    if thread := _a_thread(gathering, dice):
        gathering.discord.faults.delete_channel(thread)


async def night_thread_locked(gathering: Gathering, dice: Random, seconds: float) -> None:
    if thread := _a_thread(gathering, dice):
        gathering.discord.faults.archive(thread, locked=True)
        await asyncio.sleep(seconds)
        gathering.discord.faults.reopen(thread)


async def night_thread_limit(gathering: Gathering, dice: Random, seconds: float) -> None:
    config = gathering.discord.config
    usual, config.most_threads = config.most_threads, 0
    try:
        await night_thread_deleted(gathering, dice, seconds)
        await asyncio.sleep(2 * seconds)
    finally:
        config.most_threads = usual


async def night_standings_deleted(gathering: Gathering, dice: Random, seconds: float) -> None:
    if gathering.notice:
        gathering.discord.faults.delete_message(gathering.notice)


async def night_permission_revoked(gathering: Gathering, dice: Random, seconds: float) -> None:
    lost = (Permission.SEND_MESSAGES, Permission.SEND_MESSAGES_IN_THREADS, Permission.CREATE_PUBLIC_THREADS)
    gathering.discord.faults.revoke(gathering.channel, dice.choice(lost))
    await asyncio.sleep(seconds)
    gathering.discord.faults.restore(gathering.channel)


OF_NIGHTS: list[NightMishap] = [
    night_thread_deleted,
    night_thread_locked,
    night_thread_limit,
    night_standings_deleted,
    night_permission_revoked,
]


@asynccontextmanager
async def nights_under_fire(
    gathering: Gathering, dice: Random, longest: float, struck: Counter[str]
) -> AsyncIterator[None]:
    """For as long as the block lasts, nights are played and their own faults strike them."""
    is_over = False

    async def strike() -> None:
        while not is_over:
            for mishap in dice.sample(OF_NIGHTS, len(OF_NIGHTS)):
                await asyncio.sleep(dice.uniform(0, 2 * longest))
                await mishap(gathering, dice, dice.uniform(0.3, 1) * longest)
                struck[mishap.__name__] += 1

    async with asyncio.TaskGroup() as group:
        playing, striking = group.create_task(gathering.play()), group.create_task(strike())
        yield
        is_over = True
        await striking
        playing.cancel()


async def finish_night(gathering: Gathering, patience: float) -> list[str]:
    """Play the last night to its end, or say that nobody could move for `patience` seconds."""
    gathering.last_night = True
    playing, moves = asyncio.create_task(gathering.play()), None
    while not playing.done() and moves != gathering.moves:
        moves = gathering.moves
        await asyncio.wait([playing], timeout=patience)
    if playing.cancel():
        return [f"the night does not end: {gathering.notice and gathering.notice.text!r}"]
    playing.result()
    return []


async def audit_nights(
    gathering: Gathering, bot: BotProcess, findings: Findings, spoilt: Collection[int] = ()
) -> None:
    """Every sign-up that was confirmed is kept, and each table was opened once and scored as it ended."""
    findings.second_boards += [f"night {night} still looks open" for night in gathering.live_notices]
    async with reading(bot) as store:
        for night_id, people in gathering.signed_up.items():
            stored = await NightStore(store).load(night_id)
            night = stored and from_stored(stored)
            lost = [person for person in people if not night or night.number_of(person.id) is None]
            findings.lost_moves += [f"night {night_id}: the sign-up of {person.name}" for person in lost]
            if night and night.status != "finished":
                findings.stuck_tables.append(f"night {night_id} is {night.status} ({night.ending})")
            elif night:
                wrong = await _miscounted(store, night, spoilt)
                if gathering.champions[night_id] != 1:
                    wrong.append(f"{gathering.champions[night_id]} champions were posted")
                findings.miscounted_results += [f"night {night_id}: {line}" for line in wrong]


async def _miscounted(store: Store, night: Night, spoilt: Collection[int]) -> list[str]:
    wrong = []
    rows = await store.read(lambda db: db.fetch("SELECT id FROM tables WHERE guild_id = ?", night.guild_id))
    unseen = {match.table_id for match in night.matches() if match.dealt} - set(spoilt)
    for table_id in {row[0] for row in rows} - set(spoilt):
        stored = await store.load(table_id)
        assert stored
        info, match = stored_tables.from_stored(stored.table), night.match(table_id)
        unseen.discard(table_id)
        if info.night_id != night.id:
            continue
        if match is None:
            if (info.ending, info.turns) != ("gone", 1):  # such a one is dealt again
                wrong.append(f"table {table_id} was opened beside those of its rounds")
        elif info.is_open:
            wrong.append(f"table {table_id} is still open")
        elif info.winner is not None and match.places[info.winner] not in (0, None):
            wrong.append(f"table {table_id} was scored for another winner")
    return wrong + [f"table {table_id} was scored, but is not stored" for table_id in unseen]
