"""A real discord.py client for the server's tests, and the proof that it connects."""

import asyncio
import contextlib
import io
from dataclasses import dataclass

import aiohttp
import discord
import pytest
from discord import app_commands, ui
from discord.ext import commands
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.state import ConnectionState

from benchmarks.loopback import Channel, Config, Loopback, User, launcher

V2 = 1 << 15


def view(text="Hello", *items, picture=None):
    layout = ui.LayoutView()
    layout.add_item(ui.TextDisplay(text))
    if picture:
        layout.add_item(ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{picture}")))
    for item in items or [ui.Button(label="Go", custom_id="go")]:
        layout.add_item(ui.ActionRow(item))
    layout.stop()
    return layout


def file(name="hand.png", data=b"\x89PNG\r\n--\r\n\r\n"):
    return discord.File(io.BytesIO(data), name)


@contextlib.contextmanager
def refused(code):
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert caught.value.code == code


class Client(commands.AutoShardedBot):
    """Answers nothing by itself: a test takes each interaction from `inbox`."""

    def __init__(self, **options):
        options = {"shard_count": 1, "intents": discord.Intents(guilds=True)} | options
        super().__init__(commands.when_mentioned, **options)
        self.inbox = asyncio.Queue()
        group = app_commands.Group(name="game", description="A game")

        @group.command(description="Open a table")
        async def start(
            interaction,
            pace: str = "live",
            computers: app_commands.Range[int, 0, 5] = 0,
            thread: bool = False,
            rival: discord.Member | None = None,
            record: discord.Attachment | None = None,
        ):
            pass

        @start.autocomplete("pace")
        async def paces(interaction, typed):
            return [app_commands.Choice(name=f"{typed}ve", value="live")]

        self.tree.add_command(group)

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        self.inbox.put_nowait(interaction)

    async def next(self):
        return await asyncio.wait_for(self.inbox.get(), 5)


@contextlib.asynccontextmanager
async def connected(server, **options):
    async with Client(**options) as client:
        await client.login(server.config.token)
        running = asyncio.create_task(client.connect())
        try:
            await asyncio.wait_for(client.wait_until_ready(), 5)
            yield client
        finally:
            await client.close()
            await running


@contextlib.asynccontextmanager
async def serving(config=None):
    """A server, with this process's discord.py pointed at it until the block ends."""
    with pytest.MonkeyPatch.context() as patch:
        for owner, name in [
            (Route, "BASE"),
            (DiscordWebSocket, "DEFAULT_GATEWAY"),
            (discord.Asset, "BASE"),
            (ConnectionState, "__init__"),
            (discord.Client, "before_identify_hook"),
        ]:
            patch.setattr(owner, name, getattr(owner, name))
        async with Loopback(config) as server:
            launcher.redirect(server.url)
            yield server


@dataclass
class Scene:
    server: Loopback
    client: Client
    channel: Channel
    user: User
    session: aiohttp.ClientSession

    @property
    def place(self):
        return self.client.get_channel(self.channel.id)

    async def command(self, channel=None, **options):
        sent = self.server.slash(self.user, channel or self.channel, "game start", **options)
        return sent, await self.client.next()

    async def board(self, *items):
        await self.place.send(view=view("Board", *items))
        return self.server.messages(self.channel)[-1]

    async def click(self, message):
        return self.server.click(self.user, message, "Go"), await self.client.next()

    async def raw(self, method, path, body=None):
        """One request, without discord.py's retries."""
        async with self.session.request(method, f"{self.server.url}/api/v10{path}", json=body) as response:
            is_json = response.content_type == "application/json"
            return response.status, await response.json() if is_json else None, response.headers

    async def post(self, body=None, channel=None):
        path = f"/channels/{(channel or self.channel).id}/messages"
        return await self.raw("POST", path, {"content": "Hello"} if body is None else body)


@contextlib.asynccontextmanager
async def staged(**settings):
    async with serving(Config(**settings)) as server:
        channel, user = server.channel(server.guild()), server.user("Player 1")
        headers = {"Authorization": f"Bot {server.config.token}"}
        async with connected(server) as client, aiohttp.ClientSession(headers=headers) as session:
            yield Scene(server, client, channel, user, session)


async def test_a_client_connects_syncs_and_finds_its_channel():
    async with staged() as scene:
        assert scene.server.shards == [(0, 1)]
        assert scene.place.permissions_for(scene.place.guild.me).attach_files
        [before] = await scene.client.tree.fetch_commands()
        [after] = await scene.client.tree.sync()
        assert before.name == "game"
        assert before.id == after.id
        assert not scene.server.stats.errors
