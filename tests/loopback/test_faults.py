"""One kind of fault at a time, against one real process. Each test ends with the whole audit."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random

import psutil
import pytest
import pytest_asyncio

from benchmarks.faults.mischief import MISCHIEF
from benchmarks.faults.mishaps import Site
from benchmarks.faults.storm import unsettled
from benchmarks.loopback import Permission
from benchmarks.people import Crowd, audit, reading
from engine.table.stored import from_stored
from tests.loopback.rig import BRISK, PATIENCE, play_a_little, running, seat, stored

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def process():
    async with running() as (crowd, bot):
        yield crowd.discord, bot, set()


@pytest_asyncio.fixture(loop_scope="module")
async def site(process):
    discord, bot, spoilt = process
    site = Site(discord, bot, Crowd(discord, habits=BRISK), Random(0), 0, spoilt)
    party = seat(site.crowd, channel=discord.thread(discord.channel(discord.guild())))
    while not whole_moves(party):
        await play_a_little(site.crowd, moves=1)
    await discord.until(lambda: party.board and "hand" in party.board.actions, PATIENCE)
    yield site
    discord.faults.calm()
    assert await unsettled(site, PATIENCE) == []
    assert (await audit(site.crowd, bot, spoilt)).breaches() == {}


@pytest.fixture
def party(site):
    return site.crowd.parties[0]


async def info_comes_to(site, table, **wanted):
    async with asyncio.timeout(PATIENCE):
        while True:
            info = from_stored((await stored(site.bot, table)).table)
            if all(getattr(info, name) == value for name, value in wanted.items()):
                return
            await asyncio.sleep(0.05)


def whole_moves(party):
    offered = [(panel, control) for panel in party.awaited for control in panel.moves]
    return [(panel, button) for panel, button in offered if button.is_button and ":!" in button.custom_id]


async def one_move(party):
    panel, button = whole_moves(party)[0]
    sent = party.discord.click(panel.message.viewer, panel.message, button)
    await party.follow(sent, button.custom_id)
    return sent


def locked(site):
    database = sqlite3.connect(site.database, isolation_level=None, timeout=PATIENCE)
    database.execute("BEGIN IMMEDIATE")
    return closing(database)


async def test_the_old_buttons_work_after_a_kill(site, party):
    table, board = party.table, party.board.message.id
    await site.bot.restart()
    before = (await stored(site.bot, table)).moves
    await one_move(party)
    assert len((await stored(site.bot, table)).moves) == len(before) + 1
    assert party.board.message.id == board


async def test_a_board_whose_id_was_never_saved_is_not_posted_twice(site, party):
    old = party.board.message.id
    site.discord.faults.hang(routes=["send"], seconds=PATIENCE)
    await party.command(party.people[0], "table")
    await site.discord.until(lambda: party.board and party.board.message.id != old, PATIENCE)
    new = party.board.message.id
    await site.bot.kill()
    site.discord.faults.calm()
    await site.bot.restart()
    await play_a_little(site.crowd)
    assert party.board.message.id == new


@pytest.mark.parametrize("resume", [True, False])
async def test_play_goes_on_after_the_gateway_drops(site, party, resume):
    stats, table = site.discord.stats, party.table
    before = stats.resumes if resume else stats.identifies
    site.discord.faults.drop_gateway(resume=resume)
    await site.discord.until(lambda: (stats.resumes if resume else stats.identifies) > before, PATIENCE)
    await play_a_little(site.crowd)
    assert party.table == table


@pytest.mark.parametrize("fault", ["rate_limit", "server_error", "reset"])
async def test_the_board_catches_up_by_itself_after_a_failed_edit(site, fault):
    stats = site.discord.stats
    before, given = stats.faults.total(), {"rate_limit": [0.1], "server_error": [503], "reset": []}[fault]
    getattr(site.discord.faults, fault)(*given, routes=["edit"])
    while stats.faults.total() == before:
        await play_a_little(site.crowd, moves=1)


@pytest.mark.parametrize("applied", [True, False])
async def test_a_panel_comes_to_show_a_move_whose_answer_was_lost(site, party, applied):
    site.discord.config.ack_deadline = 3 if applied else 1
    before = len((await stored(site.bot, party.table)).moves)
    site.discord.faults.reset(routes=["callback"], applied=applied)
    sent = await one_move(party)
    site.discord.config.ack_deadline = 3
    await site.discord.until(lambda: party.panels[sent.user].message.text != sent.clicked.text, PATIENCE)
    assert len((await stored(site.bot, party.table)).moves) > before


@pytest.mark.parametrize("mischief", MISCHIEF)
async def test_careless_clicks_count_once_or_not_at_all(site, mischief):
    for _ in range(12):
        await mischief(site)
        await play_a_little(site.crowd, moves=0)
    assert site.crowd.evidence.counts["refused"]


async def test_a_panel_whose_token_expired_revives_and_the_token_is_not_tried_again(site, party):
    errors = site.discord.stats.errors
    before = errors[50027]
    site.discord.faults.expire_tokens()
    while errors[50027] == before:
        await play_a_little(site.crowd, moves=1)
    await play_a_little(site.crowd)
    assert errors[50027] - before <= len(party.people)


@pytest.mark.parametrize("fault", ["deleted", "archived"])
async def test_a_board_that_cannot_be_edited_is_posted_again(site, party, fault):
    old = party.board.message
    if fault == "deleted":
        site.discord.faults.delete_message(old)
    else:
        site.discord.faults.archive(party.channel)
    await one_move(party)
    await site.discord.until(lambda: party.board and party.board.message.id != old.id, PATIENCE)
    assert site.discord.latest(old) is None
    assert not party.channel.archived


async def test_a_deleted_channel_closes_its_table(site, party):
    site.discord.faults.delete_channel(party.channel)
    await info_comes_to(site, party.table, status="closed", ending="gone")


async def test_a_revoked_permission_pauses_the_table_is_named_and_is_not_insisted_on(site, party):
    stats = site.discord.stats
    before = stats.invalid_requests
    site.discord.faults.revoke(party.channel, Permission.VIEW_CHANNEL)
    await one_move(party)
    await info_comes_to(site, party.table, paused="permission")
    assert "View Channel" in (await party.command(party.people[0], "hand")).text
    assert stats.invalid_requests - before <= 3  # a board, a ping and a deletion
    site.discord.faults.restore(party.channel)
    await play_a_little(site.crowd)
    await info_comes_to(site, party.table, paused=None)


async def test_removal_from_the_server_closes_its_tables_even_if_the_database_was_locked(site, party):
    board = party.board
    with locked(site):
        site.discord.faults.remove_bot(party.channel.guild)
        await site.discord.until(lambda: "server is not saved yet" in site.bot.output(), PATIENCE)
    await info_comes_to(site, party.table, status="closed", ending="gone")
    async with reading(site.bot) as store:
        assert await store.next_purge()

    site.discord.faults.add_bot(party.channel.guild)
    await party.use(board, board.actions["hand"], party.people[0])
    await site.discord.until(lambda: not party.public, PATIENCE)


async def test_a_locked_database_refuses_a_move_in_time_and_keeps_the_table(site, party):
    moves = party.moves
    with locked(site):
        assert (await (await one_move(party))).type
        await site.discord.until(lambda: "locked by another program" in site.bot.output(), PATIENCE)
    assert party.moves == moves
    await play_a_little(site.crowd)


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux to limit another process")
async def test_a_full_disk_refuses_a_move_and_keeps_the_table(site, party):
    moves, process = party.moves, psutil.Process(site.bot.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    await one_move(party)
    process.rlimit(psutil.RLIMIT_FSIZE, before)
    assert party.moves == moves
    await play_a_little(site.crowd)


async def test_a_corrupt_game_is_set_aside_and_logged_once_while_others_go_on(site, party):
    sound = seat(site.crowd)
    await play_a_little(site.crowd)
    spoilt, kept = party.table, sound.table
    await site.bot.kill()
    with closing(sqlite3.connect(site.database)) as database, database:
        database.execute("UPDATE moves SET text = x'ff00' WHERE table_id = ?", (spoilt,))
    site.spoilt.add(spoilt)
    await site.bot.restart()
    await play_a_little(site.crowd)
    assert sound.table == kept
    assert party.table != spoilt
    assert site.bot.output().count(f"Table {spoilt % 0x10000:04X}: it does not replay") == 1
