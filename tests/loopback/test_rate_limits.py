"""Long waits are kept, and a delivered request is not held back."""

import asyncio

import pytest

from benchmarks.loopback import Config, Loopback, Rate
from bot.delivery.api import transport
from bot.delivery.api.failures import FailureKind, Undelivered
from bot.delivery.api.outgoing import Attachment, OutgoingMessage
from bot.screens.components.builders import note
from tests.loopback.inside import connected

HELLO = OutgoingMessage(note("Hello"))


@pytest.fixture
async def server():
    async with Loopback(Config.unlimited()) as server:
        yield server


@pytest.fixture
async def bot(server, tmp_path):
    async with connected(server, tmp_path) as bot:
        yield bot


@pytest.fixture
def api(bot):
    return bot.app.delivery.api


async def failure_of(request):
    with pytest.raises(Undelivered) as raised:
        await request
    return raised.value


async def token_of_an_answer(server):
    sent = server.slash(server.user("Ana"), server.channel(server.guild()), "cyclemental rules")
    await sent
    return f"token-{sent.id}"


async def test_any_script_arrives_whole_and_half_a_surrogate_pair_is_refused_unsent(server, api):
    channel = server.channel(server.guild())
    await api.send(channel.id, OutgoingMessage(note("Épée 火 🃏")), "a")
    assert [message.text for message in server.messages(channel)] == ["Épée 火 🃏"]
    refusal = await failure_of(api.send(channel.id, OutgoingMessage(note("\ud83d")), "b"))
    assert refusal.failure_kind is FailureKind.INVALID
    assert server.stats.requests["send"] == 1


async def test_a_long_global_limit_holds_back_every_channel_but_no_token(server, api):
    first, second = (server.channel(server.guild()) for _ in range(2))
    server.faults.rate_limit(60, is_global=True)
    assert 55 < (await failure_of(api.send(first.id, HELLO, "a"))).retry_after <= 60
    assert 55 < (await failure_of(api.send(second.id, HELLO, "b"))).retry_after <= 60
    await api.edit_original(await token_of_an_answer(server), HELLO)
    assert server.stats.requests["send"] == 1
    assert server.stats.sent_too_early == 0


async def test_a_long_limit_on_a_bucket_holds_back_that_bucket_alone(server, api):
    first, second = (server.channel(server.guild()) for _ in range(2))
    server.faults.rate_limit(250, routes=["thread"])
    for _ in range(3):
        assert (await failure_of(api.open_thread(first.id, "Table"))).retry_after > 240
    assert server.stats.requests["thread"] == 1
    await api.open_thread(second.id, "Table")
    await api.send(first.id, HELLO, "a")


async def test_requests_keep_to_one_queue_when_the_first_answer_names_their_bucket(server, api):
    channel = server.channel(server.guild())
    server.config.thread_rate = Rate(2, 300)
    first, second = (asyncio.create_task(api.open_thread(channel.id, "Table")) for _ in range(2))
    await first
    outcomes = await asyncio.gather(second, api.open_thread(channel.id, "Table"), return_exceptions=True)
    assert [isinstance(outcome, Undelivered) for outcome in outcomes] == [False, True]
    assert server.stats.requests["thread"] == 2


@pytest.mark.parametrize("is_global", [False, True])
async def test_a_short_limit_is_waited_out(server, api, is_global):
    channel = server.channel(server.guild())
    server.faults.rate_limit(0.1, is_global=is_global)
    await asyncio.gather(api.send(channel.id, HELLO, "a"), api.send(channel.id, HELLO, "b"))
    assert len(server.messages(channel)) == 2
    assert server.stats.sent_too_early == 0


async def test_the_cap_on_an_old_message_does_not_hold_back_its_successor(server, api):
    channel = server.channel(server.guild())
    old, new = [await api.send(channel.id, HELLO, nonce) for nonce in "ab"]
    server.faults.age_message(server.messages(channel)[0])
    assert (await failure_of(api.edit(channel.id, old, HELLO))).failure_kind is FailureKind.SEALED
    await api.edit(channel.id, new, HELLO)
    assert server.stats.requests["edit"] == 2


async def test_an_edit_that_empties_a_tokens_bucket_returns_and_the_next_one_is_held(server, api):
    token = await token_of_an_answer(server)
    server.config.token_rate = Rate(1, 600)
    await api.edit_original(token, HELLO)
    assert (await failure_of(api.edit_original(token, HELLO))).retry_after > 500
    assert server.stats.requests["token_edit"] == 1


async def test_a_server_error_is_tried_again_a_few_times(server, api, monkeypatch):
    monkeypatch.setattr(transport, "retry_delay", lambda failures: 0.001)
    channel = server.channel(server.guild())
    server.faults.server_error(502, applied=True, count=2)
    await api.send(channel.id, HELLO, "a")
    assert len(server.messages(channel)) == 1
    server.faults.server_error(502, count=3)
    assert (await failure_of(api.send(channel.id, HELLO, "b"))).failure_kind is FailureKind.DOUBTFUL


async def test_an_edit_that_lists_an_earlier_upload_is_left_to_its_panel_to_repeat(server, api):
    token = await token_of_an_answer(server)
    server.faults.server_error(503, routes=["token_edit"])
    listing = HELLO._replace(attachments=(Attachment(1, "hand.png"),))
    assert (await failure_of(api.edit_original(token, listing))).failure_kind is FailureKind.DOUBTFUL
    assert server.stats.requests["token_edit"] == 1


async def test_in_a_ban_nothing_is_sent_no_clock_runs_and_the_host_is_told_once(server, bot, api, caplog):
    token, channel = await token_of_an_answer(server), server.channel(server.guild())
    server.faults.ban(3600)
    assert (await failure_of(api.send(channel.id, HELLO, "a"))).retry_after > 3590
    assert (await failure_of(api.edit_original(token, HELLO))).retry_after > 3590
    await server.until(lambda: not bot.app.registry.is_online(channel.guild.id))
    server.config.ack_deadline = 0.2
    assert (await server.slash(server.user("Ben"), channel, "cyclemental start")).type is None
    assert bot.app.registry.open_count == 0
    assert server.stats.sent_while_banned == 1
    (told,) = [record for record in caplog.records if getattr(record, "kind", None) == "ban"]
    assert "for 60 min" in told.getMessage()


async def test_after_a_ban_the_bot_goes_on(server, bot, api):
    channel = server.channel(server.guild())
    server.faults.ban(0.5)
    sending = asyncio.create_task(api.send(channel.id, HELLO, "a"))
    await server.until(lambda: not bot.app.registry.is_online(channel.guild.id))
    await sending
    await server.until(lambda: bot.app.registry.is_online(channel.guild.id))
    assert (await server.slash(server.user("Ben"), channel, "cyclemental start")).type
