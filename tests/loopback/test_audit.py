"""The checks can fail."""

import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from random import Random

import pytest

from benchmarks.faults import probes
from benchmarks.faults.abandoned import LIVE, watch_abandoned
from benchmarks.faults.entry import ENTRY
from benchmarks.faults.mishaps import Site
from benchmarks.faults.storm import unsettled
from benchmarks.people import Habits, audit, leaks_in_log, pastimes
from benchmarks.people.leaks import named_cards
from benchmarks.people.truth import Truth
from benchmarks.people.visibility import cards_seen
from bot.screens.play.steps import write_cards
from engine.core.events import Event
from engine.games.cyclemental.rules import verbs
from engine.rules.resolved import standard_rules
from tests.loopback.rig import PATIENCE, play_a_little, play_out, running, seat, stored


def tamper(bot, sql, *values):
    with closing(sqlite3.connect(bot.directory / "cyclemental.db")) as database, database:
        assert database.execute(sql, values).rowcount


@asynccontextmanager
async def planted(*faults):
    async with running({"PLANTED": " ".join(faults), "SKIPPING": "1"}, entry=ENTRY) as (crowd, bot):
        yield Site(crowd.discord, bot, crowd, Random(0), 0)


async def test_a_bot_that_shows_draws_keeps_old_boards_logs_seeds_and_never_thinks_is_caught(monkeypatch):
    # A fault in the source would be in the audit's own replay too.
    monkeypatch.setattr(
        verbs, "Event", lambda *fields, **named: replace(Event(*fields, **named), audience=None)
    )
    async with planted(
        "draws_are_public", "old_boards_stay", "seeds_are_logged", "computers_never_think"
    ) as site:
        crowd = site.crowd
        crowd.habits = Habits(patience=1, logs=1)  # a board shows only some draws, and the log all of them
        party = seat(crowd)
        await play_a_little(crowd, moves=20)
        await party.command(party.people[0], "table")
        await crowd.discord.until(lambda: crowd.evidence.second_boards, PATIENCE)
        stalled = seat(crowd, "spellcraft", people=1, computers=1)
        while not any(panel.kind == "panel" and not panel.moves for panel in stalled.panels.values()):
            await stalled.step()
        assert f"table {stalled.table} waits for a computer" in await unsettled(site, patience=0.2)
        crowd.parties.remove(party)
        assert await crowd.finish(patience=0.3) == [stalled]
        breaches = (await audit(crowd, site.bot)).breaches()
    assert set(breaches) == {"hidden_cards_shown", "second_boards", "log_leaks"}


async def test_a_hand_on_the_board_in_a_picture_in_the_log_or_in_a_record_is_caught():
    faults = (
        "hand_on_the_board",
        "another_hands_picture",
        "log_shows_a_rivals_draws",
        "record_of_a_game_in_play",
    )
    async with planted(*faults) as site:
        site.crowd.habits = Habits(patience=1, logs=1)
        party = seat(site.crowd, people=3)
        await play_a_little(site.crowd, moves=0)
        await site.discord.until(lambda: "hand" in party.board.actions, PATIENCE)
        panel, record = party.awaited[0], f"record:{party.table}:"
        await party.follow(site.discord.forge(panel.message.viewer, panel.message, record), record)
        await play_a_little(site.crowd, moves=12)
        found = "\n".join((await audit(site.crowd, site.bot)).hidden_cards_shown)
    for leak in ("board of seat None names", "has a picture that is not", "a page of seat", "holds the seed"):
        assert leak in found


async def test_a_board_that_shows_who_has_passed_and_a_puzzle_that_is_not_stored_are_caught():
    async with planted("board_shows_who_has_passed", "puzzle_streaks_are_lost") as site:
        assert "a pass changed the board" in (await probes.a_pass_shows(site))[0]
        party = site.crowd.parties[0]
        await pastimes.try_puzzle(party, party.people[0])
        (lost,) = (await audit(site.crowd, site.bot)).lost_moves
    assert "solved a puzzle" in lost


async def test_a_table_that_gets_no_countdown_after_a_restart_is_caught():
    async with planted("no_countdown_after_a_restart") as site:
        stuck = "\n".join(await watch_abandoned(site, patience=1, kinds=[LIVE]))
    assert "before a restart, is not moved on by the clock" in stuck
    assert "looked at after it, never closes" in stuck


async def test_a_slow_commit_that_is_lost_after_a_deferred_click_is_caught():
    async with planted("slow_commits_are_lost") as site:
        crowd, bot = site.crowd, site.bot
        party = seat(crowd, "spellcraft")
        await play_a_little(crowd, moves=0)
        while not any(crowd.evidence.clicks.values()):
            await party.step()
        await crowd.discord.until(lambda: party.moves, PATIENCE)
        assert crowd.evidence.counts["deferred"]
        assert len((await audit(crowd, bot)).lost_moves) == 1


async def test_a_refusal_may_name_a_card_only_to_the_player_whose_click_named_it():
    rules = standard_rules("cyclemental")
    async with running() as (crowd, bot):
        party = seat(crowd)
        await play_a_little(crowd, moves=0)
        panel = party.awaited[0]
        truth = Truth(await stored(bot, party.table), moments=True)
        known = truth.moments[-1].ever_known[truth.seats[panel.message.viewer.id]]
        lacking = next(key for key in rules.card_file.cards if key not in {*known, "qi"})
        attack = f"move:{party.table}:{panel.ticket}:!attack.{write_cards(rules, [lacking])}.1"
        sent = crowd.discord.forge(panel.message.viewer, panel.message, attack)
        await party.follow(sent, attack)
        assert "You hold no" in (await sent).message.text
        assert (await audit(crowd, bot)).breaches() == {}

        crowd.evidence.clicks[party.table][-1].user_id += 1
        (leak,) = (await audit(crowd, bot)).hidden_cards_shown
    assert f"names ['{lacking}']" in leak


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Freeze at a last call", set()),
        ("Freeze", {"freeze"}),
        ("holds WATER, red-pocket", {"water", "red-pocket"}),
    ],
)
def test_a_card_is_named_in_any_spelling_but_not_by_the_games_fixed_wording(text, cards):
    assert named_cards(standard_rules("cyclemental"), text) == cards


async def test_a_lost_move_an_unclicked_move_and_a_result_counted_twice_are_caught():
    async with running() as (crowd, bot):
        party = seat(crowd, "spellcraft", rules=probes.BRIEF_RULES["spellcraft"])
        await play_a_little(crowd, moves=0)
        await play_out(crowd, bot)
        party.last_game, party.options = False, {}
        await play_a_little(crowd)
        await bot.kill()

        click = crowd.evidence.clicks[party.table].pop()
        assert set((await audit(crowd, bot)).breaches()) == {"doubled_moves"}
        crowd.evidence.clicks[party.table].append(click)

        tamper(bot, "UPDATE standings SET games = games + 1")
        assert set((await audit(crowd, bot)).breaches()) == {"miscounted_results"}

        tamper(bot, "DELETE FROM moves WHERE version = (SELECT MAX(version) FROM moves)")
        assert len((await audit(crowd, bot)).lost_moves) == 1


@pytest.mark.parametrize(
    "line", ["moved 1 pass", "holds red-pocket", "drew Fire", "/token-15", "a.bot.token"]
)
def test_a_move_a_card_or_a_token_in_the_log_is_caught(line):
    assert leaks_in_log(f"INFO Table 7: {line}", [], "a.bot.token")
    assert not leaks_in_log("INFO Table 7: finished", [], "a.bot.token")


@pytest.mark.parametrize(
    ("event", "seats"),
    [
        (Event("draw", 0, ("fire",)), [0]),
        (Event("give", 0, ("fire",), targets=(1,)), [0, 1]),
        (Event("take", 0, ("fire",), "calibrate"), [0]),
        (Event("a new kind", 0, ("fire",)), []),
        (Event("discard", 0, ("fire",), audience=(0,)), [None, 0, 1, 2]),
    ],
)
def test_who_sees_a_card_is_judged_by_the_rules_and_not_by_the_events_own_audience(event, seats):
    assert [seat for seat in (None, 0, 1, 2) if "fire" in cards_seen("cyclemental", event, seat)] == seats
