import asyncio

import aiohttp
import discord
import pytest

from benchmarks.loopback import Config, Permission, Rate

from .test_server_kit import Client, connected, file, refused, serving, staged, view


def event(client, name):
    return asyncio.ensure_future(client.wait_for(name, timeout=5))


async def test_a_wrong_token_is_rejected():
    async with serving() as server, Client() as client:
        with pytest.raises(discord.LoginFailure):
            await client.login("another.bot.token")
        assert server.stats.invalid_requests == 1


async def test_privileged_intents_close_the_gateway():
    async with serving() as server, Client(intents=discord.Intents.all()) as client:
        with pytest.raises(discord.PrivilegedIntentsRequired):
            await client.start(server.config.token)


async def test_each_shard_hears_only_its_guilds_and_the_count_may_change():
    async with serving() as server:
        guilds, user = [server.guild(shard=n, shard_count=2) for n in (1, 1, 0)], server.user("Player 1")
        channel = server.channel(guilds[0])
        async with (
            connected(server, shard_count=2, shard_ids=[0]) as first,
            connected(server, shard_count=2, shard_ids=[1]) as second,
        ):
            assert len(first.guilds) == 1
            assert len(second.guilds) == 2
            assert server.shards == [(0, 2), (1, 2)]
            sent = server.slash(user, channel, "game start")
            assert (await second.next()).id == sent.id
            assert first.inbox.empty()
        await server.until(lambda: not server.shards)
        assert not server.slash(user, channel, "game start").delivered
        async with connected(server, shard_count=3) as whole:
            assert len(whole.guilds) == 3
            assert server.slash(user, channel, "game start").id == (await whole.next()).id


async def test_a_resumed_session_replays_what_it_missed_in_order():
    async with staged() as scene:
        server = scene.server
        server.faults.drop_gateway(seconds=0.05)
        sent = [server.slash(scene.user, scene.channel, "game start").id for _ in range(3)]
        assert [(await scene.client.next()).id for _ in sent] == sent
        assert server.stats.identifies == 1
        assert server.stats.resumes == 1
        assert scene.client.inbox.qsize() == 0


@pytest.mark.parametrize(("resume", "buffer"), [(False, 100), (True, 2)])
async def test_a_lost_or_overflowing_session_starts_afresh_without_its_clicks(resume, buffer):
    async with staged(resume_buffer=buffer) as scene:
        server, ready = scene.server, event(scene.client, "shard_ready")
        server.faults.drop_gateway(resume=resume)
        for _ in range(3):
            server.slash(scene.user, scene.channel, "game start")
        await ready
        sent, heard = await scene.command()
        assert heard.id == sent.id
        assert server.stats.identifies == 2
        assert server.stats.resumes == 0


async def test_heartbeats_are_acknowledged():
    async with staged(heartbeat_interval=0.05) as scene:
        assert await scene.server.until(lambda: scene.client.latency < 5)


async def test_latency_delays_the_event_and_the_answer():
    async with staged() as scene:
        scene.server.faults.latency(0.1, 0.02)
        sent, heard = await scene.command()
        await heard.response.defer()
        assert (await sent).latency >= 0.08


async def test_bursts_strike_only_their_routes_and_are_not_blamed_on_the_bot():
    async with staged() as scene:
        faults, stats = scene.server.faults, scene.server.stats
        faults.rate_limit(0.01, count=2, routes=["send"])
        faults.rate_limit(0.01, is_global=True)
        _, heard = await scene.command()
        await heard.response.defer(ephemeral=True)
        await scene.board()
        faults.server_error(503, seconds=60)
        assert [(await scene.post())[0] for _ in range(2)] == [503, 503]
        faults.calm()
        await scene.board()
        assert stats.faults == {"429": 2, "global 429": 1, "5xx": 2}
        assert len(scene.server.messages(scene.channel)) == 2
        assert stats.invalid_requests == 0
        with pytest.raises(ValueError, match="sned"):
            faults.reset(routes=["sned"])


async def test_a_seed_decides_which_requests_are_struck():
    async def struck(seed):
        async with staged(seed=seed, channel_rate=Rate(99, 1)) as scene:
            scene.server.faults.server_error(seconds=60, chance=0.5)
            return [(await scene.post())[0] for _ in range(16)]

    assert await struck(1) == await struck(1) != await struck(2)


async def test_a_request_can_be_applied_and_never_answered():
    async with staged() as scene:
        server = scene.server
        server.faults.reset()
        with pytest.raises(aiohttp.ClientError):
            await scene.place.send(view=view("Once"), nonce="1")
        await scene.place.send(view=view("Once"), nonce="1")
        server.faults.hang()
        hanging = asyncio.create_task(scene.place.send(view=view("Hung")))
        await server.until(lambda: len(server.messages(scene.channel)) == 2)
        assert not (await asyncio.wait([hanging], timeout=0.1))[0]
        hanging.cancel()
        assert [message.text for message in server.messages(scene.channel)] == ["Once", "Hung"]


async def test_deleted_messages_and_channels_are_unknown():
    async with staged() as scene:
        server, place, board = scene.server, scene.place, await scene.board()
        server.faults.delete_message(board)
        with refused(10008):
            await place.get_partial_message(board.id).edit(view=view())
        _, heard = await scene.click(board)
        with refused(10008):
            await heard.response.edit_message(view=view())
        await (await place.send(view=view())).delete()
        assert server.messages(scene.channel) == []
        await scene.board()
        thread, gone = server.thread(scene.channel), event(scene.client, "guild_channel_delete")
        server.faults.delete_channel(scene.channel)
        assert (await gone).id == place.id
        with refused(10003):
            await place.send(view=view())
        assert thread.deleted
        assert server.messages(scene.channel) == []


async def test_an_archived_thread_takes_no_edits_until_a_message_reopens_it_unless_locked():
    async with staged() as scene:
        server = scene.server
        place = await scene.place.create_thread(name="Table", type=discord.ChannelType.public_thread)
        thread, board = scene.channel.guild.channels[place.id], await place.send(view=view())
        update = event(scene.client, "raw_thread_update")
        server.faults.archive(thread)
        assert (await update).data["thread_metadata"]["archived"]
        assert not server.slash(scene.user, thread, "game start").delivered
        with refused(50083):
            await board.edit(view=view())
        await place.send(view=view())
        await board.edit(view=view())
        assert (await place.edit(archived=True)).archived
        server.faults.lock(thread)
        with refused(160005):
            await place.send(view=view())
        assert not server.click(scene.user, server.messages(thread)[0], "Go").delivered
        gone = event(scene.client, "raw_thread_delete")
        server.faults.delete_channel(thread)
        assert (await gone).thread_id == thread.id
        with refused(50013):
            await scene.place.create_thread(name="Private by default")


@pytest.mark.parametrize(
    ("permission", "code"), [("VIEW_CHANNEL", 50001), ("SEND_MESSAGES", 50013), ("ATTACH_FILES", 50013)]
)
async def test_a_revoked_permission_stops_sends_but_not_responses(permission, code):
    async with staged() as scene:
        scene.server.faults.revoke(scene.channel, Permission[permission])
        with refused(code):
            await scene.place.send(file=file())
        _, heard = await scene.command()
        assert not getattr(heard.app_permissions, permission.lower())
        assert not getattr(scene.place.permissions_for(heard.guild.me), permission.lower())
        await heard.response.send_message(view=view())
        scene.server.faults.restore(scene.channel)
        await scene.place.send(file=file())
        assert scene.server.stats.invalid_requests == 1


async def test_the_bot_is_removed_added_back_and_told_of_an_outage():
    async with staged() as scene:
        server, guild, place = scene.server, scene.channel.guild, scene.place
        removed, joined, back = (event(scene.client, f"guild_{e}") for e in ("remove", "join", "available"))
        server.faults.remove_bot(guild)
        assert (await removed).id == guild.id
        with refused(50001):
            await place.send(view=view())
        assert not server.slash(scene.user, scene.channel, "game start").delivered
        server.faults.add_bot(guild)
        assert (await joined).id == guild.id
        server.faults.guild_outage(guild)
        assert (await back).id == guild.id
        assert (await scene.board()).text == "Board"


async def test_an_old_message_takes_only_a_few_edits():
    async with staged(channel_rate=Rate(99, 1)) as scene:

        async def edit(message):
            path = f"/channels/{scene.channel.id}/messages/{message.id}"
            status, body, _ = await scene.raw("PATCH", path, {})
            return status, body.get("code")

        aged, aging = await scene.board(), await scene.board()
        scene.server.faults.age_message(aged)
        assert await edit(aged) == (429, 30046)
        scene.server.config.old_message_age = -1
        assert [await edit(aging) for _ in range(4)] == [(200, None)] * 3 + [(429, 30046)]
        assert scene.server.latest(aging).text == "Board"


async def test_the_defaults_are_discords():
    config = Config()
    assert config.ack_deadline == 3
    assert config.token_lifetime == 15 * 60
    assert config.global_rate == (50, 1)
    assert config.channel_rate == (5, 5)
