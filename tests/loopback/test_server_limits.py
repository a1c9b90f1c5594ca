import asyncio

import discord

from benchmarks.loopback import Rate
from benchmarks.loopback.limits import Expiring

from .test_server_kit import V2, file, refused, staged, view

PLENTY = {"channel_rate": Rate(999, 1), "global_rate": Rate(999, 1)}


def text(content="Hello"):
    return {"type": 10, "content": content}


def button(custom_id="go", **more):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": custom_id} | more


def row(*items):
    return {"type": 1, "components": items}


def menu(values, **more):
    options = [{"label": "Card", "value": str(value)} for value in values]
    return row({"type": 3, "custom_id": "menu", "options": options} | more)


def box(*items):
    return {"type": 17, "components": items}


AT_AND_PAST_THE_LIMIT = {
    "components": ([box(*[text()] * 39)], [box(*[text()] * 40)]),
    "characters": ([text("a" * 2000)] * 2, [text("a" * 2000), text("a" * 2001)]),
    "blank text": ([text("a")], [text(" ")]),
    "unique ids": ([row(button("a")), row(button("b"))], [row(button("a")), row(button("a"))]),
    "id length": ([row(button("a" * 100))], [row(button("a" * 101))]),
    "label": ([row(button(label="a" * 80))], [row(button(label="a" * 81))]),
    "row": ([row(*map(button, "abcde"))], [row(*map(button, "abcdef"))]),
    "select alone": ([menu("a")], [row(*menu("a")["components"], button())]),
    "many options": ([menu(range(25))], [menu(range(26))]),
    "no options": ([menu("a")], [menu("")]),
    "unique values": ([menu("ab")], [menu("aa")]),
    "value length": ([menu(["a" * 100])], [menu(["a" * 101])]),
    "max_values": ([menu("ab", max_values=2)], [menu("ab", max_values=3)]),
    "min_values": ([menu("ab", min_values=0)], [menu("ab", min_values=2)]),
    "placeholder": ([menu("a", placeholder="a" * 150)], [menu("a", placeholder="a" * 151)]),
    "nesting": ([box(text())], [box(box(text()))]),
    "bare button": ([row(button())], [button()]),
    "emoji": ([row(button(emoji={"name": "🔥"}))], [row(button(emoji={"name": "←"}))]),
    "accessory": (
        [{"type": 9, "components": [text()], "accessory": button()}],
        [{"type": 9, "components": [text()]}],
    ),
}


async def test_each_component_limit_is_exact():
    async with staged(**PLENTY) as scene:
        for name, (fits, breaks) in AT_AND_PAST_THE_LIMIT.items():
            assert (await scene.post({"flags": V2, "components": fits}))[0] == 200, name
            status, body, _ = await scene.post({"flags": V2, "components": breaks})
            assert (status, body["code"]) == (400, 50035), name
        assert scene.server.stats.invalid_bodies == len(AT_AND_PAST_THE_LIMIT)
        assert len(scene.server.messages(scene.channel)) == len(AT_AND_PAST_THE_LIMIT)
        assert "not 41" in scene.server.stats.problems[0]


async def test_other_bad_bodies_get_their_own_answers():
    async with staged(**PLENTY) as scene:
        for body, answer in [
            ({"flags": V2, "components": []}, (400, 50006)),
            ({"flags": V2, "components": [text()], "content": "Both"}, (400, 50035)),
            ({"components": [text()]}, (400, 50035)),
            ({"content": "Secret", "flags": 64}, (400, 50035)),
            ({"content": "Hi", "nonce": "n" * 26}, (400, 50035)),
            ({"content": "Hi", "allowed_mentions": {"parse": ["users"], "users": ["1"]}}, (400, 50035)),
            ({"flags": V2, "components": [text("🔥" * 2600)]}, (500, 0)),
            ([], (400, 50035)),
        ]:
            status, said, _ = await scene.post(body)
            assert (status, said["code"]) == answer, body
        with refused(40005):
            await scene.place.send(file=file(data=bytes(10 * 2**20 + 1)))
        assert (await scene.raw("GET", "/nowhere"))[0] == 404
        assert "no such route" in scene.server.stats.problems[-1]
        assert scene.server.messages(scene.channel) == []


async def test_bad_responses_are_refused_and_leave_the_interaction_open():
    async with staged() as scene:
        sent, heard = await scene.command()
        field = {"type": 18, "label": "Goal", "component": {"type": 4, "style": 1, "custom_id": "goal"}}
        for body in [
            {"type": 6},
            {"type": 5, "data": {"flags": V2}},
            {"type": 9, "data": {"custom_id": "m", "title": "t" * 46, "components": [field]}},
            {"type": 9, "data": {"custom_id": "m", "title": "t", "components": [field, field]}},
            {"type": 9, "data": {"custom_id": "m", "title": "t", "components": [row(button())]}},
        ]:
            answer = await scene.raw("POST", f"/interactions/{heard.id}/{heard.token}/callback", body)
            assert answer[1]["code"] == 50035, body
        await heard.response.defer()
        assert (await sent).type == 5


async def test_a_bad_command_list_replaces_nothing():
    async with staged() as scene:
        path, good = (
            f"/applications/{scene.client.application_id}/commands",
            {"name": "a", "description": "b"},
        )
        option = good | {"type": 3}
        for commands in [
            [good | {"name": "Upper"}],
            [good | {"description": "d" * 101}],
            [good, good],
            [good | {"options": [option, option | {"name": "b", "required": True}]}],
            [good | {"options": [good | {"type": 1, "options": [good | {"type": 1}]}]}],
        ]:
            assert (await scene.raw("PUT", path, commands))[1]["code"] == 50035, commands
        assert list(scene.server.commands) == ["game"]


async def test_a_channel_takes_five_sends_and_says_so_in_its_headers():
    async with staged(channel_rate=Rate(5, 60)) as scene:
        answers = [await scene.post() for _ in range(6)]
        assert [status for status, _, _ in answers] == [200] * 5 + [429]
        assert [headers["X-RateLimit-Remaining"] for _, _, headers in answers] == list("432100")
        _, body, headers = answers[-1]
        assert not body["global"]
        assert headers["X-RateLimit-Scope"] == "user"
        assert 0 < body["retry_after"] <= 60.01
        assert (await scene.post(channel=scene.server.channel(scene.channel.guild)))[0] == 200
        stats = scene.server.stats
        assert stats.rate_limited == 1
        assert stats.global_rate_limited == 0
        assert stats.invalid_requests == 1


async def test_discord_py_keeps_within_the_limits_by_reading_the_headers():
    async with staged(channel_rate=Rate(2, 0.1), token_rate=Rate(2, 0.1)) as scene:
        _, heard = await scene.command()
        await heard.response.defer()
        for _ in range(5):
            await scene.place.send(view=view())
        for _ in range(5):
            await heard.edit_original_response(view=view())
        assert scene.server.stats.rate_limited == 0


async def test_the_global_limit_spares_tokens_which_have_their_own():
    async with staged(global_rate=Rate(5, 60), token_rate=Rate(2, 60)) as scene:
        answers = [await scene.post() for _ in range(3)]  # logging in took three
        assert [status for status, _, _ in answers] == [200, 200, 429]
        assert answers[2][1]["global"]
        assert answers[2][2]["X-RateLimit-Global"] == "true"
        _, heard = await scene.command()
        await heard.response.defer()
        path = f"/webhooks/{heard.application_id}/{heard.token}/messages/@original"
        assert [(await scene.raw("PATCH", path, {"content": "Hi"}))[0] for _ in range(3)] == [200, 200, 429]
        assert scene.server.stats.global_rate_limited == 1
        assert scene.server.stats.rate_limited == 1


async def test_a_nonce_returns_the_first_message_until_it_expires():
    async with staged(**PLENTY) as scene:
        first, again = [await scene.place.send(view=view(), nonce="board-1") for _ in range(2)]
        assert first.id == again.id
        assert (await scene.post({"content": "Not enforced", "nonce": "board-1"}))[1]["id"] != str(first.id)
        scene.server.config.nonce_lifetime = 0
        await scene.place.send(view=view(), nonce="board-1")
        assert len(scene.server.messages(scene.channel)) == 3


async def test_only_allowed_mentions_in_new_loud_messages_ping():
    async with staged(**PLENTY) as scene:
        pings, other = [], scene.server.user("Player 2")
        scene.server.on_ping(pings.append)
        words = f"<@{scene.user.id}> <@{other.id}> <@{other.id}> @everyone"
        only = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(other.id)])
        message = await scene.place.send(view=view(words), allowed_mentions=only)
        await message.edit(view=view(words))
        await scene.place.send(view=view(words), silent=True)
        assert [(ping.user, ping.message.id) for ping in pings] == [(other, message.id)]
        await scene.place.send(view=view(words))
        assert [ping.user for ping in pings[1:]] == [scene.user, other, None]


async def test_expired_entries_are_let_go_as_new_ones_come():
    kept = Expiring(lambda: 0.01)
    for key in range(100):
        kept.put(key, key)
    await asyncio.sleep(0.03)
    kept.put("new", 1)
    assert list(kept._entries) == ["new"]
