"""Playtests with people: scores, pinned comments, minutes, and the moderator's report."""

import pytest

from bot.report import server
from data.store.queries.feedback import Feedback
from engine.playtest.counting.feedback import MOST_PINNED
from engine.playtest.lengths import ENOUGH_TIMED
from tests.engine.playtest.pages import Page

NAMED = (
    "test.toml",
    b'name = "<i>Glass</i> jaw"\nhit_points = 3\n[copies]\nwater = 0\nearth = 0\nfire = 0\nenergy = 20',
)
COMMENT = "<script>alert(1)</script> Far too short & swingy"


async def play(world, seconds=0, **options):
    """One blow wins. It is really dealt, so that a report can replay it."""
    world.channel = world.new_channel()
    await world.lobby(world.ana, world.ben, game="spellcraft", **{"rules": NAMED} | options)
    await world.ana.click(world.ana.panel, "start")
    await world.wait(seconds)
    await world.ana.play("play energy @1")
    return world.result


async def rate(person, result, score, comment=""):
    return await person.fill(await person.click(result, "rate"), score=[str(score)], comment=comment)


async def pin(person, result, comment):
    replay = await person.click(result, "replay")
    await person.click(replay, "replay", "Next")
    return await person.fill(await person.click(replay, "comment"), comment=comment)


async def report(world, guild=None):
    channel = world.new_channel(guild)
    answer = await world.person("Mo", moderator=True, guild=guild).command(
        "referee report", channel, game="spellcraft"
    )
    return Page(world.download(answer).decode()) if answer.attachments else answer


async def stored(world, result):
    return await world.bot.app.playtests.feedback_on(result.table_id)


async def test_the_report_has_this_servers_scores_and_comments_as_text_with_no_name(world):
    result = await play(world, seconds=60)
    assert "Glass" in result
    assert "moderators" in str((await world.ana.click(result, "rate")).modal)
    await rate(world.ana, result, 1, "First thoughts")
    await rate(world.ana, result, 2, COMMENT)
    await rate(world.ben, result, 5)
    await pin(world.ben, result, "I never got a turn")
    page = await report(world)
    for told in (
        "<i>Glass</i> jaw",
        "3.5 out of 5",
        "2 scores",
        COMMENT,
        "I never got a turn",
        "turn 1",
        "1 game took 1 minute",
    ):
        assert told in page.text
    assert not {"script", "i"} & set(page.tags)
    for secret in ("First thoughts", "Ana", "Ben", str(world.ana.id)):
        assert secret not in page.text
    assert "nothing to report" in await report(world, world.new_guild())


async def test_only_players_give_feedback_and_only_under_named_rules(world):
    result = await play(world)
    assert "Only those who played" in await world.cleo.click(result, "rate")
    unnamed = await play(world, rules=("test.toml", NAMED[1].partition(b"\n")[2]))
    assert not unnamed.has("rate")
    assert not (await world.ana.click(unnamed, "replay")).has("comment")


async def test_a_form_holds_what_was_said_and_an_empty_comment_takes_it_back(world):
    result = await play(world)
    await rate(world.ana, result, 4, "Good fun")
    assert "Good fun" in str((await world.ana.click(result, "rate")).modal)
    assert "Good fun" not in str((await world.ben.click(result, "rate")).modal)
    await pin(world.ana, result, "Here")
    await pin(world.ana, result, " ")
    assert await stored(world, result) == [Feedback(None, 4, "Good fun")]


async def test_rating_again_keeps_the_comment_unless_it_was_shown_and_deleted(world):
    result = await play(world)
    blank_form = await world.ana.click(result, "rate")
    await rate(world.ana, result, 4, "Good fun")
    await world.ana.fill(blank_form, score=["2"], comment="")
    assert await stored(world, result) == [Feedback(None, 2, "Good fun")]
    await rate(world.ana, result, 3, "")
    assert await stored(world, result) == [Feedback(None, 3, "")]


async def test_a_player_pins_only_so_many_comments(world):
    result = await play(world)
    for turn in range(2, 2 + MOST_PINNED):
        await world.bot.app.playtests.save_feedback(
            result.table_id, world.ana.id, Feedback(turn, None, "x"), 99
        )
    assert f"{MOST_PINNED} turns" in await pin(world.ana, result, "One more")
    assert "pinned" in await pin(world.ben, result, "My first")


async def test_forgetting_takes_a_players_feedback_even_from_a_form_that_stood_open(world):
    result = await play(world)
    await rate(world.ana, result, 2, "Words to unsay")
    await pin(world.ana, result, "More to unsay")
    await rate(world.ben, result, 5, "Stays")
    form = await world.ana.click(result, "rate")
    await world.ana.click(await world.ana.command("spellcraft forget"), "forget")
    assert "Only those who played" in await world.ana.fill(form, score=["1"], comment="Late, to unsay")
    assert await stored(world, result) == [Feedback(None, 5, "Stays")]
    assert not any(b"unsay" in file.read_bytes() for file in world.database.parent.glob("bot.db*"))


async def test_the_lobby_gives_the_minutes_of_such_games_once_there_are_enough(world):
    async def length(**options):
        world.channel = world.new_channel()
        await world.cleo.command("spellcraft start", rules=NAMED, **options)
        line = next(line for line in world.board.text.splitlines() if "Length" in line)
        await world.cleo.command("spellcraft leave")
        return line

    guess = await length(pace="relaxed")
    for _ in range(ENOUGH_TIMED):
        assert await length(pace="relaxed") == guess
        await play(world, seconds=240, pace="relaxed")
    assert "4 min (timed over 5 games" in await length(pace="relaxed")
    assert "timed" not in await length(pace="live")
    assert "timed" not in await length(pace="relaxed", computers=1)


@pytest.mark.parametrize(("limit", "value"), [("MOST_GAMES", 1), ("_MOST_BYTES", 0)])
async def test_a_report_that_would_be_too_large_keeps_to_the_latest_games(world, monkeypatch, limit, value):
    await rate(world.ana, await play(world), 1, "Earlier " * 60)
    await rate(world.ana, await play(world), 5, "Later")
    monkeypatch.setattr(server, limit, value or (await report(world)).size - 100)
    page = await report(world)
    assert "latest games only" in page.text
    assert "Later" in page.text
    assert "Earlier" not in page.text
