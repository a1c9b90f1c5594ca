"""What Discord does that is easy to get wrong, and invisible in a kinder imitation."""

import asyncio
import logging
import re
from random import Random

import discord
import pytest

from benchmarks.loopback import HURRIED, BotProcess, Config, Loopback, Rate
from bot.delivery import reply
from bot.delivery.api.discord_api import DiscordApi
from bot.icons import all_icons
from bot.screens.play.controls import ACTIONS
from bot.screens.play.steps import BACK
from engine.games import GAMES
from tests.loopback.inside import PATIENCE, connected, offering, press, self_test
from tests.loopback.rig import posix

pytestmark = pytest.mark.asyncio(loop_scope="module")


def moves(message):
    return [
        control
        for control in (message.controls if message else ())
        if control.custom_id.partition(":")[0] in ACTIONS
        and not control.disabled
        and f":{BACK}" not in control.custom_id
    ]


async def start(server, channel, game="spellcraft", **options):
    """A new person opens a table. Returns them, and the answer that they get."""
    host = server.user("Ana")
    sent = server.slash(host, channel, f"{game} start", **options)
    await sent
    return host, await server.until(lambda: sent.original and not sent.original.loading and sent.original)


async def duel(server, channel):
    """Two people at a dealt table: each with their panel, the one to move first."""
    host, _ = await start(server, channel)
    guest = server.user("Ben")
    await press(server, channel, guest, "join")
    await press(server, channel, host, "start")
    people = host, guest
    await server.until(lambda: any(moves(panel_of(server, channel, one)) for one in people), PATIENCE)
    return sorted(people, key=lambda person: not moves(panel_of(server, channel, person)))


def panel_of(server, channel, person):
    return next((one for one in reversed(server.messages(channel, person)) if one.viewer), None)


async def step(server, channel, person, dice):
    panel = panel_of(server, channel, person)
    control = dice.choice(moves(panel))
    if control.is_button:
        return await server.click(person, panel, control)
    values = [option.value for option in dice.sample(control.options, control.max_values)]
    return await server.select(person, panel, control, values)


async def play(server, channel, people, steps=10_000):
    """That many clicks, or up to the result."""
    dice = Random(0)

    def movers():
        return [person for person in people if moves(panel_of(server, channel, person))]

    for _ in range(steps):
        await server.until(lambda: movers() or offering(server, channel, None, "replay"), PATIENCE)
        if not movers():
            return
        await step(server, channel, dice.choice(movers()), dice)


async def test_threads_open_one_after_another_and_a_true_limit_says_how_long(server, channel, caplog):
    server.config.thread_rate, limited = Rate(3, 300), server.stats.rate_limited
    answers = await asyncio.gather(*(start(server, channel, thread=True) for _ in range(4)))
    assert len(server.threads(channel)) == 3
    assert sum("for 5 minutes" in answer.text for _, answer in answers) == 1
    assert "rate limited for" in caplog.text
    assert server.stats.rate_limited == limited


async def test_a_limit_that_only_a_429_tells_of_says_how_long_too(server, channel):
    server.faults.rate_limit(95, routes=["thread"])
    assert "for 2 minutes" in (await start(server, channel, thread=True))[1].text


async def test_discords_cap_on_threads_is_told_apart(server, channel):
    server.config.most_threads = 0
    assert "active threads" in (await start(server, channel, thread=True))[1].text


async def test_a_thread_name_that_automod_blocks_gives_way_to_the_games(server, channel):
    server.faults.refuse(lambda body: "Ana" in body, code=200001, routes=["thread"])
    await start(server, channel, thread=True)
    assert [thread.name for thread in server.threads(channel)] == [GAMES["spellcraft"].card_file.title]


async def test_a_long_bucket_with_room_in_it_holds_no_board_back(server, channel):
    server.config.channel_rate = Rate(1000, 300)
    await play(server, channel, await duel(server, channel), steps=6)
    await server.until(lambda: server.messages(channel)[0].version > 3, 5)


async def test_a_ping_fills_a_phones_notification(server, channel):
    pings = []
    server.on_ping(pings.append)
    host, _ = await start(server, channel, thread=True)
    (ping,) = await server.until(lambda: [ping for ping in pings if ping.user is host], 5)
    assert "Spellcraft" in ping.notification
    assert ping.message.control("My hand")


async def test_an_unchanged_picture_is_listed_and_kept(server, channel):
    people, problems, versions = await duel(server, channel), len(server.stats.problems), []
    server.on_change(lambda change: change.viewer in people and versions.append(change.message))
    await play(server, channel, people, steps=8)
    assert list(server.stats.problems)[problems:] == []
    files = [file.id for message in versions for file in message.attachments]
    assert len(set(files)) < len(files)


async def test_an_edit_that_a_click_overtakes_still_finds_its_picture(server, channel):
    mover, other = await duel(server, channel)
    await server.until(lambda: all(panel_of(server, channel, one).attachments for one in (mover, other)))
    problems, struck = len(server.stats.problems), server.stats.faults["429"]
    server.faults.rate_limit(0.3, routes=["token_edit"])
    while moves(panel_of(server, channel, mover)):
        await step(server, channel, mover, Random(0))
    await server.until(lambda: server.stats.faults["429"] > struck)
    await server.forge(
        other, panel_of(server, channel, other), offering(server, channel, None, "hand")[1].custom_id
    )
    edits = server.stats.requests["token_edit"]
    await play(server, channel, [mover, other], steps=2)
    await asyncio.sleep(0.4)
    assert server.stats.requests["token_edit"] > edits
    assert list(server.stats.problems)[problems:] == []
    await server.until(lambda: len(panel_of(server, channel, other).attachments) == 1)


@pytest.mark.parametrize("refusal_uses_response", [False, True])
async def test_a_rule_that_we_did_not_foresee_is_logged_by_field_and_stops_no_game(
    server, channel, caplog, refusal_uses_response
):
    server.config.refusal_uses_response = refusal_uses_response
    people = await duel(server, channel)
    server.faults.refuse(re.compile('"emoji"|"accent_color"').search, field="components.0.accent_color")
    await play(server, channel, people, steps=8)
    await server.until(lambda: '"accent_color"' not in server.messages(channel)[0].json, 5)
    assert not any(panel_of(server, channel, person).attachments for person in people)
    logged = [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]
    assert "code 50035: Invalid Form Body, at components.0.accent_color [INVALID]" in logged[0]
    assert not re.search("custom_id|Ana|token", "".join(logged))


async def test_a_public_answer_that_comes_after_a_deferral_is_still_public(server, channel, monkeypatch):
    monkeypatch.setattr(reply, "_DEFER_AFTER", 0)
    mo = server.user("Mo", moderator=True)
    sent = server.slash(mo, channel, "referee bar", user=server.user("Zed"))
    assert (await sent).type == 5
    (told,) = await server.until(lambda: server.messages(channel), PATIENCE)
    assert "Zed" in told.text
    assert sent.original.viewer == mo
    assert not (sent.original.loading)


async def test_a_private_thread_needs_a_mention_before_it_gets_a_table(server, channel):
    thread = server.thread(channel, private=True)
    host, answer = await start(server, thread)
    assert "Mention me" in answer.text
    assert "No table" in (await server.slash(host, thread, "spellcraft hand")).message.text
    server.mention_bot(thread)
    await start(server, thread)
    await server.until(lambda: offering(server, thread, None, "join"), 5)
    assert "text channel" in (await start(server, thread, thread=True))[1].text


async def test_a_threads_host_gets_their_hand_there_and_nothing_in_the_parent(server, channel):
    host, way = await start(server, channel, thread=True, computers=1)
    (thread,) = server.threads(channel)
    assert way.controls == ()
    assert f"<#{thread.id}>" in way.text
    await press(server, thread, host, "hand")
    await press(server, thread, host, "start")
    await play(server, thread, [host], steps=2)
    assert server.messages(channel, host) == [way]


async def test_a_board_deleted_while_its_post_was_in_doubt_is_posted_afresh(server, channel):
    deleted, before = [], server.stats.errors[10008]

    def delete_the_first(change):
        if change.message.channel is channel and change.viewer is None and not deleted:
            deleted.append(change.message)
            asyncio.get_running_loop().call_soon(server.faults.delete_message, change.message)

    server.on_change(delete_the_first)
    server.faults.server_error(503, applied=True, routes=["send"])
    await start(server, channel)
    await server.until(lambda: deleted and server.messages(channel) not in ([], deleted), 8)
    assert server.stats.errors[10008] == before + 1


async def test_a_challenge_from_the_apps_menu_pings_its_target(server, channel):
    ana, ben, pings = server.user("Ana"), server.user("Ben"), []
    server.on_ping(pings.append)
    assert "de" in server.commands["Challenge to Spellcraft"]["name_localizations"]
    await server.user_command(ana, channel, "Challenge to Spellcraft", ben)
    await server.until(lambda: [ping for ping in pings if ping.user is ben], PATIENCE)


async def test_a_member_who_has_left_has_no_name(server, channel):
    ana, ben = server.user("Ana"), server.user("Ben")
    server.faults.leave(channel.guild, ben)
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(server.config.token)
        api = DiscordApi(client)
        assert await api.member_name(channel.guild.id, ana.id) == "Ana"
        assert await api.member_name(channel.guild.id, ben.id) is None
        await api.close()


async def test_a_sync_keeps_the_entry_point_and_a_refused_one_keeps_no_game_waiting(tmp_path, caplog):
    async with Loopback(Config.unlimited()) as server:
        server.add_entry_point()
        channel = server.channel(server.guild())
        async with connected(server, tmp_path) as bot:
            assert server.commands.keys() >= {*GAMES, "referee", "launch"}
            assert server.commands["launch"]["handler"] == 2
            people = await duel(server, channel)
            await bot.app.store.set_meta("commands", "changed")
        server.faults.refuse(code=50240, routes=["sync"])
        async with connected(server, tmp_path):
            assert (await step(server, channel, people[0], Random(0))).type == 7
    assert re.search("could not be synced.*50240.*Switch Activities off", caplog.text)


@posix
async def test_the_real_process_passes_its_self_test_and_plays_in_a_channel_and_six_threads():
    config, env = Config.unlimited(), HURRIED | {"THINK_WORKERS": "0", "ICONS": "true"}
    config.thread_rate = Config().thread_rate

    async def to_its_result(place, host):
        await press(server, place, host, "start")
        await play(server, place, [host])
        assert offering(server, place, None, "replay")

    async with Loopback(config) as server, BotProcess(server, env) as bot:
        channel, icon_count = server.channel(server.guild()), len(all_icons())
        await bot.wait_ready()
        await server.until(lambda: len(server.emojis) == icon_count, PATIENCE)
        report = await self_test(server, channel, server.user("Mo", moderator=True))
        assert {verdict for verdict, _ in report.values()} == {"PASS"}
        server.stats.problems.clear()  # the self-test sends one invalid body on purpose
        hosts = [(await start(server, channel, game, thread=True, computers=1))[0] for game in [*GAMES] * 3]
        threads = [thread for thread in server.threads(channel) if not thread.archived]
        for thread, host in zip(threads, hosts, strict=True):
            await press(server, thread, host, "hand")
        await asyncio.gather(*map(to_its_result, threads, hosts))
        for game in GAMES:
            place = server.channel(channel.guild)
            await to_its_result(place, (await start(server, place, game, computers=1))[0])
        assert list(server.stats.problems) == []
        assert server.stats.unanswered == 0
    assert "ERROR" not in bot.output()
