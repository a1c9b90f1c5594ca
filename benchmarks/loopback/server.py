"""The server's life, and everything that simulated people can do and see."""

import asyncio
import socket
from collections.abc import Callable, Mapping, Sequence
from typing import Self, TypeVar

from aiohttp import web

from .commands import Commands, Value
from .components import BUTTON, STRING_SELECT
from .faults import Faults
from .forms import Entry, check_picks, fill
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT, Interaction, Interactions
from .messages import Messages
from .model import Change, Channel, Config, Control, Guild, Json, Message, Modal, Ping, User
from .rest import Rest
from .routes import Routes
from .world import World

T = TypeVar("T")


class Loopback:
    """A Discord on 127.0.0.1, for as long as its `async with` block lasts."""

    def __init__(self, config: Config | None = None) -> None:
        self.config = config or Config()
        self._world = world = World(self.config)
        self._messages = messages = Messages(world)
        self._interactions = interactions = Interactions(world, messages)
        self._commands = Commands(world)
        self.stats = world.stats
        self.faults = Faults(world, messages, interactions)
        world.gateway.delay = self.faults.one_way
        self._rest = Rest(world, Routes(world, messages, interactions, self._commands), self.faults)

    async def __aenter__(self) -> Self:
        if self.config.log:
            self._rest.log = self.config.log.open("w", encoding="utf-8", buffering=1)
        self._server = web.Server(self._rest.serve, access_log=None)
        listener = socket.create_server(("127.0.0.1", 0))
        self._listening = await asyncio.get_running_loop().create_server(
            self._server, sock=listener, backlog=1024
        )
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        self._world.url, self._world.gateway.url = f"http://{address}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listening.close()
        self._world.gateway.close()
        for connection in self._server.connections:
            if connection.transport:
                connection.transport.abort()
        await self._server.shutdown(0.2)
        if self._rest.log:
            self._rest.log.close()
            self._rest.log = None
        if self._world.crashes:
            raise ExceptionGroup("The loopback server or a listener failed", self._world.crashes)

    @property
    def url(self) -> str:
        return self._world.url

    @property
    def shards(self) -> list[tuple[int, int]]:
        """The shard id and shard count of each connected session."""
        return self._world.gateway.shards

    @property
    def commands(self) -> Mapping[str, Json]:
        return self._commands.synced

    @property
    def emojis(self) -> Mapping[str, str]:
        """The names of the application's emojis, by id."""
        return self._world.emojis.names

    def guild(
        self, name: str = "Guild", *, shard: int = 0, shard_count: int = 1, locale: str = "en-US"
    ) -> Guild:
        return self._world.add_guild(name, shard, shard_count, locale)

    def channel(self, guild: Guild, name: str = "games") -> Channel:
        return self._world.add_channel(Channel(self._world.ids.next(), name, guild))

    def thread(self, parent: Channel, name: str = "table", *, private: bool = False) -> Channel:
        """A private one shuts the bot out until `mention_bot`, though its interactions still arrive."""
        thread = Channel(self._world.ids.next(), name, parent.guild, parent, private, has_bot=not private)
        return self._world.add_channel(thread)

    def threads(self, parent: Channel) -> list[Channel]:
        return [place for place in parent.guild.channels.values() if place.parent is parent]

    def mention_bot(self, thread: Channel) -> None:
        thread.has_bot = True
        self._world.announce(thread, "CREATE")

    def add_entry_point(self) -> None:
        """As switching Activities on in the Developer Portal does."""
        self._commands.add_entry_point()

    def user(self, name: str, *, moderator: bool = False, locale: str = "en-US") -> User:
        """A member of every guild. A moderator has Manage Messages."""
        user = User(self._world.ids.next(), name, moderator, locale)
        self._world.users[user.id] = user
        return user

    def messages(self, channel: Channel, viewer: User | None = None) -> list[Message]:
        """The public messages and the viewer's ephemeral ones, oldest first."""
        return self._messages.seen_by(viewer, channel)

    def latest(self, message: Message) -> Message | None:
        """The message as it stands now, or None if it was deleted or dismissed."""
        slot = self._messages.slots.get(message.id)
        return slot.message if slot else None

    def dismiss(self, message: Message) -> None:
        """The bot is not told, and its edits go on succeeding unseen."""
        if message.viewer is None:
            raise ValueError("Only an ephemeral message can be dismissed")
        self._messages.forget(message)

    def on_change(self, listener: Callable[[Change], object]) -> None:
        self._messages.change_listeners.append(listener)

    def on_ping(self, listener: Callable[[Ping], object]) -> None:
        self._messages.ping_listeners.append(listener)

    async def until(self, condition: Callable[[], T | None], seconds: float = 5.0) -> T:
        """Polls for a true value and returns it. Under load, use `on_change` instead."""
        try:
            async with asyncio.timeout(seconds):
                while not (value := condition()):  # noqa: ASYNC110
                    await asyncio.sleep(0.005)
        except TimeoutError:
            raise TimeoutError(f"Not true after {seconds} s. Problems: {list(self.stats.problems)}") from None
        return value

    def slash(self, user: User, channel: Channel, command: str, /, **options: Value) -> Interaction:
        return self._interactions.begin(COMMAND, user, channel, self._commands.invoke(command, options), None)

    def user_command(self, user: User, channel: Channel, name: str, target: User) -> Interaction:
        """Picks a command from another member's Apps menu."""
        return self._interactions.begin(COMMAND, user, channel, self._commands.invoke_on(name, target), None)

    def autocomplete(
        self, user: User, channel: Channel, command: str, focused: str, /, **options: Value
    ) -> Interaction:
        data = self._commands.invoke(command, {focused: ""} | options, focused)
        return self._interactions.begin(AUTOCOMPLETE, user, channel, data, None)

    def click(self, user: User, message: Message, button: Control | str) -> Interaction:
        """Presses a button of this version of the message, given as itself, its custom id or its label."""
        control = _usable(user, message, button)
        if not control.is_button:
            raise ValueError(f"{control.custom_id} is not a button")
        return self._use(user, message, control.custom_id, BUTTON, None)

    def select(
        self, user: User, message: Message, menu: Control | str, values: Sequence[str | User]
    ) -> Interaction:
        control = _usable(user, message, menu)
        if control.is_button or isinstance(values, str):
            raise ValueError(f"Expected a select and a list of values, not {control.custom_id}, {values!r}")
        check_picks(control, values)
        return self._use(user, message, control.custom_id, control.type, values)

    def submit_modal(
        self, modal: Modal, entries: Mapping[str, Entry] | None = None, *, check: bool = True
    ) -> Interaction:
        data = fill(modal, entries or {}, self._commands, check=check)
        return self._interactions.begin(MODAL_SUBMIT, modal.user, modal.channel, data, modal.message)

    def forge(
        self, user: User, message: Message, custom_id: str, values: Sequence[str] | None = None
    ) -> Interaction:
        """A click, or with `values` a selection, that nothing checks."""
        return self._use(user, message, custom_id, BUTTON if values is None else STRING_SELECT, values)

    def repeat(self, interaction: Interaction) -> None:
        """Delivers the same event again, with the same id and token."""
        if interaction.delivered:
            self._world.gateway.dispatch(interaction.channel.guild, "INTERACTION_CREATE", interaction.event)

    def _use(
        self, user: User, message: Message, custom_id: str, kind: int, values: Sequence[str | User] | None
    ) -> Interaction:
        data: Json = {"custom_id": custom_id, "component_type": kind}
        if values is not None:
            data["values"] = [self._commands.resolve(value, data) for value in values]
        return self._interactions.begin(COMPONENT, user, message.channel, data, message)


def _usable(user: User, message: Message, wanted: Control | str) -> Control:
    if message.viewer not in (None, user):
        raise ValueError(f"{user.name} cannot see this message")
    control = message.control(wanted if isinstance(wanted, str) else wanted.custom_id)
    if control.disabled:
        raise ValueError(f"{control.label or control.custom_id} is disabled")
    return control
